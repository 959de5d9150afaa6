// The field unit of every binary multiplier: its lanes, a modular adder and perhaps a divider.
//
// Every element is a number below K = M * 2^headroom that stands for its residue modulo M. Lanes
// that leave products unreduced get the headroom they need, and the adder works modulo K. So one
// adder serves exact and lazy lanes alike, no chain of sums can overflow, and doubling an element
// `headroom` times leaves its canonical residue in the top bits.
package BinaryUnit;

import BuildList :: *;
import ConfigReg :: *;
import Divider :: *;
import FieldUnit :: *;
import Json :: *;
import LaneDescription :: *;
import List :: *;
import ModAdder :: *;
import Multiplier :: *;

export mkBinaryUnit, describeBinaryUnit;

function List#(Member) describeBinaryUnit(
   Integer headroom, MultiplierSpec spec, Integer lanes, Integer adderLatency, Maybe#(Integer) dividerLatency
);
   function Use holds(String resource, Integer count, Integer stride) =
      Use {resource: resource, first: 0, count: count, stride: stride};
   let ops = lst(
      describeOp("add", Add, adderLatency, 1, Nil),
      describeOp("sub", Sub, adderLatency, 1, Nil),
      describeOp("mul", Mul, spec.latency, lanes, lst(holds("lane", spec.busy, spec.stride))));
   if (dividerLatency matches tagged Valid .latency)
      ops = cons(describeOp("div", Div, latency, 1, lst(holds("divider", latency, 1))), ops);
   return describeUnit("binary", arithmetic(headroom, spec), ops);
endfunction

// Table 0 is K, and table 1 the lanes' constant.
module mkBinaryUnit#(
   List#(Multiplier#(bits, headroom)) lanes,
   ModAdder#(TAdd#(bits, headroom)) adder,
   Maybe#(Divider#(TAdd#(bits, headroom))) maybeDivider
)(FieldUnit#(Residue#(bits, headroom)));
   Reg#(Residue#(bits, headroom)) k <- mkConfigRegU;
   Reg#(Bool) dividing <- mkConfigReg(False);
   Wire#(FieldOp) op <- mkBypassWire;
   Wire#(Lane) lane <- mkBypassWire;
   Wire#(Residue#(bits, headroom)) a <- mkBypassWire;
   Wire#(Residue#(bits, headroom)) b <- mkBypassWire;
   RWire#(Residue#(bits, headroom)) constant <- mkRWire;

   function Tuple2#(Bool, Residue#(bits, headroom)) finished(Multiplier#(bits, headroom) l) =
      tuple2(l.done, onlyIf(l.done, l.product));
   let sources = cons(tuple2(adder.done, adder.sum), map(finished, lanes));

   (* fire_when_enabled, no_implicit_conditions *)
   rule add;
      adder.put(op == Add || op == Sub, op == Sub, a, b, k);
   endrule

   for (Integer i = 0; i < length(lanes); i = i + 1) begin
      (* fire_when_enabled, no_implicit_conditions *)
      rule multiply (op == Mul && lane == fromInteger(i) && !isValid(constant.wget));
         lanes[i].start(a, b);
      endrule

      (* fire_when_enabled, no_implicit_conditions *)
      rule loadLane (constant.wget matches tagged Valid .value);
         lanes[i].load(value);
      endrule
   end

   if (maybeDivider matches tagged Valid .divider) begin
      sources = cons(tuple2(divider.done, onlyIf(divider.done, divider.quotient)), sources);

      (* fire_when_enabled, no_implicit_conditions *)
      rule configure;
         divider.configure(k >> valueOf(headroom), k);
      endrule

      (* fire_when_enabled, no_implicit_conditions *)
      rule divide (op == Div);
         divider.start(a, b);
      endrule

      (* fire_when_enabled, no_implicit_conditions *)
      rule track;
         dividing <= op == Div || (dividing && !divider.done);
      endrule
   end

   method Action issue(FieldOp o, Lane l, Residue#(bits, headroom) x, Residue#(bits, headroom) y);
      op <= o;
      lane <= l;
      a <= x;
      b <= y;
   endmethod

   method Bool done = any(tpl_1, sources);
   method result = fold(\| , map(tpl_2, sources));

   method Action load(TableIndex index, Residue#(bits, headroom) value);
      if (index[0] == 0) k <= value;
      else constant.wset(value);
   endmethod

   method Bool settled;
      function Bool ready(Multiplier#(bits, headroom) l) = l.ready;
      return all(ready, lanes) && !dividing;
   endmethod
endmodule

endpackage
