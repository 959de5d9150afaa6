// Ma's multiplier: exhaustively at 5 bits, at a width that leaves the radix no slack, and at one
// whose product fills the last block of the adder.
package QpipeTb;

import BuildList :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Qpipe :: *;
import Testbench :: *;

export mkQpipeTb;

(* synthesize *)
module mkQpipeTb(Empty);
   Multiplier#(5, 65) tiny <- mkQpipe;
   Multiplier#(30, 65) tight <- mkQpipe;
   Multiplier#(95, 65) blocks <- mkQpipe;
   let a <- mkMultiplierBench("5 bits", qpipeSpec(5), tiny);
   let b <- mkMultiplierBench("30 bits", qpipeSpec(30), tight);
   let c <- mkMultiplierBench("95 bits", qpipeSpec(95), blocks);
   mkVerdict(200_000, lst(a, b, c));
endmodule

endpackage
