// Steps through a microprogram, one word a cycle, and turns each into physical register numbers.
//
// Secret digits and flags only ever choose registers. A run takes the cycles of its words plus four:
// two to fetch the first word and digit, two to drain. The word after this one is already fetched,
// which keeps the slow block RAM out of every decision; in return a word that may jump must pause.
package Sequencer;

import ConfigReg :: *;
import FieldUnit :: *;
import Isa :: *;
import Ram :: *;

export Step(..), Stepper(..), Sequencer(..), mkSequencer;

typedef struct {
   FieldOp op;
   Lane lane;
   Register a;
   Register b;
   Bool write;
   Register destination;
} Step deriving (Bits, FShow);

// The datapath's side.
(* always_ready *)
interface Stepper;
   method Step step;
   method Action setFlag(Bit#(3) flag, Bool value);
endinterface

(* always_ready *)
interface Sequencer;
   method Action writeProgram(Address at, Instruction word);
   method Action writeDigit(DigitAddress at, Digit value);
   method Action start;
   method Action stop;
   // From the cycle after `start` until the last word has had its effect.
   method Bool active;
   method Flags flags;
   interface Stepper stepper;
endinterface

module mkSequencer(Sequencer);
   Ram#(Address, Instruction) words <- mkRam;
   Ram#(DigitAddress, Digit) digits <- mkRam;

   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(Bit#(2)) warmUp <- mkConfigReg(0);
   Reg#(Bit#(2)) drain <- mkConfigReg(0);
   Reg#(Instruction) word <- mkConfigRegU;
   Reg#(Bool) go <- mkConfigReg(False); // `word` runs in this cycle.
   Reg#(Address) pc <- mkConfigRegU;    // The word at the memory's output, which runs next.
   Reg#(Address) link <- mkConfigRegU;
   Reg#(Bit#(12)) pause <- mkConfigRegU;
   Reg#(Bit#(12)) count <- mkConfigRegU;
   Reg#(Digit) digit <- mkConfigRegU;
   Reg#(DigitAddress) nextDigit <- mkConfigRegU;
   Reg#(Flags) flagBits <- mkConfigReg(0);

   PulseWire starting <- mkPulseWire;
   PulseWire stopping <- mkPulseWire;
   RWire#(Tuple2#(Bit#(3), Bool)) flagged <- mkRWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule fetch;
      let taken = case (word.control)
         Loop: (count != 0);
         Jump, Return: True;
         JumpIfBit6: (digit[6] == 1);
         JumpIfBit7: (digit[7] == 1);
         default: False;
      endcase;
      let moves = go ? word.pause == 0 : pause == 1;
      let next = go && taken ? (word.control == Return ? link : truncate(word.target)) : moves ? pc + 1 : pc;
      words.read(next);
      pc <= starting ? 0 : next;
      if (moves) word <= words.data;
      pause <= starting ? 2 : go ? word.pause : pause - 1;

      if (go && word.control == SetCount) count <= word.target;
      else if (go && word.control == Loop) count <= count - 1;
      if (go && word.control == Jump) link <= pc;

      let halting = go && word.control == Halt;
      let continues = running && !halting && !stopping;
      running <= starting || continues;
      go <= continues && moves;
      warmUp <= {warmUp[0], pack(starting)};
      drain <= {drain[0], pack(halting)};

      let advance = warmUp[1] == 1 || (go && word.advance);
      let ahead = advance ? nextDigit + 1 : nextDigit;
      digits.read(ahead);
      nextDigit <= starting ? 0 : ahead;
      if (advance) digit <= digits.data;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule keepFlags;
      if (starting) flagBits <= 0;
      else if (flagged.wget matches tagged Valid {.flag, .value}) flagBits[flag] <= pack(value);
   endrule

   method writeProgram = words.write;
   method writeDigit = digits.write;
   method start = starting.send;
   method stop = stopping.send;
   method Bool active = running || drain != 0;
   method Flags flags = flagBits;

   interface Stepper stepper;
      method Step step;
         Register index = extend(digit[3:0]);
         Bit#(16) conditions = {digit, flagBits};
         let holds = conditions[word.lane] == 1;
         return Step {
            op: go ? word.op : Nop,
            lane: word.lane,
            a: case (word.source)
                  Indexed: (word.a | index);
                  Selected: (holds ? word.a : word.b);
                  default: word.a;
               endcase,
            b: word.source == Selected ? zeroRegister : word.b,
            write: go && word.write,
            destination: word.destination | onlyIf(word.writeIndexed, index)};
      endmethod

      method Action setFlag(Bit#(3) flag, Bool value) = flagged.wset(tuple2(flag, value));
   endinterface
endmodule

endpackage
