// Which classes of operation may start in each cycle, by the rules that the compiler follows for one job.
//
// Two operations clash if they issue or store too close together, or need one resource at once. Latencies
// are fixed, so whether they clash depends only on their classes and on the cycles between them.
package Scoreboard;

import BuildList :: *;
import ConfigReg :: *;
import Delay :: *;
import FieldUnit :: *;
import List :: *;
import Prefetch :: *;
import Runner :: *;

export Timing(..), timingOf, Scoreboard(..), mkScoreboard;

// The unit, as a program sees it.
typedef struct {
   Integer gap;      // The cycles between two issues, and between two stores.
   Integer lateness; // While many jobs share the unit, a product waits this long for the result bus.
   Operation divide;
   Operation multiply;
   Operation sum;
   Operation merge;
} Timing;

function Timing timingOf(UnitSpec unit, Integer readPorts);
   function Operation seen(List#(FieldOp) ops);
      function Bool wanted(Operation each) = elem(each.op, ops);
      let found = fromMaybe(error("several contexts need a binary unit with a divider"), find(wanted, unit.operations));
      found.latency = found.latency + 2 - readPorts;
      return found;
   endfunction
   return Timing {
      gap: 3 - readPorts, lateness: unit.lateness, divide: seen(lst(Div, Invert)), multiply: seen(lst(Mul)),
      sum: seen(lst(Add)), merge: seen(lst(Merge))};
endfunction

(* always_ready *)
interface Scoreboard;
   // Nothing but an idle word starts in the cycle after `closed`.
   (* always_enabled *)
   method Action note(Classes granted, Bool crowded, Bool closed);
   method Classes open;
   method Bool late;
   method Bool dividing;
endinterface

// The distances from one operation to a later one at which they clash, lanes and the divider apart.
function List#(Integer) clashes(Integer gap, Maybe#(Operation) first, Maybe#(Operation) second);
   function Integer adder(Operation o) = !isNull(o.uses) && head(o.uses).resource == "adder" ? head(o.uses).count : 0;
   let distances = upto(1, gap - 1);
   if (first matches tagged Valid .a &&& second matches tagged Valid .b) begin
      let apart = a.latency - b.latency;
      distances = append(distances, upto(max(1, apart - gap + 1), apart + gap - 1));
      if (adder(b) > 0) distances = append(distances, upto(1, adder(a) - 1));
   end
   return distances;
endfunction

// Whether a lane is free in the next cycle. They are used in turn.
module mkLaneWatch#(Operation multiply, Bool starts)(Bool);
   let held = head(multiply.uses);
   Bool free = ?;
   if (multiply.copies == 1 && (held.stride > 1 || held.count <= 4)) begin
      List#(Bool) ago <- mkHistory(held.count * held.stride, starts);
      function Bool occupies(Integer turn) = ago[turn * held.stride - 1];
      free = !any(occupies, upto(1, held.count - 1));
   end
   else begin
      if (held.stride > 1 || held.count < 3) errorM("several contexts cannot share these lanes");
      // The cycles for which each lane's last product still holds it, from the oldest to the newest.
      List#(Reg#(UInt#(10))) left <- replicateM(multiply.copies, mkConfigReg(0));
      Reg#(Bool) started <- mkConfigReg(False);
      Integer limit = 2 ** log2(held.count);
      function UInt#(10) lowered(UInt#(10) x) = x == 0 ? 0 : (x - 1) & fromInteger(limit - 1);
      let shifted = append(tail(map(readReg, left)), lst(fromInteger(held.count - 2)));
      let now = started ? shifted : map(readReg, left);

      (* fire_when_enabled, no_implicit_conditions *)
      rule age;
         started <= starts;
         joinActions(zipWith(writeReg, left, map(lowered, now)));
      endrule

      free = starts ? multiply.copies > 1 && now[min(1, multiply.copies - 1)] == 0 : now[0] == 0;
   end
   return free;
endmodule

module mkScoreboard#(Timing timing)(Scoreboard);
   Reg#(Classes) opened <- mkConfigReg(0);
   Reg#(Bool) tardy <- mkConfigReg(False);
   Wire#(Classes) starting <- mkBypassWire;
   Wire#(Bool) crowding <- mkBypassWire;
   Wire#(Bool) closing <- mkBypassWire;

   function Bool starts(Class c) = (starting & only(c)) != 0;
   let lateProduct = timing.multiply;
   lateProduct.latency = lateProduct.latency + timing.lateness;
   Integer quotient = timing.divide.latency;
   if (quotient < lateProduct.latency + 4 || quotient > 4000) errorM("several contexts cannot share this divider");

   // Element d of each says that one started d cycles ago.
   Integer span = lateProduct.latency + timing.gap;
   List#(Bool) products <- mkHistory(span, starts(Multiplying) && !tardy);
   List#(Bool) lateProducts <- mkHistory(span, starts(Multiplying) && tardy);
   List#(Bool) sums <- mkHistory(8, starts(Summing));
   List#(Bool) merges <- mkHistory(8, starts(Merging));
   List#(Bool) looks <- mkHistory(2, starts(Looking));
   Stopwatch divider <- mkStopwatch(head(timing.divide.uses).count - 1, starts(Dividing));
   Bool laneFree <- mkLaneWatch(timing.multiply, starts(Multiplying));

   function Bool fits(Maybe#(Operation) next);
      function Bool meets(function Bool ago(Integer d), Maybe#(Operation) earlier) =
         any(compose(ago, \+ (-1)), clashes(timing.gap, earlier, next));
      function Bool recalled(List#(Bool) history, Integer d) = history[d];
      return !(meets(recalled(products), tagged Valid timing.multiply)
         || meets(recalled(lateProducts), tagged Valid lateProduct) || meets(recalled(sums), tagged Valid timing.sum)
         || meets(recalled(merges), tagged Valid timing.merge) || meets(recalled(looks), tagged Invalid)
         || meets(divider.after, tagged Valid timing.divide));
   endfunction

   (* fire_when_enabled, no_implicit_conditions *)
   rule decide;
      let delays = crowding && timing.lateness > 0;
      let dividerFree = !starts(Dividing) && !divider.running;
      let product = delays ? fits(tagged Valid lateProduct) : fits(tagged Valid timing.multiply);
      opened <= only(Idling) | onlyIf(!closing,
         onlyIf(dividerFree && fits(tagged Valid timing.divide), only(Dividing))
         | onlyIf(laneFree && product, only(Multiplying))
         | onlyIf(fits(tagged Valid timing.sum), only(Summing))
         | onlyIf(fits(tagged Valid timing.merge), only(Merging))
         | onlyIf(fits(tagged Invalid), only(Looking)));
      tardy <= delays;
   endrule

   method Action note(Classes granted, Bool crowded, Bool closed);
      starting <= granted;
      crowding <= crowded;
      closing <= closed;
   endmethod

   method open = opened;
   method late = tardy;
   method dividing = divider.running;
endmodule

endpackage
