// Peng's multiplier: exhaustively at 5 bits, at a width that leaves the radix no slack, and at 256.
package Lut8Tb;

import BuildList :: *;
import Lut8 :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Testbench :: *;

export mkLut8Tb;

(* synthesize *)
module mkLut8Tb(Empty);
   Multiplier#(5, 1) tiny <- mkLut8;
   Multiplier#(22, 1) tight <- mkLut8;
   Multiplier#(256, 1) full <- mkLut8;
   let a <- mkMultiplierBench("5 bits", lut8Spec(5), tiny);
   let b <- mkMultiplierBench("22 bits", lut8Spec(22), tight);
   let c <- mkMultiplierBench("256 bits", lut8Spec(256), full);
   mkVerdict(50_000, lst(a, b, c));
endmodule

endpackage
