// Our own lane, built for latency: a Montgomery product with no quotient, and so with no loop.
//
// Cut the low part of A * B into digits t_k of 16 bits, so that A * B = H * R + sum t_k * 2^(16k). Then
//
//    A * B / R = H + sum t_k * C_k  (mod M),    where C_k = 2^(16k) / R mod M is a table.
//
// One array of DSPs multiplies B by six digits of A in each step. A second folds the six digits t_k
// that the step has finished. No product waits for a quotient, so both are plain pipelines.
//
// A digit keeps its carry and is below 2^17, so the product is less than A * B / R + 2^17 * M for each
// digit. That is below M * 2^23 for up to eight steps. The price is the table, and that many
// multiples of M can stand for zero.
package Fold;

import ConfigReg :: *;
import Vector :: *;

import Copies :: *;
import Digits :: *;
import FoldColumns :: *;
import Multiplier :: *;
import Timeline :: *;
import WideAdder :: *;

export mkFold, foldSpec, foldTraits;

typedef 6 StepDigits;
typedef TMul#(StepDigits, DigitBits) StepBits;
typedef TAdd#(bits, 23) Width#(numeric type bits);
// H is complete when the first digits have been folded, which takes three cycles.
typedef TMax#(3, TDiv#(TAdd#(Width#(bits), 2), StepBits)) Steps#(numeric type bits);
typedef TDiv#(Width#(bits), DigitBits) Upper#(numeric type bits);
typedef Bit#(TileBits) Tile;

// Cycles from a step's factors being chosen to its sum standing in a register, in either array.
Integer pass = 3;

function MultiplierSpec foldSpec(Integer bits);
   Integer steps = max(3, digitCount(bits + 25, valueOf(StepBits)));
   return MultiplierSpec {
      latency: 2 * steps + pass,
      busy: steps,
      stride: 1,
      radixBits: steps * valueOf(StepBits),
      scaleBits: 0,
      constantShift: 0
   };
endfunction

