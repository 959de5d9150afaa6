// Roy's multiplier at each depth: exhaustively at 5 bits, at a width that leaves the radix no
// slack, and at one that fills the top tile. Then the carries that random products never make.
package RedundantTb;

import BuildList :: *;
import Digits :: *;
import Multiplier :: *;
import MultiplierBench :: *;
import Redundant :: *;
import RedundantDigits :: *;
import Testbench :: *;
import Vector :: *;

export mkRedundantTb;

// Converts every number of four digits that are each at or near an overflow.
module mkCarryCheck(Check);
   Reg#(Bit#(13)) count <- mkReg(0);

   rule check (msb(count) == 0);
      Digit edges[8] = {'h0, 'h7ffd, 'h7ffe, 'h7fff, 'hfffe, 'hffff, 'h10000, 'h1007f};
      function Digit digit(Bit#(3) pick) = edges[pick];
      Vector#(4, Digit) t = map(digit, toDigits(count));
      Bit#(60) expected = 0;
      for (Integer j = 0; j < 4; j = j + 1) expected = expected + (extend(t[j]) << (15 * j));
      if (toBinary(settleCarries(t)) != expected) fail($format("wrong carries for ", fshow(t)));
      count <= count + 1;
   endrule

   method finished = msb(count) == 1;
endmodule

(* synthesize *)
module mkRedundantTb(Empty);
   Multiplier#(5, 23) one <- mkRedundant(1);
   Multiplier#(42, 23) two <- mkRedundant(2);
   Multiplier#(52, 23) three <- mkRedundant(3);
   let a <- mkMultiplierBench("one of 5 bits", redundantSpec(1, 5), one);
   let b <- mkMultiplierBench("two of 42 bits", redundantSpec(2, 42), two);
   let c <- mkMultiplierBench("three of 52 bits", redundantSpec(3, 52), three);
   let d <- mkCarryCheck;
   mkVerdict(50_000, lst(a, b, c, d));
endmodule

endpackage
