// The field unit of every binary multiplier: lanes, an adder and a divider.
//
// Every element is a number below K = M * 2^headroom that stands for its residue modulo M. Lanes
// that leave products unreduced get the headroom they need, and the adder works modulo K. So one
// adder serves exact and lazy lanes alike, no chain of sums can overflow, and doubling an element
// `headroom` times leaves its canonical residue in the top bits.
package BinaryUnit;

import AdderSteps :: *;
import BuildList :: *;
import ConfigReg :: *;
import Division :: *;
import FieldUnit :: *;
import HeldAdder :: *;
import LaneDescription :: *;
import Lanes :: *;
import List :: *;
import ModAdder :: *;
import Multiplier :: *;

export Division :: *, Pace(..), BinarySettings(..), binarySpec, mkBinaryUnit;

typedef union tagged {
   // An operation in every cycle, and the results meet on a bus. That suits lanes whose clock leaves time
   // for the bus, and gives them the shortest turnaround. The number is the adder's latency.
   Tuple2#(Integer, Module#(ModAdder#(width))) Wide;
   // One every other cycle, and the results leave from a register. That costs the fastest lanes a few
   // cycles of turnaround, and lets them keep their clock. True if a product needs a register before that.
   Tuple2#(Bool, Module#(HeldAdder#(width))) Narrow;
} Pace#(numeric type width);

typedef struct {
   MultiplierSpec lane;
   Traits traits;
   Integer lanes;
   Integer loadLatency;
   Pace#(TAdd#(bits, headroom)) pace;
   DividerKind#(bits, TAdd#(bits, headroom)) divider;
   Bool shared; // Among several contexts.
} BinarySettings#(numeric type bits, numeric type headroom);

// Several lanes lie far apart, so their products always get that register.
function Bool rests(BinarySettings#(bits, headroom) s) =
   s.pace matches tagged Narrow {.needed, .*} ? needed || s.lanes > 1 : False;

function Integer latenessOf(BinarySettings#(bits, headroom) s);
   Integer wanted = s.pace matches tagged Wide {.adder, .*} ? mod(adder - s.lane.latency, max(1, s.lane.busy)) : 0;
   return s.shared && s.lanes == 1 && wanted <= s.traits.holds ? wanted : 0;
endfunction

function UnitSpec binarySpec(BinarySettings#(bits, headroom) s);
   function Operation adding(String name, FieldOp op) = case (s.pace) matches
      tagged Wide {.latency, .*}: operation(name, op, latency, Nil);
      default: (op == Merge ? operation(name, op, plainLatency, lst(holds("adder", 0, 1)))
         : operation(name, op, sumLatency, lst(holds("adder", 0, sumInterval))));
   endcase;
   Integer delay = s.pace matches tagged Narrow .* ? 1 : 0;
   let multiply = operation("mul", Mul, s.lane.latency + delay + (rests(s) ? 1 : 0),
      lst(Use {resource: "lane", first: 0, count: s.lane.busy, stride: s.lane.stride}));
   multiply.copies = s.lanes;
   return UnitSpec {
      system: "binary",
      parameters: append(arithmetic(valueOf(headroom), s.lane), describeTraits(s.traits)),
      operations: concat(lst(
         lst(multiply, operation("load", Load, s.loadLatency, Nil), adding("add", Add), adding("sub", Sub),
             adding("merge", Merge)),
         divisionOf(s.divider, delay),
         s.divider matches tagged Systolic .* ? lst(adding("lift", Lift)) : Nil)),
      shift: valueOf(headroom),
      rows: 1 + max(1, length(s.traits.powers)),
      lateness: latenessOf(s)};
endfunction

// Lift is a plain sum modulo 2^width, which makes a signed inverse positive.
function Sum sumOf(FieldOp op) =
   Sum {valid: op == Add || op == Sub || op == Lift, subtract: op == Sub, plain: op == Lift};

// The adder, with the way by which all results leave.
(* always_ready *)
interface Outlet#(numeric type width);
   method Action prepare(FieldOp op);
   method Action issue(Bit#(width) a, Bit#(width) b);
   method Bool done;
   method Bit#(width) result;
endinterface

module [Module] mkBus#(Module#(ModAdder#(width)) mkAdder, Lanes#(width) lanes, Division#(bits, width) divider)
   (Outlet#(width));
   (* hide *) ModAdder#(width) _adder <- mkAdder;

   method Action prepare(FieldOp op) = _adder.prepare(op == Merge ? Sum {valid: True, subtract: False, plain: True} : sumOf(op));
   method Action issue(Bit#(width) a, Bit#(width) b) = _adder.put(a, b, lanes.k);
   method Bool done = _adder.done || lanes.done || divider.done;
   method result = _adder.sum | lanes.product | onlyIf(divider.done, divider.result);
endmodule

// `product` need be right only while the lanes are done.
module [Module] mkHeldOutlet#(
   Module#(HeldAdder#(width)) mkAdder, Bool resting, Bit#(width) product, Lanes#(width) lanes,
   Division#(bits, width) divider, Bool divides
)(Outlet#(width));
   (* hide *) HeldAdder#(width) _adder <- mkAdder;

   Bool multiplied = lanes.done;
   let offered = product;
   if (resting) begin
      Reg#(Bool) met <- mkConfigReg(False);
      Reg#(Bit#(width)) meeting <- mkConfigRegU;
      multiplied = met;
      offered = meeting;

      (* fire_when_enabled, no_implicit_conditions *)
      rule meet;
         met <= lanes.done;
         meeting <= product;
      endrule
   end

   (* fire_when_enabled, no_implicit_conditions *)
   rule collect;
      _adder.offer(multiplied || divider.done, offered, divider.finishing, divides ? divider.result : offered);
   endrule

   method Action prepare(FieldOp op) = _adder.prepare(sumOf(op), op == Merge);
   method Action issue(Bit#(width) a, Bit#(width) b) = _adder.put(a, b, lanes.k);
   method done = _adder.done;
   method result = _adder.result;
endmodule

module [Module] mkBinaryUnit#(BinarySettings#(bits, headroom) s, List#(Multiplier#(bits, headroom)) multipliers)
   (FieldUnit#(Residue#(bits, headroom)));
   let group <- mkLanes(multipliers, s.lane.latency, latenessOf(s));
   Division#(bits, TAdd#(bits, headroom)) divider <- mkDivision(s.divider, s.shared);
   let adder <- case (s.pace) matches
      tagged Wide {.*, .mkAdder}: mkBus(mkAdder, group, divider);
      tagged Narrow {.*, .mkAdder}: mkHeldOutlet(mkAdder, rests(s), s.lanes > 1 ? group.product : multipliers[0].product,
         group, divider, s.divider matches tagged Absent ? False : True);
   endcase;

   method Action prepare(FieldOp op, Lane lane);
      group.prepare(op, lane);
      adder.prepare(op);
      divider.prepare(op);
   endmethod

   method Action issue(Residue#(bits, headroom) a, Residue#(bits, headroom) b);
      group.issue(a, b);
      adder.issue(a, b);
      divider.issue(a, b, truncateLSB(group.k), group.k);
   endmethod

   method done = adder.done;
   method result = adder.result;
   method Bool settled = group.ready && divider.idle;
endmodule

endpackage
