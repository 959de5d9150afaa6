// Our own lane for few DSPs: Stream.bsv's A * B, and tables in block RAM where that multiplies by constants.
//
// Each step gives two low digits t_k of 24 bits. Four look-ups of six bits each find t_k * C_k, in four copies
// of a table of C_k's multiples. The step is part of the address, so a table holds 64 multiples for each step.
// A new modulus therefore costs 128 cycles for each step.
//
// A digit is below 2^24, so the product is less than A * B / R + 2^24 * M for each digit.
package Lookup;

import ConfigReg :: *;
import Vector :: *;

import Copies :: *;
import Delay :: *;
import Digits :: *;
import Multiples :: *;
import Multiplier :: *;
import Stream :: *;
import Timeline :: *;
import WideAdder :: *;

export mkLookup, lookupSpec, lookupTraits, lookupLoad;

typedef TAdd#(bits, 29) Width#(numeric type bits);
typedef TMax#(Lines, TDiv#(TAdd#(Width#(bits), 2), LimbBits)) Steps#(numeric type bits);
// It holds the sum for up to 15 steps.
typedef Bit#(31) Total;

function Integer stepsOf(Integer bits) = max(valueOf(Lines), digitCount(bits + 31, valueOf(LimbBits)));
// The cycles after a start in which the high columns are summed. The first look-ups' sum is to come with them.
function Integer gathered(Integer steps) = multiplied + steps + valueOf(Lines);

function MultiplierSpec lookupSpec(Integer bits);
   Integer steps = stepsOf(bits);
   return MultiplierSpec {
      latency: gathered(steps) + steps + 2,
      busy: steps,
      stride: 1,
      radixBits: steps * valueOf(LimbBits),
      scaleBits: 0,
      constantShift: 0
   };
endfunction

function Traits lookupTraits(Integer bits);
   Integer digits = 2 * stepsOf(bits);
   return Traits {powers: List::map(\* (24), List::upto(0, digits - 1)), excess: digits * 2 ** 24, holds: 0};
endfunction

function Integer lookupLoad(Integer bits) = fillCycles(bits, 2 * stepsOf(bits));

// The sums of neighbouring rows, tile by tile, a cycle later.
module mkHalving#(Vector#(TMul#(2, n), Vector#(tiles, Bit#(w))) rows)(Vector#(n, Vector#(tiles, Bit#(TAdd#(w, 1)))));
   function Bit#(TAdd#(w, 1)) sum(Bit#(w) x, Bit#(w) y) = {1'b0, x} + {1'b0, y};
   function Vector#(tiles, Bit#(TAdd#(w, 1))) pair(Integer i) = zipWith(sum, rows[2 * i], rows[2 * i + 1]);
   let sums <- mapM(mkDelay(1), genWith(pair));
   return sums;
endmodule

