// The word-serial engine's register file, with a read port and a write port of one word each.
//
// A register takes a power of two of block RAM words. A 521-bit element is a little wider than 16, and to
// give it 32 would waste half the memory, so its last word is kept in LUTs.
package WordFile;

import ConfigReg :: *;
import Digits :: *;
import Isa :: *;
import LutRam :: *;
import Ram :: *;
import WordLane :: *;

export WordFile(..), mkWordFile;

typedef 7 RegisterBits;
typedef 16 Slots;

(* always_ready *)
interface WordFile#(numeric type width);
   // Call it in every cycle. `data` follows in the next.
   method Action read(Register at, Index index);
   method Limb data;
   method Action write(Register at, Index index, Limb value);
endinterface

module mkWordFile#(Integer registers)(WordFile#(width))
   provisos (NumAlias#(spare, TSub#(TMax#(width, TAdd#(TMul#(32, Slots), 1)), TMul#(32, Slots))));

   if (registers != 2 ** valueOf(RegisterBits)) errorM("mkWordFile: it has 128 registers");
   Integer words = digitCount(valueOf(width), 32);
   Integer slotBits = log2(min(words, valueOf(Slots)));
   function Address address(Register at, Index index) = extend(at) << slotBits | extend(index & fromInteger(2 ** slotBits - 1));
   function Bool beyond(Index index) = words > valueOf(Slots) && msb(index) == 1;

   Ram#(Address, Limb) file <- mkRamOf(registers * 2 ** slotBits);
   LutRam#(Bit#(RegisterBits), Bit#(spare)) tops <- mkLutRam;
   Reg#(Bit#(spare)) top <- mkConfigRegU;
   Reg#(Bool) atTop <- mkConfigRegU;

   method Action read(Register at, Index index);
      file.read(address(at, index));
      top <= tops.read(truncate(at));
      atTop <= beyond(index);
   endmethod

   method data = atTop ? fit(top) : file.data;

   method Action write(Register at, Index index, Limb value);
      if (beyond(index)) tops.write(truncate(at), fit(value));
      else file.write(address(at, index), value);
   endmethod
endmodule

endpackage
