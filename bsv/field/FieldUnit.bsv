// The one interface that a number system implements, generic in its element type.
//
// Every operation has a fixed latency and holds fixed resources, which the unit declares. The
// compiler places each one on a cycle, so a unit has no queue, no tag and no back-pressure, and at
// most one result leaves it in any cycle.
//
// The engine builds two more operations on any unit. A selection chooses a register and adds zero
// to it. Match compares bit patterns, so a unit must offer a way to bring any multiple of the
// modulus to one of two patterns: zero, or a constant.
package FieldUnit;

import BuildList :: *;
import Json :: *;
import List :: *;

export FieldOp(..), Lane, TableIndex, FieldUnit(..), Use(..), describeOp, describeUnit, onlyIf;

typedef enum {
   Nop,
   Add,
   Sub,
   Mul,
   Div,
   Match,   // Runs in the engine: flag = (a is 0, or a is b).
   Product, // The rest are for a system that multiplies and reduces in separate steps,
   Reduce,
   Enter,   // and whose elements are not binary numbers.
   Leave
} FieldOp deriving (Bits, Eq, FShow);

typedef Bit#(4) Lane;
typedef Bit#(8) TableIndex;

(* always_ready *)
interface FieldUnit#(type element);
   // Called in every cycle, with Nop if there is nothing to start.
   method Action issue(FieldOp op, Lane lane, element a, element b);
   // True in the cycle of an issue plus its operation's latency, which may be 0.
   method Bool done;
   // The result while `done` holds, and all zeros otherwise.
   method element result;
   // Sets one of the constants that depend on the modulus.
   method Action load(TableIndex index, element value);
   // False while a table is being filled or a long operation is under way.
   method Bool settled;
endinterface

// An operation issued in cycle t holds `resource` in cycles t + first + i * stride, i < count.
typedef struct {
   String resource;
   Integer first;
   Integer count;
   Integer stride;
} Use;

// An operation runs on any of `copies` lanes, each with its own copy of the resources.
function Member describeOp(String name, FieldOp op, Integer latency, Integer copies, List#(Use) uses);
   function String show(Use u) =
      array(cons("\"" + u.resource + "\"", map(integerToString, lst(u.first, u.count, u.stride))));
   return raw(name, object(lst(
      raw("code", bitToString(pack(op))),
      number("latency", latency),
      number("copies", copies),
      raw("uses", array(map(show, uses))))));
endfunction

// `system` names the host's model of the arithmetic, and `parameters` are that model's.
function List#(Member) describeUnit(String system, List#(Member) parameters, List#(Member) ops) =
   lst(text("system", system), raw("parameters", object(parameters)), raw("ops", object(ops)));

// One term of a bus that ORs its sources.
function Bit#(n) onlyIf(Bool chosen, Bit#(n) value) = chosen ? value : 0;

endpackage