// `load` takes the C_k of each step's first digit, then those of the second digits, and so on.
function Traits foldTraits(Integer bits);
   Integer steps = foldSpec(bits).busy;
   Integer digits = steps * valueOf(StepDigits);
   function Integer power(Integer row) = mod(row, steps) * valueOf(StepBits) + div(row, steps) * valueOf(DigitBits);
   return Traits {
      powers: List::map(power, List::upto(0, digits - 1)), excess: digits * 2 ** valueOf(SizeOf#(Digit)), holds: 2};
endfunction

// A register that takes `value` in every cycle.
module mkNext#(t value)(t) provisos (Bits#(t, size));
   Reg#(t) held <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule take;
      held <= value;
   endrule

   return held;
endmodule

// Six digits times B, a cycle later. Digit i and tile j weigh as much as digit i + 3 and tile j - 2,
// so two DSPs add their products on their cascade. One such pair starts at each byte.
module mkProductRows#(Vector#(StepDigits, Bit#(DigitBits)) a, Vector#(tiles, Tile) b)(Rows#(n));
   function Bit#(41) pair(Integer at);
      Integer i = mod(2 * at, 3);
      Integer j = div(at - 2 * i, 3);
      return extend(tile(digitAt(b, j), a[i])) + extend(tile(digitAt(b, j - 2), a[i + 3]));
   endfunction
   Vector#(TMul#(2, n), Integer) bytes = genVector;
   let pairs <- mapM(mkNext, map(pair, bytes));

   // Five rows take the pairs in turn, and the sixth their top bits.
   function Bit#(40) body(Integer row, Integer k) = truncate(digitAt(pairs, 5 * k + row));
   function Bit#(8) top(Bit#(41) sum) = extend(msb(sum));
   Vector#(TDiv#(TMul#(2, n), 5), Integer) turns = genVector;
   function row(r) = r < 5 ? place(8 * r, map(body(r), turns)) : place(40, map(top, pairs));
   return genWith(row);
endmodule

// The sum of six digits times their constants, a cycle later. Neighbours share a cascade.
module mkFoldRows#(Vector#(StepDigits, Digit) t, Vector#(StepDigits, Vector#(tiles, Tile)) c)(Rows#(n));
   Rows#(n) rows = newVector;
   for (Integer r = 0; r < 6; r = r + 1) begin
      Integer i = r - mod(r, 2);
      // A pair's sum is wider than a tile, so even and odd tiles have a row each.
      function Bit#(42) pair(Integer k) = extend(tile(digitAt(c[i], 2 * k + mod(r, 2)), t[i]))
         + extend(tile(digitAt(c[i + 1], 2 * k + mod(r, 2)), t[i + 1]));
      Vector#(TDiv#(tiles, 2), Bit#(42)) pairs <- mapM(mkNext, genWith(pair));
      Vector#(TDiv#(tiles, 2), Bit#(TMul#(2, TileBits))) spaced = map(extend, pairs);
      rows[r] = place(valueOf(TileBits) * mod(r, 2), spaced);
   end
   return rows;
endmodule

module mkFold(Multiplier#(bits, 23))
   provisos (
      NumAlias#(width, Width#(bits)), NumAlias#(steps, Steps#(bits)), NumAlias#(upper, Upper#(bits)),
      NumAlias#(entries, TMul#(StepDigits, steps))
   );

   Integer count = valueOf(steps);
   if (count > 8) errorM("mkFold: at this width a product could outgrow the headroom");
   // The cycle in which the first digits are chosen to be folded. Wider lanes hold them back for H.
   Integer folding = count;
   Integer latency = foldSpec(valueOf(bits)).latency;

   Timeline#(TAdd#(TMul#(2, steps), 3)) timeline <- mkTimeline;
   // Whether this cycle is that of a later step of a product whose first is `cycles` after its start.
   function Bool continues(Integer cycles);
      Vector#(TSub#(steps, 1), Integer) later = genVector;
      return any(timeline.after, map(\+ (cycles + 1), later));
   endfunction

   // ---- A * B

   RWire#(Tuple2#(Bit#(width), Bit#(width))) entering <- mkRWire;
   Reg#(Bool) occupied <- mkConfigReg(False);
   Copies#(width) holdsA <- mkCopies;
   Copies#(TMul#(TDiv#(width, TileBits), GroupBits)) holdsB <- mkCopies;
   Reg#(Bit#(width)) restOfA <- mkConfigRegU;
   Vector#(StepDigits, Reg#(Bit#(DigitBits))) a <- replicateM(mkConfigRegU);
   Vector#(TDiv#(width, TileBits), Reg#(Tile)) b <- replicateM(mkConfigRegU);
   Rows#(TAdd#(StepDigits, upper)) products <- mkProductRows(readVReg(a), readVReg(b));
   Copies#(TMul#(upper, DigitBits)) carriesOn <- mkCopies;
   Reg#(Vector#(StepDigits, Digit)) low <- mkKept;
   Reg#(Columns#(upper)) high <- mkConfigRegU;

   // x where the control holds, else y.
   function Columns#(upper) either(Copies#(TMul#(upper, DigitBits)) control, Columns#(upper) x, Columns#(upper) y);
      function Digit chosen(Integer i, Digit one, Digit other) = control.at(i * valueOf(DigitBits)) ? one : other;
      return toColumns(zipWith3(chosen, genVector, digitsOf(x), digitsOf(y)));
   endfunction

   // A vacant lane takes whatever is offered, so that `start` is not on the path to the DSPs.
   (* fire_when_enabled, no_implicit_conditions *)
   rule multiply;
      match {.newA, .newB} = validValue(entering.wget);
      let headA = choose(holdsA, restOfA, newA);
      writeVReg(a, toDigits(headA));
      restOfA <= headA >> valueOf(StepBits);
      Vector#(TDiv#(width, TileBits), Tile) tiles = toDigits(newB);
      for (Integer j = 0; j < valueOf(TDiv#(width, TileBits)); j = j + 1)
         if (!holdsB.at(j * valueOf(GroupBits))) b[j] <= tiles[j];
      occupied <= continues(-1);
      holdsA <= continues(-1);
      holdsB <= continues(-1);

      carriesOn <= continues(pass - 2);
      let kept = either(carriesOn, high, unpack(0));
      let sum = gather(products, Columns {sums: fit(kept.sums), carries: fit(kept.carries)});
      low <= take(sum);
      high <= toColumns(takeTail(sum));
   endrule

   // ---- The fold

   // The constants shift in, and those of one DSP stand together.
   RWire#(Bit#(bits)) loaded <- mkRWire;
   Reg#(Bit#(bits)) incoming <- mkConfigRegU;
   Vector#(StepDigits, Copies#(bits)) shifting <- replicateM(mkCopies);
   Vector#(entries, Reg#(Bit#(bits))) constants <- replicateM(mkConfigRegU);
   Vector#(StepDigits, Vector#(TLog#(steps), Copies#(bits))) step <- replicateM(replicateM(mkCopies));

   function Vector#(TDiv#(bits, TileBits), Tile) chosenConstant(Integer i);
      function Bit#(bits) among(Integer first, Integer level) =
         level == 0 ? constants[i * count + first]
         : first + 2 ** (level - 1) >= count ? among(first, level - 1)
         : choose(step[i][level - 1], among(first + 2 ** (level - 1), level - 1), among(first, level - 1));
      return toDigits(among(0, valueOf(TLog#(steps))));
   endfunction

   Vector#(StepDigits, Digit) finished = low;
   for (Integer cycle = pass; cycle < folding; cycle = cycle + 1) finished <- mkNext(finished);
   Vector#(StepDigits, Digit) t <- mapM(mkNext, finished);
   Vector#(StepDigits, Vector#(TDiv#(bits, TileBits), Tile)) c <- mapM(mapM(mkNext), genWith(chosenConstant));
   Rows#(upper) folds <- mkFoldRows(t, c);
   Copies#(TMul#(upper, DigitBits)) foldsOn <- mkCopies;
   Reg#(Columns#(upper)) total <- mkConfigRegU;
   Reg#(Tuple2#(Bit#(width), Bit#(TAdd#(Chunks#(width), 1)))) settled <- mkConfigRegU;
   Copies#(width) settling <- mkCopies;

   (* fire_when_enabled, no_implicit_conditions *)
   rule store;
      incoming <= validValue(loaded.wget);
      for (Integer i = 0; i < valueOf(StepDigits); i = i + 1) shifting[i] <= isValid(loaded.wget);
      for (Integer k = 0; k < valueOf(entries); k = k + 1)
         constants[k] <= choose(shifting[div(k, count)], k + 1 < valueOf(entries) ? constants[k + 1] : incoming, constants[k]);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule accumulate;
      Bit#(TLog#(steps)) next = 0;
      for (Integer s = 1; s < count; s = s + 1) next = next | (timeline.after(folding - 1 + s) ? fromInteger(s) : 0);
      for (Integer i = 0; i < valueOf(StepDigits); i = i + 1)
         for (Integer level = 0; level < valueOf(TLog#(steps)); level = level + 1) step[i][level] <= next[level] == 1;

      foldsOn <= continues(folding + pass - 2);
      total <= toColumns(gather(folds, either(foldsOn, total, high)));

      Vector#(upper, Bit#(1)) carries = unpack(total.carries);
      Vector#(upper, Bit#(DigitBits)) spaced = map(extend, carries);
      Chunked#(width) binary = addChunks(fit(total.sums), place(valueOf(DigitBits), spaced));
      match {.sums, .ahead} = settled;
      settled <= tuple2(choose(settling, binary.sums, sums), settling.at(0) ? lookAhead(binary, 0) : ahead);
      settling <= !timeline.after(latency - 1) && !timeline.after(latency);
   endrule

   method Action load(Residue#(bits, 23) constant) = loaded.wset(truncate(constant));
   method Bool ready = !occupied;

   method Action start(Residue#(bits, 23) x, Residue#(bits, 23) y);
      entering.wset(tuple2(x, y));
      timeline.mark;
   endmethod

   method Bool done = timeline.after(latency);
   method product = uncurry(increment, settled);
endmodule

endpackage
