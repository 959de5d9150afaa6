// Shift-sub modular multiplication (Li, Algorithm 8). From the lowest bit of b up:
//
//    p <- (p + b_i * u) mod m,   u <- 2u mod m,   starting at p = 0, u = a
//
// Both stay below m, so each needs one conditional subtraction. Doubling u instead of p costs a
// second register and takes one subtraction off the critical path of Imm.
package Ssmm;

import Arithmetic :: *;
import BitSerial :: *;
import Multiplier :: *;

export mkSsmm, ssmmSpec;

Scan scan = Scan {fromTop: False, finishes: False, halves: False};

function MultiplierSpec ssmmSpec(Integer bits) = bitSerialSpec(scan, bits);

module mkSsmm(Multiplier#(bits, 0));
   Reg#(Bit#(bits)) p <- mkRegU;
   Reg#(Bit#(bits)) u <- mkRegU;

   let lane <- mkBitSerial(scan, interface Recurrence;
      method Action prime(Bit#(bits) a);
         p <= 0;
         u <= a;
      endmethod

      method Action step(Bit#(1) digit, Bit#(bits) m);
         if (digit == 1) p <= reduceOnce({1'b0, p} + {1'b0, u}, m);
         u <= reduceOnce({u, 1'b0}, m);
      endmethod

      method result(m) = p;
   endinterface);
   return lane;
endmodule

endpackage
