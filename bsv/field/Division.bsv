// A binary field unit's divider: the sliced one, the systolic one, or none.
package Division;

import BuildList :: *;
import ConfigReg :: *;
import Copies :: *;
import Divider :: *;
import FieldUnit :: *;
import SystolicDivider :: *;

export Divider :: *, SystolicDivider :: *, DividerKind(..), divisionOf, Division(..), mkDivision;

typedef union tagged {
   void Absent;
   Tuple2#(Integer, Module#(Divider#(width))) Sliced; // With the most bits that it adds in one cycle.
   Module#(Inverter#(bits, width)) Systolic;
} DividerKind#(numeric type bits, numeric type width);

// `delay` is that of the unit's way out. An inversion is announced a cycle ahead, and by then the last
// must be over.
function List#(Operation) divisionOf(DividerKind#(bits, width) kind, Integer delay);
   function List#(Operation) taking(String name, FieldOp op, Integer latency, Integer busy) =
      lst(operation(name, op, latency + delay, lst(holds("divider", 0, latency + delay + busy))));
   return case (kind) matches
      tagged Sliced {.slice, .*}: taking("div", Div, dividerLatency(valueOf(width), slice), 0);
      tagged Systolic .*: taking("invert", Invert, inverterLatency(valueOf(bits), valueOf(width)), 1);
      default: (tagged Nil);
   endcase;
endfunction

(* always_ready *)
interface Division#(numeric type bits, numeric type width);
   method Action prepare(FieldOp op);
   method Action issue(Bit#(width) a, Bit#(width) b, Bit#(bits) modulus, Bit#(width) k);
   // Two cycles before an inverse is done.
   method Bool finishing;
   method Bool done;
   method Bit#(width) result;
   method Bool idle;
endinterface

module [Module] mkSlicedDivision#(Module#(Divider#(width)) mkSliced)(Division#(bits, width))
   provisos (Add#(bits, headroom, width));
   (* hide *) Divider#(width) _divider <- mkSliced;
   Reg#(Bool) starting <- mkConfigReg(False);

   method Action prepare(FieldOp op) = starting._write(op == Div);

   method Action issue(Bit#(width) a, Bit#(width) b, Bit#(bits) modulus, Bit#(width) k);
      _divider.configure(extend(modulus), k);
      if (starting) _divider.start(a, b);
   endmethod

   method finishing = False;
   method done = _divider.done;
   method result = _divider.quotient;
   method idle = _divider.idle;
endmodule

// One that `keeps` its modulus goes on while the unit serves a job with another.
module [Module] mkSystolicDivision#(Module#(Inverter#(bits, width)) mkInverter, Bool keeps)(Division#(bits, width));
   (* hide *) Inverter#(bits, width) _inverter <- mkInverter;
   Wire#(Bool) preparing <- mkBypassWire;
   Wire#(Bit#(bits)) offered <- mkBypassWire;
   Bit#(bits) its = offered;

   if (keeps) begin
      Copies#(bits) taking <- mkCopies;
      Reg#(Bit#(bits)) modulus <- mkConfigRegU;
      its = modulus;

      (* fire_when_enabled, no_implicit_conditions *)
      rule keep;
         taking <= preparing;
         modulus <= choose(taking, offered, modulus);
      endrule
   end
   Wire#(Bit#(width)) operand <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule feed;
      _inverter.put(operand, its);
   endrule

   method Action prepare(FieldOp op);
      preparing <= op == Invert;
      _inverter.prepare(op == Invert);
   endmethod

   method Action issue(Bit#(width) a, Bit#(width) b, Bit#(bits) modulus, Bit#(width) k);
      operand <= a;
      offered <= modulus;
   endmethod

   method finishing = _inverter.finishing;
   method done = _inverter.done;
   method result = _inverter.inverse;
   method idle = _inverter.idle;
endmodule

module mkNoDivision(Division#(bits, width));
   method Action prepare(FieldOp op) = noAction;
   method Action issue(Bit#(width) a, Bit#(width) b, Bit#(bits) modulus, Bit#(width) k) = noAction;
   method finishing = False;
   method done = False;
   method result = 0;
   method idle = True;
endmodule

module [Module] mkDivision#(DividerKind#(bits, width) kind, Bool keeps)(Division#(bits, width))
   provisos (Add#(bits, headroom, width));
   (* hide *) let _chosen <- case (kind) matches
      tagged Sliced {.*, .mkSliced}: mkSlicedDivision(mkSliced);
      tagged Systolic .mkInverter: mkSystolicDivision(mkInverter, keeps);
      default: mkNoDivision;
   endcase;
   return _chosen;
endmodule

endpackage
