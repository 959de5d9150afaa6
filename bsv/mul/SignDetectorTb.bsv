// The sign detector against a plain sum: exhaustively at 8 bits, and at 257 bits with every window
// size of Li's Table 2, on sums whose carry runs up to the sign from every bit.
package SignDetectorTb;

import BuildList :: *;
import List :: *;
import SignDetector :: *;
import Testbench :: *;

export mkSignDetectorTb;

module mkSignBench#(
   Integer count, function Tuple2#(Bit#(n), Bit#(n)) addends(Bit#(32) i), Integer window
)(Check);
   Reg#(Bit#(32)) i <- mkReg(0);
   Reg#(Tuple2#(Bit#(n), Bit#(n))) current <- mkReg(addends(0));

   rule compare (i < fromInteger(count));
      match {.x, .y} = current;
      if (isNegative(window, x, y) != (msb(x + y) == 1)) fail($format("window %0d: %h + %h", window, x, y));
      current <= addends(i + 1);
      i <= i + 1;
   endrule

   method finished = i == fromInteger(count);
endmodule

function Tuple2#(Bit#(8), Bit#(8)) everyPair(Bit#(32) i) = split(i[15:0]);

// x and its complement pass a carry all the way. One flipped bit either starts one or stops it.
function Tuple2#(Bit#(257), Bit#(257)) longCarry(Bit#(32) i);
   Bit#(257) x = noise(i);
   return tuple2(x, (~x ^ (1 << (i % 257))) + zeroExtend(i[0]));
endfunction

(* synthesize *)
module mkSignDetectorTb(Empty);
   let narrow <- mapM(mkSignBench(2 ** 16, everyPair), lst(1, 2, 3, 8));
   let wide <- mapM(mkSignBench(8 * 257, longCarry), lst(2, 4, 8, 16, 32, 64, 128));
   mkVerdict(100_000, append(narrow, wide));
endmodule

endpackage
