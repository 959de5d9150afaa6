// Sends a response: its head, and then a job's report and outputs, or the engine's description.
package Replier;

import ConfigReg :: *;
import Exchange :: *;
import FieldUnit :: *;
import Protocol :: *;
import Queue :: *;
import Runner :: *;

export Contents(..), Replier(..), mkReplier;

typedef struct {
   Tag tag;
   Count outputs;
   Report report;
   Word digest;
   Word word; // Of an output or of the description: the one at `part`.
   UInt#(9) lastElementWord;
   UInt#(9) lastTextWord;
} Contents;

(* always_ready *)
interface Replier;
   // From the response's first word until its last has left.
   method Bool replying;
   // A word of an output has just been sent.
   method Bool shifts;
endinterface

module mkReplier#(Exchange exchange, FIFOF#(Word) outbox, Contents contents, Bool fetched, Bool atLastPart)(Replier);
   Reg#(UInt#(11)) size <- mkConfigRegU;
   Reg#(Bool) atOutputsEnd <- mkConfigRegU;
   Reg#(Bool) shifting <- mkConfigReg(False);

   function Bool in(State s) = exchange.in(s);
   let asked = exchange.asked;
   Count index = truncate(exchange.at);
   Bool result = exchange.ok && asked.job;
   Bool text = exchange.ok && asked.describe;
   Bool sendsOutput = in(SendOutput) && exchange.over(Shifted) && outbox.notFull;

   (* fire_when_enabled, no_implicit_conditions *)
   rule compare;
      atOutputsEnd <= index == (asked.job ? contents.outputs : 1);
      shifting <= sendsOutput;
   endrule

   // A result's length is summed an output at a time.
   (* fire_when_enabled, no_implicit_conditions *)
   rule measure (in(Measure));
      once(exchange, Compared, action
         let base = result ? 3 : text ? extend(contents.lastTextWord) + 1 : 0;
         size <= index == 0 ? base : size + extend(contents.lastElementWord) + 1;
         exchange.step;
         if (atOutputsEnd || !result) exchange.move(Measure, SendHeader);
      endaction);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule sendHead (outbox.notFull);
      if (in(SendHeader)) exchange.rewind;
      if (in(SendHeader)) exchange.move(SendHeader, SendTag);
      if (in(SendTag)) exchange.move(SendTag, result ? SendFlags : text ? NextOutput : Finish);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule sendReport (outbox.notFull);
      if (in(SendFlags)) exchange.move(SendFlags, SendCycles);
      if (in(SendCycles)) exchange.move(SendCycles, SendDigest);
      if (in(SendDigest)) exchange.move(SendDigest, NextOutput);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule nextOutput (in(NextOutput));
      exchange.firstPart;
      once(exchange, Compared, exchange.move(NextOutput, atOutputsEnd ? Finish : asked.job ? FetchOutput : SendOutput));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule fetchOutput (in(FetchOutput) && fetched);
      exchange.move(FetchOutput, SendOutput);
   endrule

   // If the outbox is still full, the wait starts again.
   (* fire_when_enabled, no_implicit_conditions *)
   rule sendOutput (in(SendOutput));
      once(exchange, Shifted, action
         if (outbox.notFull) exchange.nextPart;
         if (outbox.notFull && atLastPart) begin
            exchange.step;
            exchange.move(SendOutput, NextOutput);
         end
      endaction);
   endrule

   rule send (in(SendHeader) || in(SendTag) || in(SendFlags) || in(SendCycles) || in(SendDigest) || sendsOutput);
      let header = ResponseHeader {kind: exchange.kind, length: extend(size), unused: 0, error: exchange.error, engine: 0};
      outbox.enq(
         onlyIf(in(SendHeader), pack(header))
         | onlyIf(in(SendTag), extend(contents.tag))
         | onlyIf(in(SendFlags), {~contents.report.flags, contents.report.flags})
         | onlyIf(in(SendCycles), contents.report.cycles)
         | onlyIf(in(SendDigest), contents.digest)
         | onlyIf(in(SendOutput), contents.word));
   endrule

   method Bool replying = outbox.notEmpty || in(SendTag) || in(SendFlags) || in(SendCycles) || in(SendDigest)
      || in(NextOutput) || in(FetchOutput) || in(SendOutput);
   method shifts = shifting;
endmodule

endpackage