module mkLookup(Multiplier#(bits, 29))
   provisos (NumAlias#(width, Width#(bits)), NumAlias#(steps, Steps#(bits)), NumAlias#(tiles, TDiv#(width, 24)));

   Integer count = valueOf(steps);
   if (count > 15) errorM("mkLookup: at this width a total could overflow");
   Integer latency = lookupSpec(valueOf(bits)).latency;

   Timeline#(TAdd#(TMul#(2, steps), 11)) timeline <- mkTimeline;
   // Element d holds in each step but the first, of work that begins d cycles after a start.
   Reg#(Bool) occupied <- mkConfigReg(False);
   List#(Bool) continues <- mkHistory(gathered(count), occupied);

   // ---- A * B

   RWire#(Tuple2#(Bit#(width), Bit#(width))) entering <- mkRWire;
   match {.newA, .newB} = validValue(entering.wget);
   Copies#(width) holdsA <- mkCopies;
   Reg#(Bit#(width)) restOfA <- mkConfigRegU;
   Reg#(Vector#(TMul#(2, steps), Tile)) b <- mkConfigRegU;

   Vector#(Lines, Bit#(width)) highs = newVector;
   Low earlier = 0;
   Low heaviest = 0;
   for (Integer i = 0; i < valueOf(Lines); i = i + 1) begin
      function Tile its(Integer k) = b[2 * k + tileOf[i]];
      Digit digit <- mkDelay(i, fit(restOfA >> 16 * digitOf[i]));
      Vector#(steps, Column) columns <- mkLine(digit, genWith(its), continues[1 + i], continues[multiplied - 1 + i]);
      Vector#(steps, Bit#(LimbBits)) spaced = map(extend, columns);
      highs[i] = fit(pack(spaced) >> valueOf(LimbBits)) << weightOf(i);
      let lowest <- mkDelay(1, columns[0]);
      heaviest = extend(lowest) << weightOf(i);
      if (i + 1 < valueOf(Lines)) earlier <- mkDelay(1, earlier + heaviest);
   end

   Reg#(Low) low <- mkKept;
   let over = low >> valueOf(LimbBits);
   Low spill <- mkDelay(1, timeline.after(carried + count - 1) ? over : 0);
   // One line's high columns are finished in each of six cycles. These say which.
   Vector#(3, Copies#(width)) finished <- replicateM(mkCopies);

   (* fire_when_enabled, no_implicit_conditions *)
   rule multiply;
      let goesOn = List::any(timeline.after, List::upto(0, count - 2));
      occupied <= goesOn;
      holdsA <= goesOn;
      restOfA <= choose(holdsA, restOfA >> valueOf(LimbBits), newA);
      if (!occupied) b <= toDigits(newB);
      low <= earlier + (heaviest | (continues[carried - 1] ? over : 0));

      function Bit#(3) finishing(Integer i) = timeline.after(multiplied + count - 2 + i) ? fromInteger(i) : '1;
      let line = fold(\& , Vector#(Lines, Bit#(3))'(genWith(finishing)));
      for (Integer level = 0; level < 3; level = level + 1) finished[level] <= line[level] == 1;
   endrule

   function Bit#(width) pick(Integer i) = choose(finished[0], highs[i + 1], highs[i]);
   Vector#(tiles, Tile) high <- mkDelay(1, toDigits(
      choose(finished[2], choose(finished[1], 0, pick(4)), choose(finished[1], pick(2), pick(0)))));

   // ---- The fold

   Multiples#(bits, steps) multiples <- mkMultiples;
   // An address takes a cycle, the table one, and the tree three.
   Integer asked = gathered(count) - 5;
   Vector#(8, Bit#(6)) parts <- mkDelay(asked - carried, toDigits(low));
   Reg#(Step#(steps)) step <- mkConfigRegU;

   function Vector#(tiles, Tile) row(Integer i) = toDigits(Bit#(width)'(fit(multiples.found[i])) << 6 * mod(i, 4));
   Vector#(4, Vector#(tiles, Bit#(25))) fours <- mkHalving(genWith(row));
   Vector#(2, Vector#(tiles, Bit#(26))) twos <- mkHalving(fours);
   Vector#(1, Vector#(tiles, Bit#(27))) folded <- mkHalving(twos);

   Copies#(TMul#(tiles, GroupBits)) highsOn <- mkCopies;
   Copies#(TMul#(tiles, GroupBits)) totalsOn <- mkCopies;
   Vector#(tiles, Reg#(Bit#(27))) highTotals <- replicateM(mkConfigRegU);
   Vector#(tiles, Reg#(Total)) totals <- replicateM(mkConfigRegU);

   (* fire_when_enabled, no_implicit_conditions *)
   rule accumulate;
      step <= continues[asked - 1] ? step + 1 : 0;
      multiples.ask(step, parts);
      highsOn <= !timeline.after(multiplied + count - 1);
      totalsOn <= continues[gathered(count) - 1];
      Vector#(tiles, Tile) spilt = toDigits(spill);
      for (Integer j = 0; j < valueOf(tiles); j = j + 1) begin
         Integer group = j * valueOf(GroupBits);
         highTotals[j] <= extend(high[j]) + (highsOn.at(group) ? highTotals[j] : 0);
         totals[j] <= extend(folded[0][j]) + (totalsOn.at(group) ? totals[j] : extend(highTotals[j])) + extend(spilt[j]);
      end
   endrule

   function Bit#(width) joined(Integer shift);
      function Tile part(Reg#(Total) total) = truncate(total >> shift);
      return fromDigits(map(part, totals)) << shift;
   endfunction
   let binary <- mkDelay(1, addChunks(joined(0), joined(24)));
   let settled <- mkDelay(1, binary.sums);
   let ahead <- mkDelay(1, lookAhead(Chunked {sums: binary.sums, carries: binary.carries, passes: allOnes(binary.sums)}, 0));

   method Action load(Residue#(bits, 29) constant) = multiples.load(truncate(constant));
   method Bool ready = !occupied && multiples.filled;

   method Action start(Residue#(bits, 29) x, Residue#(bits, 29) y);
      entering.wset(tuple2(x, y));
      timeline.mark;
   endmethod

   method Bool done = timeline.after(latency);
   method product = increment(settled, ahead);
endmodule

endpackage
