// Interleaved modular multiplication (Li, Algorithm 6). From the top bit of b down:
//
//    p <- (2p + b_i * a) mod m,   starting at p = 0
//
// The sum is below 3m, so two conditional subtractions reduce it. Only p changes, but the second
// subtraction must wait for the sign of the first: the slowest clock of the five.
package Imm;

import Arithmetic :: *;
import BitSerial :: *;
import Digits :: *;
import Multiplier :: *;

export mkImm, immSpec;

Scan scan = Scan {fromTop: True, finishes: False, halves: False};

function MultiplierSpec immSpec(Integer bits) = bitSerialSpec(scan, bits);

module mkImm(Multiplier#(bits, 0));
   Reg#(Bit#(bits)) p <- mkRegU;
   Reg#(Bit#(bits)) multiplicand <- mkRegU;

   let lane <- mkBitSerial(scan, interface Recurrence;
      method Action prime(Bit#(bits) a);
         p <= 0;
         multiplicand <= a;
      endmethod

      method Action step(Bit#(1) digit, Bit#(bits) m);
         Bit#(TAdd#(bits, 2)) sum = addCarry(fit(p) << 1, digit == 1 ? fit(multiplicand) : 0, 0);
         let less = sum - fit(m);
         p <= reduceOnce(fit(msb(less) == 1 ? sum : less), m);
      endmethod

      method result(m) = p;
   endinterface);
   return lane;
endmodule

endpackage
