// Our own lane, built for throughput: the arithmetic of Fold.bsv, with nearly every sum inside a DSP.
//
// A limb is 48 bits: three digits of 16, or two tiles of 24. So A * B is the sum of six convolutions of
// limbs, one for each pair of a digit's place and a tile's. Each is a filter on a line of DSPs, which takes a
// digit of A and gives one low column in every step. After the last step its high columns stand in the line.
//
// The six lines run a cycle apart. Their low columns meet on a chain of adders, and become three digits t_k a
// step. Chains of three DSPs multiply those by the constants C_k, and add one line's high columns meanwhile.
//
// A digit is below 2^16, so the product is less than A * B / R + 2^16 * M for each digit.
package Stream;

import ConfigReg :: *;
import Vector :: *;

import Copies :: *;
import Delay :: *;
import Digits :: *;
import Multiplier :: *;
import Ram :: *;
import Timeline :: *;
import WideAdder :: *;

export mkStream, streamSpec, streamTraits;
// For Lookup.bsv.
export Digit, Tile, LimbBits, Lines, Column, Low, digitOf, tileOf, weightOf, multiplied, carried, mkLine;

typedef Bit#(16) Digit;
typedef Bit#(24) Tile;
typedef 48 LimbBits;
typedef 6 Lines;
typedef TAdd#(bits, 23) Width#(numeric type bits);
// Each line's high columns need a step of their own.
typedef TMax#(Lines, TDiv#(TAdd#(Width#(bits), 2), LimbBits)) Steps#(numeric type bits);
// These two hold their sums for up to 16 steps.
typedef Bit#(44) Column;
typedef Bit#(46) Total;
// The low columns of one step, with what the step before carries over.
typedef Bit#(101) Low;

// The places of each line's digit and tile within a limb, from the lightest pair up.
Integer digitOf[6] = {0, 1, 0, 2, 1, 2};
Integer tileOf[6] = {0, 0, 1, 0, 1, 1};
function Integer weightOf(Integer line) = 16 * digitOf[line] + 24 * tileOf[line];

// The cycles after a start in which the first step's
Integer multiplied = 3; // products stand in the first line,
Integer carried = 10;   // digits t_k are ready,
Integer folded = 14;    // and sums leave the chains.

function MultiplierSpec streamSpec(Integer bits);
   Integer steps = max(valueOf(Lines), digitCount(bits + 25, valueOf(LimbBits)));
   return MultiplierSpec {
      latency: folded + steps + 2,
      busy: steps,
      stride: 1,
      radixBits: steps * valueOf(LimbBits),
      scaleBits: 0,
      constantShift: 0
   };
endfunction

function Traits streamTraits(Integer bits);
   Integer digits = 3 * streamSpec(bits).busy;
   return Traits {powers: List::map(\* (16), List::upto(0, digits - 1)), excess: digits * 2 ** 16, holds: 0};
endfunction

// Its columns, two cycles after `digit`. It takes the tiles unless it `holds` them, and in the next step
// moves each column down if it `carries`.
module mkLine#(Digit digit, Vector#(n, Tile) tiles, Bool holds, Bool carries)(Vector#(n, Column));
   Digit a <- mkDelay(1, digit);
   Vector#(n, Reg#(Tile)) b <- replicateM(mkConfigRegU);
   Vector#(n, Reg#(Bit#(40))) products <- replicateM(mkConfigRegU);
   Vector#(n, Reg#(Column)) moved <- replicateM(mkConfigRegU);
   function Column column(Integer k) = extend(products[k]) + (k + 1 < valueOf(n) ? moved[k] : 0);

   (* fire_when_enabled, no_implicit_conditions *)
   rule filter;
      if (!holds) writeVReg(b, tiles);
      for (Integer k = 0; k < valueOf(n); k = k + 1) products[k] <= tile(b[k], a);
      for (Integer k = 1; k < valueOf(n); k = k + 1) moved[k - 1] <= carries ? column(k) : 0;
   endrule

   return genWith(column);
