// The memory of the resident programs. The host decides where each stands.
package Programs;

import Isa :: *;
import Protocol :: *;
import Ram :: *;
import Shape :: *;

export Programs(..), mkPrograms;

(* always_ready *)
interface Programs;
   method Action write(Address at, Bool upper, Word half);
   method Action read(Address at);
   method Instruction data;
endinterface

module mkPrograms#(Shape shape)(Programs);
   // A Halt names flags in the low bytes of a and b.
   Instruction used = unpack('1);
   used.unused = 0;
   used.amount = lowBits(log2(shape.words), '1);
   used.a = lowBits(max(8, log2(shape.registers)), '1);
   used.b = used.a;
   Ram#(Address, Word) lower <- mkSparseRam(shape.words, truncate(pack(used)));
   Ram#(Address, Word) higher <- mkSparseRam(shape.words, truncateLSB(pack(used)));

   method Action write(Address at, Bool upper, Word half);
      if (upper) higher.write(at, half);
      else lower.write(at, half);
   endmethod

   method Action read(Address at);
      lower.read(at);
      higher.read(at);
   endmethod

   method data = unpack({higher.data, lower.data});
endmodule

endpackage
