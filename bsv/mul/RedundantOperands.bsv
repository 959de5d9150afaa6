// The operands of the products in flight in Roy's multiplier. They circle a ring of as many stages
// as there are products, in step with their sums, and A loses a word on each lap. A new pair meets
// the tiles in the cycle in which it enters.
package RedundantOperands;

import ConfigReg :: *;
import List :: *;
import Vector :: *;

import RedundantDigits :: *;

export OperandRing(..), mkOperandRing;

(* always_ready *)
interface OperandRing#(numeric type words, numeric type digits);
   // Whether the slot that comes round in this cycle is free.
   method Bool vacant;
   method Action enter(Vector#(words, Word) a, Vector#(digits, Principal) b);
   // The factors of this cycle's K.
   method Word a;
   method Vector#(digits, Principal) b;
endinterface

// `lastWord` says that the pair at the tiles is using the last word of its A.
module mkOperandRing#(Integer stages, Bool lastWord)(OperandRing#(words, digits));
   List#(Vector#(words, Reg#(Word))) ringA <- List::replicateM(stages, replicateM(mkConfigRegU));
   List#(Vector#(digits, Reg#(Principal))) ringB <-
      List::replicateM(stages, replicateM(mkConfigRegU));
   List#(Reg#(Bool)) live <- List::replicateM(stages, mkReg(False));
   RWire#(Tuple2#(Vector#(words, Word), Vector#(digits, Principal))) entering <- mkRWire;

   // A free slot takes whatever is offered, so that `enter` is not on the path to the tiles.
   Bool circling = live[stages - 1];
   match {.newA, .newB} = validValue(entering.wget);
   function Bit#(n) choose(Bit#(n) fresh, Bit#(n) old) = circling ? old : fresh;
   let headA = zipWith(choose, newA, readVReg(ringA[stages - 1]));
   let headB = zipWith(choose, newB, readVReg(ringB[stages - 1]));

   (* fire_when_enabled, no_implicit_conditions *)
   rule circle;
      writeVReg(ringA[0], shiftInAtN(headA, 0));
      writeVReg(ringB[0], headB);
      live[0] <= isValid(entering.wget) || (circling && !lastWord);
      for (Integer i = 1; i < stages; i = i + 1) begin
         live[i] <= live[i - 1];
         // An empty stage stands still. Without this enable, synthesis folds the ring into
         // shift-register LUTs, whose slow output would come before the tiles.
         if (live[i - 1]) begin
            writeVReg(ringA[i], readVReg(ringA[i - 1]));
            writeVReg(ringB[i], readVReg(ringB[i - 1]));
         end
      end
   endrule

   method vacant = !circling;
   method Action enter(Vector#(words, Word) a, Vector#(digits, Principal) b) =
      entering.wset(tuple2(a, b));
   method a = headA[0];
   method b = headB;
endmodule

endpackage
