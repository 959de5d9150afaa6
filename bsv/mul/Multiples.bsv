// The tables of Lookup.bsv: for each step, the first 64 multiples of two constants, four copies of each.
//
// One adder fills them all, from a ring of the latest constants. Each load starts that again, so one that is cut
// short does no harm. The adder is cut into slices as wide as a block RAM, each a cycle behind the one below.
package Multiples;

import Arithmetic :: *;
import ConfigReg :: *;
import Copies :: *;
import Delay :: *;
import Digits :: *;
import LutRam :: *;
import Ram :: *;
import Vector :: *;

export Step, Multiples(..), mkMultiples, fillCycles;

typedef Bit#(TLog#(steps)) Step#(numeric type steps);
typedef 66 SliceBits;
typedef Bit#(SliceBits) Slice;

// From the last load until every entry is there.
function Integer fillCycles(Integer bits, Integer constants) = 64 * constants + digitCount(bits + 6, valueOf(SliceBits)) + 4;

(* always_ready *)
interface Multiples#(numeric type bits, numeric type steps);
   method Action load(Bit#(bits) constant);
   method Bool filled;
   // Call it in every cycle. The first four factors are for the step's first constant, and the others for its second.
   method Action ask(Step#(steps) step, Vector#(8, Bit#(6)) factors);
   // Two cycles later.
   method Vector#(8, Bit#(TAdd#(bits, 6))) found;
endinterface

// Which multiple is being made.
typedef struct {
   Step#(steps) step;
   Bit#(1) second;
   Bit#(6) factor;
} Entry#(numeric type steps) deriving (Bits);

module mkMultiples(Multiples#(bits, steps)) provisos (NumAlias#(slices, TDiv#(TAdd#(bits, 6), SliceBits)));
   Integer constants = 2 * valueOf(steps);
   RWire#(Bit#(bits)) loaded <- mkRWire;
   Maybe#(Bit#(bits)) incoming <- mkDelay(1, loaded.wget);
   Reg#(Bit#(5)) head <- mkConfigReg(0);
   Reg#(Entry#(steps)) entry <- mkConfigRegU;
   Reg#(Bool) filling <- mkConfigReg(False);
   Reg#(Bit#(TAdd#(slices, 3))) draining <- mkConfigReg(0);
   Wire#(Vector#(8, Tuple2#(Step#(steps), Bit#(6)))) asked <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule count;
      if (isValid(incoming)) head <= head + 1;
      entry <= unpack(isValid(incoming) || !filling ? 0 : pack(entry) + 1);
      filling <= isValid(incoming) || (filling && pack(entry) != fromInteger(64 * constants - 1));
      draining <= isValid(loaded.wget) || filling ? '1 : draining >> 1;
   endrule

   // Element d of each is for slice d - 1 to read its constant, for d - 2 to add, and for d - 3 to write.
   let entries <- mkHistory(valueOf(slices) + 2, entry);
   let live <- mkHistory(valueOf(slices) + 2, filling);
   let rows <- mkHistory(valueOf(slices), head + fit(pack(entry) >> 6) - fromInteger(constants));
   let restarts <- mkHistory(valueOf(slices) + 1, entry.factor == 0);

   Vector#(slices, Slice) offered = toDigits(validValue(incoming));
   Vector#(8, Vector#(slices, Slice)) data = replicate(newVector);
   Bit#(1) carry = 0;
   for (Integer s = 0; s < valueOf(slices); s = s + 1) begin
      LutRam#(Bit#(5), Slice) ring <- mkLutRam;
      Slice constant <- mkDelay(1, ring.read(rows[s + 1]));
      Reg#(Bit#(TAdd#(SliceBits, 1))) multiple <- mkConfigRegU;
      Vector#(8, Ram#(Tuple2#(Step#(steps), Bit#(6)), Slice)) tables <- replicateM(mkRam);
      Vector#(8, Reg#(Tuple2#(Step#(steps), Bit#(6)))) wanted <- replicateM(mkKept);

      (* fire_when_enabled, no_implicit_conditions *)
      rule serve;
         if (isValid(incoming)) ring.write(head, offered[s]);
         multiple <= restarts[s + 2] ? 0 : addCarry({1'b0, Slice'(truncate(multiple))}, {1'b0, constant}, carry);
         let made = entries[s + 3];
         for (Integer i = 0; i < 8; i = i + 1) begin
            if (live[s + 3] && made.second == fromInteger(div(i, 4)))
               tables[i].write(tuple2(made.step, made.factor), truncate(multiple));
            wanted[i] <= asked[i];
            tables[i].read(wanted[i]);
         end
      endrule

      carry = msb(multiple);
      for (Integer i = 0; i < 8; i = i + 1) data[i][s] = tables[i].data;
   end

   method load = loaded.wset;
   method Bool filled = lsb(draining) == 0;
   method Action ask(Step#(steps) step, Vector#(8, Bit#(6)) factors) = asked._write(map(tuple2(step), factors));
   method found = map(fromDigits, data);
endmodule

endpackage
