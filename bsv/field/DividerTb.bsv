// The divider: value, bound and exact latency, with each division started as the last one ends.
package DividerTb;

import BuildList :: *;
import Digits :: *;
import Divider :: *;
import List :: *;
import Testbench :: *;

export mkDividerTb;

typedef struct {
   Bit#(width) modulus;
   Bit#(width) bound;
   Bit#(width) numerator;
   Bit#(width) denominator;
} Division#(numeric type width) deriving (Bits);

// Runs divisions 0 to count - 1.
module mkDividerBench#(Integer slice, Integer count, function Division#(width) division(Bit#(32) i))(Check);
   Divider#(width) divider <- mkDivider(slice);
   Integer latency = dividerLatency(valueOf(width), slice);

   Reg#(Bit#(32)) started <- mkReg(0);
   Reg#(Bit#(32)) cyclesLeft <- mkReg(0);
   Reg#(Bool) over <- mkReg(False);
   Reg#(Division#(width)) current <- mkRegU;
   Reg#(Division#(width)) next <- mkReg(division(0));
   // Euclid's algorithm runs beside the divider, to tell whether there is a quotient at all.
   Reg#(Bit#(width)) gcd <- mkRegU;
   Reg#(Bit#(width)) remainder <- mkRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule configure;
      let held = cyclesLeft == 0 ? next : current;
      divider.configure(held.modulus, held.bound);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule await (cyclesLeft != 0);
      if (divider.done) fail($format("slice %0d: done %0d cycles early", slice, cyclesLeft));
      cyclesLeft <= cyclesLeft - 1;
      if (remainder != 0) gcd <= remainder;
      if (remainder != 0) remainder <= gcd % (remainder == 0 ? 1 : remainder);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule turnOver (cyclesLeft == 0 && !over);
      if (started != 0) begin
         Bit#(TAdd#(width, width)) m = fit(current.modulus);
         Bool right = fit(divider.quotient) * fit(current.denominator) % m == fit(current.numerator) % m;
         if (!divider.done || remainder != 0 || divider.quotient >= current.bound || (gcd == 1 && !right))
            fail($format("slice %0d: %h / %h mod %h gave %h, done %b", slice, current.numerator,
                         current.denominator, current.modulus, divider.quotient, divider.done));
      end
      if (started == fromInteger(count)) over <= True;
      else begin
         divider.start(next.numerator, next.denominator);
         started <= started + 1;
         cyclesLeft <= fromInteger(latency - 1);
         current <= next;
         next <= division(started + 1);
         gcd <= next.modulus;
         remainder <= next.denominator;
      end
   endrule

   method finished = over;
endmodule

// The bound is the modulus doubled `headroom` times, and the operands are brought below it.
function Division#(width) below(Bit#(width) modulus, UInt#(8) headroom, Bit#(width) numerator, Bit#(width) denominator);
   let k = modulus << headroom;
   return Division {modulus: modulus, bound: k, numerator: numerator % k, denominator: denominator % k};
endfunction

// Every odd modulus, bound and pair of operands of 4 bits, in 2^13 divisions.
function Division#(4) everyDivision(Bit#(32) i);
   Bit#(4) modulus = {i[10:8], 1'b1};
   return below(modulus, min(unpack(extend(i[12:11])), extend(countZerosMSB(modulus))), i[7:4], i[3:0]);
endfunction

// Every odd modulus and denominator of 8 bits, in 2^15 divisions: the number of steps suffices.
function Division#(8) everyDenominator(Bit#(32) i);
   Bit#(8) modulus = {i[14:8], 1'b1};
   return below(modulus, extend(countZerosMSB(modulus)), noise(i), i[7:0]);
endfunction

Integer secp256k1 = 2 ** 256 - 2 ** 32 - 977;

// Hard inputs modulo the secp256k1 prime, then random ones, with whatever headroom the width leaves.
function Division#(width) hardThenRandom(Bit#(32) i);
   Integer headroom = valueOf(width) - 256;
   Integer largest = secp256k1 * 2 ** headroom - 1;
   function Tuple2#(Bit#(width), Bit#(width)) pair(Integer x, Integer y) = tuple2(fromInteger(x), fromInteger(y));
   List#(Tuple2#(Bit#(width), Bit#(width))) hard = lst(
      // Li's divider overflows on the first, ends out of range on the second and hangs on the third.
      pair('hfffffffffffff1c71c3b8, 'h20000000000000000000055800000000000000000000000000000001000003d1),
      pair('h880ecd924d67dc8274213764e851a67de5ed6ffcb24988140c0091b1d016b9d, 'h7c3e62f),
      pair(1, 0), pair(0, 0), pair(0, 5), pair(1, 1), pair(1, 2 ** 255 - 1), pair(largest, 2 ** 255),
      pair(largest, largest), pair(largest, 1));
   match {.x, .y} = i < fromInteger(length(hard)) ? hard[i] : tuple2(noise(2 * i), noise(2 * i + 1));
   return below(fromInteger(secp256k1), fromInteger(headroom), x, y);
endfunction

(* synthesize *)
module mkDividerTb(Empty);
   function Division#(256) exact(Bit#(32) i) = hardThenRandom(i);
   function Division#(321) lazy(Bit#(32) i) = hardThenRandom(i);
   let checks <- mapM(id, lst(
      mkDividerBench(5, 2 ** 13, everyDivision),
      mkDividerBench(2, 2 ** 13, everyDivision),
      mkDividerBench(9, 2 ** 15, everyDenominator),
      mkDividerBench(1024, 40, exact),
      mkDividerBench(140, 20, exact),
      mkDividerBench(48, 20, lazy)));
   mkVerdict(1_000_000, checks);
endmodule

endpackage
