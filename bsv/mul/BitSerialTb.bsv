// Li's five multipliers: exhaustively at 4 bits, and at a width that spans several adder chunks.
package BitSerialTb;

import BuildList :: *;
import Imm :: *;
import List :: *;
import Mmm :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Ssmm :: *;
import SsmmCsa :: *;
import SsmmPre :: *;
import Testbench :: *;

export mkBitSerialTb;

module mkAllFive#(Bit#(bits) ruler, Integer window)(List#(Check));
   Multiplier#(bits, 0) imm <- mkImm;
   Multiplier#(bits, 0) mmm <- mkMmm;
   Multiplier#(bits, 0) ssmm <- mkSsmm;
   Multiplier#(bits, 0) pre <- mkSsmmPre;
   Multiplier#(bits, 0) csa <- mkSsmmCsa(window);
   let checks <- mapM(id, lst(
      mkMultiplierBench("imm", immSpec(valueOf(bits)), imm),
      mkMultiplierBench("mmm", mmmSpec(valueOf(bits)), mmm),
      mkMultiplierBench("ssmm", ssmmSpec(valueOf(bits)), ssmm),
      mkMultiplierBench("ssmm-pre", ssmmPreSpec(valueOf(bits)), pre),
      mkMultiplierBench("ssmm-csa", ssmmCsaSpec(valueOf(bits)), csa)));
   return checks;
endmodule

(* synthesize *)
module mkBitSerialTb(Empty);
   let tiny <- mkAllFive(4'b0, 2);
   let wide <- mkAllFive(70'b0, 4);
   mkVerdict(50_000, append(tiny, wide));
endmodule

endpackage
