// The multiplier with tables: exhaustively at 5 bits, at the widest that six steps serve, and at the
// narrowest that takes seven.
package LookupTb;

import BuildList :: *;
import Lookup :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Testbench :: *;

export mkLookupTb;

module mkLookupBench#(Multiplier#(bits, 29) lane)(Check);
   let spec = lookupSpec(valueOf(bits));
   let check <- mkBenchWith(tabled(spec, lookupTraits(valueOf(bits))), True,
      integerToString(valueOf(bits)) + " bits", spec, lane);
   return check;
endmodule

(* synthesize *)
module mkLookupTb(Empty);
   Multiplier#(5, 29) tiny <- mkLookup;
   Multiplier#(257, 29) six <- mkLookup;
   Multiplier#(258, 29) seven <- mkLookup;
   let a <- mkLookupBench(tiny);
   let b <- mkLookupBench(six);
   let c <- mkLookupBench(seven);
   mkVerdict(100_000, lst(a, b, c));
endmodule

endpackage
