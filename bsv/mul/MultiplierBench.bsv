// Holds any lane to the contract in Multiplier.bsv: value, bound, exact latency and `ready`.
//
// For each modulus in turn it starts products as densely as the spec allows: every pair of extreme
// operands, then random ones with idle cycles between some, then every pair if the modulus is small.
// A lane of up to 5 bits gets every odd modulus.
package MultiplierBench;

import BuildList :: *;
import ConfigReg :: *;
import Digits :: *;
import FIFOF :: *;
import List :: *;
import Multiplier :: *;
import Testbench :: *;

export Reduction, tabled, mkMultiplierBench, mkBenchWith;

Integer corners = 5;
Integer randoms = 12;

function List#(Integer) moduli(Integer bits);
   function Integer oddOf(Integer i) = 2 * i + 1;
   // Its Montgomery constant is not 1, as that of 2^bits - 1 is.
   function Integer irregular(Integer size) = 2 ** (size - 1) + 8 * mod(7 ** size, 2 ** (size - 4)) + 3;
   return bits <= 5
      ? map(oddOf, upto(1, 2 ** (bits - 1) - 1))
      : lst(irregular(bits), 3, 2 ** bits - 1, 5, 2 ** (bits - 1) + 1, irregular(div(bits, 2) + 2));
endfunction

// For a modulus: what `load` takes, and how far a product may exceed a * b / R.
typedef Tuple2#(List#(Integer), Integer) Reduction;

function Reduction scaledModulus(MultiplierSpec spec, Integer m);
   Integer scale = 2 ** spec.scaleBits;
   // Newton's iteration doubles the number of right bits.
   Integer inverse = 1;
   for (Integer right = 1; right < spec.scaleBits; right = 2 * right)
      inverse = mod(inverse * (2 - m * inverse), scale);
   Integer scaled = spec.scaleBits == 0 ? m : m * (scale - inverse);
   return tuple2(lst(div(scaled + 2 ** spec.constantShift - 1, 2 ** spec.constantShift)), scaled);
endfunction

// For a lane that loads a table of powers of two.
function Reduction tabled(MultiplierSpec spec, Traits traits, Integer m);
   function Integer entry(Integer power) = mod(div(m + 1, 2) ** (spec.radixBits - power), m);
   return tuple2(map(entry, traits.powers), traits.excess * m);
endfunction

typedef enum {Loading, Settling, Starting, Draining, Finished} Phase deriving (Bits, Eq);

// A lane that `fills` a table is not ready from its first constant on. Any other stays ready.
module mkBenchWith#(
   function Reduction reduction(Integer m), Bool fills, String name, MultiplierSpec spec,
   Multiplier#(bits, headroom) lane
)(Check)
   provisos (
      Alias#(residue, Residue#(bits, headroom)),
      // Holds a product times the radix.
      Alias#(wide, Bit#(TAdd#(TMul#(2, TAdd#(bits, headroom)), 288)))
   );

   let all = moduli(valueOf(bits));
   Bool tiny = valueOf(bits) <= 5;

   Reg#(Phase) phase <- mkConfigReg(Loading);
   Reg#(UInt#(8)) round <- mkConfigReg(0);
   Reg#(Bit#(32)) item <- mkConfigReg(0);
   Reg#(Bit#(32)) now <- mkConfigReg(0);
   // Bit i rules out a start i cycles from now.
   Reg#(Bit#(TAdd#(bits, 128))) reserved <- mkConfigReg(0);
   PulseWire started <- mkPulseWire;
   FIFOF#(Tuple3#(Bit#(32), residue, residue)) inFlight <- mkUGSizedFIFOF(8);

   function residue ofRound(List#(Integer) values) = select(map(fromInteger, values), round);
   residue m = ofRound(all);
   residue k = m << valueOf(headroom);
   residue anyB = '1;

   Integer reservation = 0;
   for (Integer i = 0; i < spec.busy; i = i + 1) reservation = reservation + 2 ** (i * spec.stride);

   (* fire_when_enabled, no_implicit_conditions *)
   rule tick;
      now <= now + 1;
      reserved <= (started ? reserved | fromInteger(reservation) : reserved) >> 1;
   endrule

   rule load (phase == Loading);
      let rows = map(ofRound, transpose(map(tpl_1, map(reduction, all))));
      Bool last = item == fromInteger(length(rows) - 1);
      lane.load(select(rows, item));
      item <= last ? 0 : item + 1;
      if (last) phase <= Settling;
   endrule

   // The first product starts in the very cycle that `ready` returns.
   Bool free = phase == Settling ? lane.ready : phase == Starting && reserved[0] == 0;
   Bit#(32) firstRandom = fromInteger(corners * corners);
   Bit#(32) firstPair = firstRandom + fromInteger(randoms);
   Bool dawdling = item >= firstRandom && item < firstPair && item[0] == 1 && now % 7 != 0;

   rule start (free && !dawdling);
      Bit#(32) pairRows = tiny || m <= 5 ? fit(m) : 0;
      Bit#(32) pairColumns = tiny ? fromInteger(2 ** min(5, valueOf(bits))) : pairRows;
      residue a = 0;
      residue b = 0;
      if (item < firstRandom) begin
         a = select(lst(k - 1, 0, 1, m - 1, k >> 1), item % fromInteger(corners));
         b = select(lst(k - 1, 0, 1, m - 1, anyB), item / fromInteger(corners));
      end
      else if (item < firstPair) begin
         a = noise(2 * now) % k;
         b = item[1] == 1 ? noise(2 * now + 1) % k : noise(2 * now + 1);
      end
      else begin
         a = fit((item - firstPair) % fit(m | 1));
         b = fit((item - firstPair) / fit(m | 1));
      end
      lane.start(a, b);
      started.send;
      inFlight.enq(tuple3(now + fromInteger(spec.latency), a, b));
      item <= item + 1;
      phase <= item + 1 == firstPair + pairRows * pairColumns ? Draining : Starting;
   endrule

   rule nextModulus (phase == Draining && !inFlight.notEmpty);
      Bool last = round == fromInteger(length(all) - 1);
      if (!last) round <= round + 1;
      item <= 0;
      phase <= last ? Finished : Loading;
   endrule

   match {.due, .a, .b} = inFlight.first;
   Bool expected = inFlight.notEmpty && due == now;

   (* fire_when_enabled, no_implicit_conditions *)
   rule checkTiming;
      if (lane.done != expected) fail($format("%s: done is %b in cycle %0d", name, lane.done, now));
      else if (phase != Settling && lane.ready != (reserved[0] == 0 && !(fills && phase == Loading && item != 0)))
         fail($format("%s: ready is %b in cycle %0d", name, lane.ready, now));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule checkProduct (expected);
      inFlight.deq;
      wide exact = fit(a) * fit(b);
      wide raised = fit(lane.product) << spec.radixBits;
      wide slack = fit(ofRound(map(tpl_2, map(reduction, all)))) << spec.radixBits;
      if (raised % fit(m) != exact % fit(m) || lane.product >= k || raised >= exact + slack)
         fail($format("%s: %h * %h mod %h gave %h", name, a, b, m, lane.product));
   endrule

   method finished = phase == Finished;
endmodule

module mkMultiplierBench#(String name, MultiplierSpec spec, Multiplier#(bits, headroom) lane)(Check);
   (* hide *) let _bench <- mkBenchWith(scaledModulus(spec), False, name, spec, lane);
   return _bench;
endmodule

endpackage
