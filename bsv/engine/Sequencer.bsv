// Steps through the program of an engine's only job, one word a cycle.
//
// A run takes the cycles of its words plus four: two to fetch the first, two to drain. Each block RAM has
// registers on both sides, which keeps it out of every decision; in return a jump loses the two words
// behind it.
package Sequencer;

import ConfigReg :: *;
import Context :: *;
import FieldUnit :: *;
import Isa :: *;
import Programs :: *;
import Protocol :: *;
import Runner :: *;
import Shape :: *;
import Step :: *;

export mkSequencer;

module mkSequencer#(Shape shape)(Runner);
   Programs words <- mkPrograms(shape);
   Context job <- mkContext(shape);

   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(Bit#(2)) drain <- mkConfigReg(0);
   Reg#(Bool) counting <- mkConfigRegU;
   Reg#(Address) pc <- mkLowBits(log2(shape.words)); // Two words ahead of `word`.
   Reg#(Bool) moves <- mkConfigRegU;                 // The three stages move on in this cycle.
   Reg#(Bool) fetched <- mkConfigRegU;               // The word at the memory's output is to run.
   Reg#(Instruction) word <- mkConfigRegU;           // Its `amount` counts a pause down.
   Reg#(Bool) go <- mkConfigReg(False);              // `word` runs in this cycle.
   Reg#(Address) link <- mkLowBits(log2(shape.words));
   Reg#(Bool) evenWord <- mkConfigRegU;

   // The controller's accesses. It knows no latency, so it merges for longer than any, and then writes.
   Reg#(Bit#(4)) waited <- mkConfigRegU;
   Reg#(Bool) merging <- mkConfigRegU;
   Reg#(Bool) writing <- mkConfigReg(False);
   Reg#(Bool) reading <- mkConfigRegU;
   Reg#(Bool) lent <- mkConfigRegU;

   Wire#(Wishes) wished <- mkBypassWire;
   Wire#(Finding) found <- mkBypassWire;
   RWire#(Address) entry <- mkRWire;

   Bool active = running || drain != 0;
   Bool flushed = msb(waited) == 1;
   Bool served = flushed && lsb(waited) == 1;

   (* fire_when_enabled, no_implicit_conditions *)
   rule fetch;
      let halts = go && word.control == Halt;
      let jumps = go && job.jumps(word.control);
      let continues = running && !halts && !wished.stops && !wished.aborts;
      let runsNext = moves && fetched && continues && !jumps;

      if (moves) words.read(pc);
      // The entry waits in `link`, as if the job had been called.
      if (moves) pc <= !running || (jumps && word.control == Return) ? link : jumps ? word.amount : pc + 1;
      if (entry.wget matches tagged Valid .address) link <= address;
      else if (go && word.control == Jump) link <= pc - 1;
      if (moves) fetched <= running && !jumps;
      let paused = word;
      paused.amount = lowBits(log2(shape.words), word.amount - 1);
      word <= moves ? words.data : paused;
      moves <= !running || (moves ? !(runsNext && words.data.pauses) : word.amount == 1);
      go <= runsNext;
      running <= (wished.starts && !wished.aborts) || continues;
      drain <= {drain[0], pack(halts)};
      counting <= active;
      evenWord <= go && reduceXor(pack(word)) == 0;

      job.obey(wished.digits);
      job.live(Moment {
         starts: wished.starts, counts: counting, go: go, word: word, advances: runsNext && words.data.advance,
         found: found});
   endrule

   // Registers that are cleared in a row need no new wait: the zeros keep coming.
   (* fire_when_enabled, no_implicit_conditions *)
   rule serve;
      let access = wished.access;
      let merges = access.stores || access.clears;
      waited <= pack(access) == 0 ? 0 : flushed ? waited ^ 1 : waited + 1;
      merging <= merges;
      writing <= merges && flushed && !served;
      reading <= access.fetches && !flushed;
      lent <= pack(access) != 0;
   endrule

   method writeProgram = words.write;

   method Action admit(JobHead head);
      job.admit(head);
      entry.wset(head.address);
   endmethod

   method Action obey(Wishes wishes, Ticket unused) = wished._write(wishes);
   method accessed = served;
   method atWindowsEnd = False;
   method digitsFull = job.digitsFull;
   method vacant = True;
   method spacious = True;
   method empty = True;
   method busy = counting;
   method finished = !active;
   method ticket = ?;

   method Report report;
      let faults = job.faults;
      faults.checkFailed = faults.checkFailed || evenWord;
      faults.slipped = wished.slipped;
      return Report {faults: faults, flags: job.conditions.flags, cycles: job.cycles};
   endmethod

   method consumed = job.consumed;
   method digest = ?;
   method derailed = False;

   interface Stepper stepper;
      method Issuing issuing;
         let step = decode(go, word, job.conditions);
         if (merging) step.op = Merge;
         step.keepB = step.keepB || reading;
         step.write = step.write || writing;
         if (lent) begin
            step.b = wished.at | fromInteger(shape.inputs);
            step.destination = wished.at;
            step.row = 0;
         end
         return Issuing {step: step, position: job.position, owner: 0, access: unpack(0)};
      endmethod

      method Action learn(Finding finding, ContextId owner) = found._write(finding);
      method Action permit(Permits permits) = noAction;
      method claims = unpack(0);
   endinterface
endmodule

endpackage
