// The folding multiplier: exhaustively at 5 bits, at the widest that three steps serve, and at the
// narrowest that takes four.
package FoldTb;

import BuildList :: *;
import Fold :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Testbench :: *;

export mkFoldTb;

function Reduction foldTable(Integer bits, Integer m) = tabled(foldSpec(bits), foldTraits(bits), m);

(* synthesize *)
module mkFoldTb(Empty);
   Multiplier#(5, 23) tiny <- mkFold;
   Multiplier#(263, 23) three <- mkFold;
   Multiplier#(264, 23) four <- mkFold;
   let a <- mkBenchWith(foldTable(5), False, "5 bits", foldSpec(5), tiny);
   let b <- mkBenchWith(foldTable(263), False, "263 bits", foldSpec(263), three);
   let c <- mkBenchWith(foldTable(264), False, "264 bits", foldSpec(264), four);
   mkVerdict(50_000, lst(a, b, c));
endmodule

endpackage
