// Our own lane for small engines: Montgomery's product a word at a time, on four DSPs.
//
// As in Orup's form, M~ is the multiple of M that is -1 modulo 2^16, so a quotient digit takes no product.
// With M' = (M~ + 1) / 2^16, for each of b's D digits of 16 bits and then for a last digit of 0:
//
//    S <- floor(S / 2^16) + q * M' + b_i * A,   q = S mod 2^16
//
// That leaves S = (A * B + Q * M~) / 2^(16 D) for some Q below 2^(16 D). With D = 2 n and 2 K at most
// 2^(32 n), it is below K = 2^17 * M. A pass takes n cycles. The first starts n cycles after A's first word,
// and so just fails to overtake the last.
package Word;

import BuildList :: *;
import ConfigReg :: *;
import Delay :: *;
import Digits :: *;
import FieldUnit :: *;
import LutRam :: *;
import Multiplier :: *;
import WordLane :: *;

export mkWord, wordSpec;

typedef Bit#(16) Digit;

// The cycles from the reading of a word to its new value.
Integer depth = 6;

function WordLaneSpec wordSpec(Integer bits);
   Integer words = digitCount(bits + 18, 32);
   return WordLaneSpec {
      system: "words",
      whole: MultiplierSpec {latency: 0, busy: 0, stride: 1, radixBits: 32 * words, scaleBits: 16, constantShift: 16},
      // A pass must find the first word that the one before has stored.
      leastWords: depth + 1,
      multiply: lst(depth, 1, 2),
      enter: tagged Valid lst(depth, 2 * words + 1)};
endfunction

module mkProduct#(Digit x, Digit y)(Limb);
   let left <- mkDelay(1, x);
   let right <- mkDelay(1, y);
   let product <- mkDelay(1, tile(left, right));
   return product;
endmodule

// x * xs + y * ys + addend, on two DSPs, four cycles after x and its factor. The others come a cycle later.
module mkHalf#(Digit x, Digit xs, Digit y, Digit ys, Limb addend)(Bit#(34));
   let earlier <- mkProduct(x, xs);
   let later <- mkProduct(y, ys);
   let held <- mkDelay(1, addend);
   Bit#(33) part <- mkDelay(1, extend(earlier) + extend(held));
   Bit#(34) sum <- mkDelay(1, extend(later) + extend(part));
   return sum;
endmodule

module mkWord(WordLane#(bits, 17));
   Integer words = div(wordSpec(valueOf(bits)).whole.radixBits, 32);

   LutRam#(Index, Limb) as <- mkLutRam;
   LutRam#(Index, Limb) bs <- mkLutRam;
   LutRam#(Index, Limb) ms <- mkLutRam;
   LutRam#(Index, Limb) ss <- mkLutRam;
   Wire#(Pair) given <- mkBypassWire;
   Wire#(Index) top <- mkBypassWire;

   // ---- Word j of a pass is read. An idle lane goes on counting, and so fills S with zeros.

   Reg#(Bool) leading <- mkConfigReg(False);
   Reg#(Index) lead <- mkConfigRegU;
   Reg#(Bool) starts <- mkConfigReg(False);
   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(Index) j <- mkConfigReg(0);
   Reg#(Bool) atTop <- mkConfigRegU;
   Reg#(Bit#(6)) next <- mkConfigRegU; // The digit of the next pass.
   Reg#(Index) lastOfB <- mkConfigRegU;
   Reg#(Bool) spent <- mkConfigRegU;   // There is none.
   Reg#(Bool) summing <- mkConfigRegU; // It is not the first pass,
   Reg#(Bool) closing <- mkConfigRegU; // or it is the last.
   Reg#(Bool) opening <- mkConfigRegU; // j is 0 in the last.
   Reg#(Digit) coming <- mkConfigRegU;
   Reg#(Digit) digit <- mkConfigRegU;

   let multiplies = given.op == Mul || given.op == Enter;

   (* fire_when_enabled, no_implicit_conditions *)
   rule store (given.valid);
      if (multiplies || given.op == Nop) as.write(given.index, given.a);
      if (multiplies || given.op == Nop) bs.write(given.index, given.b);
      if (given.op == Load && given.laterRow) ms.write(given.index, given.a);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule count;
      let begun = given.valid && given.first && multiplies;
      leading <= begun || (leading && !starts);
      lead <= begun ? 1 : lead + 1;
      starts <= leading && lead == top;
      if (begun) lastOfB <= given.op == Enter ? fromInteger(words - 1) : top;

      let goesOn = running && !(atTop && closing);
      running <= starts || goesOn;
      j <= starts || atTop ? 0 : j + 1;
      atTop <= running && !atTop && j + 1 == top;
      if (starts || atTop) next <= next + 1;
      else if (!running) next <= 0;
      spent <= running && (spent || (atTop && next == {lastOfB, 1'b1}));
      summing <= goesOn && (summing || atTop);
      closing <= goesOn && (closing || (atTop && spent));
      opening <= goesOn && atTop && spent;

      let both = bs.read(truncateLSB(next));
      coming <= spent ? 0 : lsb(next) == 1 ? truncateLSB(both) : truncate(both);
      if (starts || atTop) digit <= coming;
   endrule

   // ---- Element d of each is of the word that was read d cycles ago.

   List#(Index) place <- mkHistory(depth + 1, j);
   List#(Bool) ending <- mkHistory(depth + 1, atTop || !running);
   Bool adding <- mkDelay(1, summing);
   Bool announcing <- mkDelay(depth - 1, opening);
   Reg#(Digit) found <- mkConfigRegU;
   Reg#(Digit) q <- mkConfigRegU;

   Wire#(Limb) a <- mkBypassWire;
   Wire#(Limb) m <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule fetch;
      a <= as.read(j);
      m <= ms.read(place[1]);
   endrule

   let low <- mkHalf(truncate(a), digit, truncate(m), q, adding ? ss.read(place[1]) : 0);
   let high <- mkHalf(truncateLSB(a), digit, truncateLSB(m), q, 0);
   Bit#(34) upper <- mkDelay(1, high + extend(low[33:16]));
   Digit lower <- mkDelay(1, truncate(low));
   Reg#(Bit#(50)) sum <- mkConfigRegU;
   Reg#(Limb) earlier <- mkConfigRegU; // Of the sum before: its upper digit, and what it carried.

   (* fire_when_enabled, no_implicit_conditions *)
   rule accumulate;
      sum <= {upper, lower} + (ending[depth] ? 0 : sum >> 32);
      earlier <= sum[47:16];
      // The lowest digit of a pass is the next q, and the others move down.
      let begins = ending[depth + 1];
      ss.write(place[depth + 1], {begins ? earlier[31:16] : sum[15:0], earlier[15:0]});
      if (begins) found <= truncate(sum);
      if (!summing) q <= 0;
      else if (ending[1]) q <= found;
   endrule

   method Action put(Pair pair, Index last);
      given <= pair;
      top <= last;
   endmethod

   method announces = announcing;
   method word = truncate(sum);
   method idle = !leading && !running;
endmodule

endpackage
