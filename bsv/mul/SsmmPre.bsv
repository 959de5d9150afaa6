// Shift-sub with advance preparation (Li, Algorithm 9). The recurrence is that of Ssmm:
//
//    p <- (p + b_i * u) mod m,   u <- 2u mod m
//
// but u - m is ready a cycle early, so p + u and p + u - m are added side by side. With u' the u
// before, x = 2u' - m and y = 2u' - 2m; then u - m is x if x is negative, and y otherwise. It costs
// two more registers and an adder.
package SsmmPre;

import Arithmetic :: *;
import BitSerial :: *;
import Multiplier :: *;

export mkSsmmPre, ssmmPreSpec;

Scan scan = Scan {fromTop: False, finishes: False, halves: False};

function MultiplierSpec ssmmPreSpec(Integer bits) = bitSerialSpec(scan, bits);

module mkSsmmPre(Multiplier#(bits, 0));
   Reg#(Bit#(bits)) p <- mkRegU;
   Reg#(Bit#(bits)) u <- mkRegU;
   // Two's complement. y may wrap, but only while x is negative and stands in for it.
   Reg#(Bit#(TAdd#(bits, 1))) x <- mkRegU;
   Reg#(Bit#(TAdd#(bits, 1))) y <- mkRegU;

   let lane <- mkBitSerial(scan, interface Recurrence;
      // The first sum is 0 + a and needs no reduction, so y may start as a rather than a - m.
      method Action prime(Bit#(bits) a);
         p <= 0;
         u <= a;
         x <= 0;
         y <= {1'b0, a};
      endmethod

      method Action step(Bit#(1) digit, Bit#(bits) m);
         let reduced = addCarry({1'b0, p}, msb(x) == 1 ? x : y, 0);
         if (digit == 1) p <= msb(reduced) == 1 ? p + u : truncate(reduced);

         let less = {u, 1'b0} - {1'b0, m};
         x <= less;
         y <= {u - m, 1'b0};
         u <= msb(less) == 1 ? u << 1 : truncate(less);
      endmethod

      method result(m) = p;
   endinterface);
   return lane;
endmodule

endpackage
