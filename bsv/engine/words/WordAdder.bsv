// x + y or x - y modulo K, a word at a time. It also keeps K, and finds how many words that has.
//
// The plain sum and the one corrected by K go into a buffer each, and the last carries say which is right.
// Every pair passes through, whatever its operation, so a merge or an element from the host is a plain sum.
package WordAdder;

import Arithmetic :: *;
import ConfigReg :: *;
import Delay :: *;
import FieldUnit :: *;
import LutRam :: *;
import WordLane :: *;

export WordAdder(..), mkWordAdder, verdictDelay;

// The cycles from the last pair to `announces`.
Integer verdictDelay = 2;

(* always_ready *)
interface WordAdder;
   (* always_enabled *)
   method Action put(Pair pair);
   // From the next cycle on, the buffers hold a result,
   method Bool announces;
   // which is the corrected sum.
   method Bool corrects;
   method Limb plain(Index index);
   method Limb corrected(Index index);
   // The last word of a residue. It has a bit to spare, unless it is the element's last.
   method Index top;
endinterface

module mkWordAdder#(Integer leastWords, Integer words)(WordAdder);
   LutRam#(Index, Limb) ks <- mkLutRam;
   LutRam#(Index, Limb) plains <- mkLutRam;
   LutRam#(Index, Limb) correcteds <- mkLutRam;
   Wire#(Pair) given <- mkBypassWire;
   Pair summed <- mkDelay(1, given);
   Pair settled <- mkDelay(1, summed);
   Bool subtracts <- mkDelay(1, given.op == Sub);
   Reg#(Bit#(33)) sum <- mkConfigRegU;
   Reg#(Bit#(33)) other <- mkConfigRegU;
   // Each is the carry out of the word before, or else that which completes a negation.
   Reg#(Bit#(1)) carry <- mkConfigRegU;
   Reg#(Bit#(1)) otherCarry <- mkConfigRegU;
   Reg#(Bit#(1)) spilt <- mkConfigRegU;
   Reg#(Index) highest <- mkConfigRegU;
   Reg#(Index) agreed <- mkConfigRegU;

   function Bit#(33) add(Limb x, Limb y, Bool negated, Bit#(1) carryIn) =
      addCarry({0, x}, {0, negated ? ~y : y}, carryIn);

   (* fire_when_enabled, no_implicit_conditions *)
   rule work;
      sum <= add(given.a, given.b, subtracts, carry);
      carry <= summed.valid && !summed.last ? msb(sum) : pack(given.op == Sub);
      other <= add(truncate(sum), ks.read(summed.index), !subtracts, otherCarry);
      otherCarry <= settled.valid && !settled.last ? msb(other) : pack(!subtracts);
      spilt <= msb(sum);
      if (summed.valid) plains.write(summed.index, truncate(sum));
      if (settled.valid) correcteds.write(settled.index, truncate(other));
   endrule

   Bool bounds = given.valid && given.op == Load && !given.laterRow;
   Bool counts <- mkDelay(1, bounds && given.a != 0 && given.index >= fromInteger(leastWords - 1));

   (* fire_when_enabled, no_implicit_conditions *)
   rule keep;
      if (bounds) ks.write(given.index, given.a);
      if (bounds && given.first) highest <= fromInteger(leastWords - 1);
      else if (counts) highest <= summed.index + extend(msb(summed.a));
      // The last result of the old modulus is still being written when a Load begins.
      if (settled.valid && settled.last) agreed <= highest;
   endrule

   method put = given._write;
   method announces = settled.valid && settled.last && (given.op == Add || given.op == Sub || given.op == Merge);
   method corrects = given.op == Sub ? spilt == 0 : given.op == Add && (spilt | msb(other)) == 1;
   method plain = plains.read;
   method corrected = correcteds.read;
   method top = leastWords == words ? fromInteger(words - 1) : agreed;
endmodule

endpackage
