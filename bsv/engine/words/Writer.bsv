// Writes a result into the file, a word in each cycle, and fills the rest of its register with zeros.
//
// The controller clears a register in two cycles, which is too quick for that. So the writer notes how far it
// has got, and sweeps up behind it.
package Writer;

import ConfigReg :: *;
import FieldUnit :: *;
import Isa :: *;
import Step :: *;
import WordAdder :: *;
import WordFile :: *;
import WordLane :: *;

export Writer(..), mkWriter;

typedef enum {Zeros, Plain, Corrected, Product} Origin deriving (Bits, Eq);

(* always_ready *)
interface Writer;
   // `op` is the one whose pairs came last. The controller `holds` while it stores the host's elements.
   (* always_enabled *)
   method Action put(Step step, FieldOp op, Bool holds);
   method Bool sweeping;
   // The program and the units disagree on whether a result arrives.
   method Bool slipped;
endinterface

module mkWriter#(Integer words, WordFile#(width) file, WordAdder adder, WordLane#(bits, headroom) lane)(Writer);
   Reg#(Bool) writing <- mkConfigReg(False);
   Reg#(Bool) sweeps <- mkConfigReg(False);
   Reg#(Register) destination <- mkConfigRegU;
   Reg#(Register) target <- mkConfigRegU;
   Reg#(Index) index <- mkConfigRegU;
   Reg#(Bool) atEnd <- mkConfigRegU;
   Reg#(Bool) short <- mkConfigRegU;
   Reg#(Origin) origin <- mkConfigRegU;
   Reg#(Bool) slip <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule write (writing);
      file.write(destination, index, case (origin)
         Plain: adder.plain(index);
         Corrected: adder.corrected(index);
         Product: lane.word;
         default: 0;
      endcase);
   endrule

   method Action put(Step step, FieldOp op, Bool holds);
      let borrowed = step.op == Merge && !step.keepA && !step.keepB;
      let clears = step.write && borrowed && !holds;
      let begins = step.write && !sweeps;
      let goesOn = sweeps && destination != target;

      if (clears) target <= step.destination;
      sweeps <= clears || (sweeps && (!atEnd || goesOn));
      writing <= begins || (writing && (!atEnd || goesOn));
      if (begins) destination <= step.destination | extend(step.row);
      else if (atEnd && sweeps) destination <= (destination + 1) & 'h7f;
      index <= begins || atEnd ? 0 : index + 1;
      atEnd <= !begins && index == fromInteger(words - 2);

      if (begins) short <= !borrowed && (lane.announces || op != Merge);
      if (begins) origin <= clears ? Zeros : lane.announces ? Product : adder.corrects ? Corrected : Plain;
      else if (short && index == adder.top) origin <= Zeros;
      slip <= step.write != (lane.announces || adder.announces);
   endmethod

   method sweeping = sweeps;
   method slipped = slip;
endmodule

endpackage