endmodule

// `addends` plus the digit times the constant, tile by tile. The factors come a cycle before the addends,
// and the sums a cycle after.
module mkFoldStage#(Digit digit, Vector#(n, Tile) constant, Vector#(n, Bit#(42)) addends)(Vector#(n, Bit#(42)));
   Digit t <- mkDelay(1, digit);
   Vector#(n, Tile) c <- mapM(mkDelay(1), constant);
   function Bit#(42) sum(Tile factor, Bit#(42) addend) = extend(tile(factor, t)) + addend;
   let sums <- mapM(mkDelay(1), zipWith(sum, c, addends));
   return sums;
endmodule

module mkStream(Multiplier#(bits, 23))
   provisos (NumAlias#(width, Width#(bits)), NumAlias#(steps, Steps#(bits)), NumAlias#(tiles, TDiv#(width, 24)));

   Integer count = valueOf(steps);
   if (count > 16) errorM("mkStream: at this width a column could overflow");
   Integer latency = streamSpec(valueOf(bits)).latency;

   Timeline#(TAdd#(steps, 16)) timeline <- mkTimeline;
   // Element d holds in each step but the first, of work that begins d cycles after a start.
   Reg#(Bool) occupied <- mkConfigReg(False);
   List#(Bool) continues <- mkHistory(folded, occupied);

   // ---- A * B

   RWire#(Tuple2#(Bit#(width), Bit#(width))) entering <- mkRWire;
   Copies#(width) holdsA <- mkCopies;
   Reg#(Bit#(width)) restOfA <- mkConfigRegU;
   Vector#(TMul#(2, steps), Reg#(Tile)) b <- replicateM(mkConfigRegU);

   // A vacant lane takes whatever is offered, so that `start` is not on the path to the DSPs.
   (* fire_when_enabled, no_implicit_conditions *)
   rule enter;
      match {.newA, .newB} = validValue(entering.wget);
      restOfA <= choose(holdsA, restOfA >> valueOf(LimbBits), newA);
      if (!occupied) writeVReg(b, toDigits(newB));
      let goesOn = List::any(timeline.after, List::upto(0, count - 2));
      occupied <= goesOn;
      holdsA <= goesOn;
   endrule

   Vector#(3, Digit) digits = toDigits(restOfA);
   Vector#(Lines, Bit#(width)) highs = newVector;
   Low earlier = 0;
   Low heaviest = 0;
   for (Integer i = 0; i < valueOf(Lines); i = i + 1) begin
      function Tile its(Integer k) = b[2 * k + tileOf[i]];
      let digit <- mkDelay(i, digits[digitOf[i]]);
      Vector#(steps, Column) columns <- mkLine(digit, genWith(its), continues[1 + i], continues[multiplied - 1 + i]);
      Vector#(steps, Bit#(LimbBits)) spaced = map(extend, columns);
      highs[i] = fit(pack(spaced) >> valueOf(LimbBits)) << weightOf(i);
      let lowest <- mkDelay(1, columns[0]);
      heaviest = extend(lowest) << weightOf(i);
      if (i + 1 < valueOf(Lines)) earlier <- mkDelay(1, earlier + heaviest);
   end

   Reg#(Low) low <- mkKept;
   Reg#(Low) spill <- mkConfigRegU; // What the last step carries over belongs to the high part.
   Vector#(3, Copies#(width)) finished <- replicateM(mkCopies); // The line whose high columns are, or else 7.

   (* fire_when_enabled, no_implicit_conditions *)
   rule carry;
      // What a step carries over ends below the heaviest line.
      let over = low >> valueOf(LimbBits);
      low <= earlier + (heaviest | (continues[carried - 1] ? over : 0));
      spill <= timeline.after(carried + count - 1) ? over : 0;
      Bit#(3) next = '1;
      for (Integer i = 0; i < valueOf(Lines); i = i + 1)
         next = next & (timeline.after(multiplied + count - 2 + i) ? fromInteger(i) : '1);
      for (Integer level = 0; level < 3; level = level + 1) finished[level] <= next[level] == 1;
   endrule

   function Bit#(width) among(Integer first, Integer level) = first >= valueOf(Lines) ? 0
      : level == 0 ? highs[first]
      : choose(finished[level - 1], among(first + 2 ** (level - 1), level - 1), among(first, level - 1));
   // The first line's may not come before the first digits.
   Vector#(tiles, Tile) high <- mapM(mkDelay(max(2, carried + 2 - multiplied - count)), toDigits(among(0, 3)));

   // ---- The fold. Each stage has a ring of the latest constants, so a load that is cut short does no harm.

   RWire#(Bit#(bits)) loaded <- mkRWire;
   Maybe#(Bit#(bits)) incoming <- mkDelay(1, loaded.wget);
   Vector#(3, Ram#(Bit#(6), Bit#(bits))) rings <- replicateM(mkRam);
   Reg#(Bit#(6)) head <- mkConfigReg(0);
   Vector#(3, Reg#(Bit#(6))) wanted <- replicateM(mkConfigRegU);

   (* fire_when_enabled, no_implicit_conditions *)
   rule store;
      for (Integer i = 0; i < 3; i = i + 1) begin
         if (incoming matches tagged Valid .constant) rings[i].write(head, constant);
         rings[i].read(wanted[i]);
         wanted[i] <= i > 0 ? wanted[i - 1] + 1 : continues[carried - 2] ? wanted[0] + 3 : head - fromInteger(3 * count);
      end
      if (isValid(incoming)) head <= head + 1;
   endrule

   Vector#(3, Digit) t = toDigits(low);
   Vector#(tiles, Bit#(42)) sums = map(extend, high);
   for (Integer i = 0; i < 3; i = i + 1) begin
      let staggered <- mkDelay(i, t[i]);
      sums <- mkFoldStage(staggered, toDigits(rings[i].data), sums);
   end

   Copies#(TMul#(tiles, GroupBits)) totalsOn <- mkCopies;
   Vector#(tiles, Reg#(Total)) totals <- replicateM(mkConfigRegU);
   Copies#(width) settling <- mkCopies;
   Reg#(Bit#(width)) settled <- mkConfigRegU;
   Reg#(Bit#(Chunks#(width))) overflowed <- mkConfigRegU;
   Reg#(Bit#(TAdd#(Chunks#(width), 1))) ahead <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule accumulate;
      totalsOn <= continues[folded - 1];
      Vector#(tiles, Tile) spilt = toDigits(spill);
      for (Integer j = 0; j < valueOf(tiles); j = j + 1)
         totals[j] <= extend(sums[j]) + (totalsOn.at(j * valueOf(GroupBits)) ? totals[j] : 0) + extend(spilt[j]);

      // A total is wider than a tile, so the even and the odd ones make a number each.
      function Bit#(width) joined(Integer parity);
         function Bit#(LimbBits) spaced(Integer k) = extend(digitAt(readVReg(totals), 2 * k + parity));
         Vector#(TDiv#(tiles, 2), Bit#(LimbBits)) limbs = genWith(spaced);
         return fromDigits(limbs) << 24 * parity;
      endfunction
      let binary = addChunks(joined(0), joined(1));
      settled <= choose(settling, binary.sums, settled);
      overflowed <= binary.carries;
      ahead <= lookAhead(Chunked {sums: settled, carries: overflowed, passes: allOnes(settled)}, 0);
      settling <= !timeline.after(latency - 2);
   endrule

   method Action load(Residue#(bits, 23) constant) = loaded.wset(truncate(constant));
   method Bool ready = !occupied;

   method Action start(Residue#(bits, 23) x, Residue#(bits, 23) y);
      entering.wset(tuple2(x, y));
      timeline.mark;
   endmethod

   method Bool done = timeline.after(latency);
   method product = increment(settled, ahead);
endmodule

endpackage
