// Shift-sub in carry-save form (Li, Algorithm 10). The recurrence is that of Ssmm:
//
//    p <- (p + b_i * u) mod m,   u <- 2u mod m
//
// with p held as c + s modulo 2^(bits + 1). Two rows of full adders give p + u and p + u - m, and
// the sign detector picks one, so no carry crosses p. Doubling u and the last sum c + s are still
// full-width. They use the look-ahead adder, or their ripple would set the clock.
package SsmmCsa;

import Arithmetic :: *;
import BitSerial :: *;
import Multiplier :: *;
import SignDetector :: *;
import WideAdder :: *;

export mkSsmmCsa, ssmmCsaSpec;

Scan scan = Scan {fromTop: False, finishes: True, halves: False};

function MultiplierSpec ssmmCsaSpec(Integer bits) = bitSerialSpec(scan, bits);

// `window` is the width of the sign detector's adders.
module mkSsmmCsa#(Integer window)(Multiplier#(bits, 0));
   Reg#(Bit#(TAdd#(bits, 1))) c <- mkRegU;
   Reg#(Bit#(TAdd#(bits, 1))) s <- mkRegU;
   Reg#(Bit#(bits)) u <- mkRegU;

   let lane <- mkBitSerial(scan, interface Recurrence;
      method Action prime(Bit#(bits) a);
         c <= 0;
         s <= 0;
         u <= a;
      endmethod

      method Action step(Bit#(1) digit, Bit#(bits) m);
         // m is odd, so its negation needs no carry.
         let minusM = ~{1'b0, m} | 1;
         let sum = compress(c, s, {1'b0, u});
         let less = compress(sum.carries << 1, sum.sums, minusM);
         let kept = isNegative(window, less.carries << 1, less.sums) ? sum : less;
         if (digit == 1) begin
            c <= kept.carries << 1;
            s <= kept.sums;
         end

         let doubledLess = wideAdd({u, 1'b0}, minusM);
         u <= msb(doubledLess) == 1 ? u << 1 : truncate(doubledLess);
      endmethod

      method result(m) = wideAdd(truncate(c), truncate(s));
   endinterface);
   return lane;
endmodule

endpackage
