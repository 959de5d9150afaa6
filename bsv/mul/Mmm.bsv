// Bit-serial Montgomery multiplication (Li, Algorithm 7). From the lowest bit of b up:
//
//    t = p + b_i * a,   p <- (t + t_0 * m) / 2,   starting at p = 0
//
// p stays below 2m, and one subtraction at the end gives a * b / 2^bits mod m. No step waits for a
// sign. The price is that operands must be in Montgomery form.
package Mmm;

import Arithmetic :: *;
import BitSerial :: *;
import Digits :: *;
import Multiplier :: *;

export mkMmm, mmmSpec;

Scan scan = Scan {fromTop: False, finishes: True, halves: True};

function MultiplierSpec mmmSpec(Integer bits) = bitSerialSpec(scan, bits);

module mkMmm(Multiplier#(bits, 0));
   Reg#(Bit#(TAdd#(bits, 1))) p <- mkRegU;
   Reg#(Bit#(bits)) multiplicand <- mkRegU;

   let lane <- mkBitSerial(scan, interface Recurrence;
      method Action prime(Bit#(bits) a);
         p <= 0;
         multiplicand <= a;
      endmethod

      method Action step(Bit#(1) digit, Bit#(bits) m);
         Bit#(TAdd#(bits, 2)) t = addCarry(fit(p), digit == 1 ? fit(multiplicand) : 0, 0);
         let even = addCarry(t, t[0] == 1 ? fit(m) : 0, 0);
         p <= fit(even >> 1);
      endmethod

      method result(m) = reduceOnce(p, m);
   endinterface);
   return lane;
endmodule

endpackage
