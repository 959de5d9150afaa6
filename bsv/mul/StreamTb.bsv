// The streaming multiplier: exhaustively at 5 bits, at the widest that six steps serve, and at the
// narrowest that takes seven.
package StreamTb;

import BuildList :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Stream :: *;
import Testbench :: *;

export mkStreamTb;

module mkStreamBench#(Multiplier#(bits, 23) lane)(Check);
   let spec = streamSpec(valueOf(bits));
   let check <- mkBenchWith(tabled(spec, streamTraits(valueOf(bits))), False,
      integerToString(valueOf(bits)) + " bits", spec, lane);
   return check;
endmodule

(* synthesize *)
module mkStreamTb(Empty);
   Multiplier#(5, 23) tiny <- mkStream;
   Multiplier#(263, 23) six <- mkStream;
   Multiplier#(264, 23) seven <- mkStream;
   let a <- mkStreamBench(tiny);
   let b <- mkStreamBench(six);
   let c <- mkStreamBench(seven);
   mkVerdict(100_000, lst(a, b, c));
endmodule

endpackage
