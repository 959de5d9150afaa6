// The one interface that a number system implements, generic in its element type.
//
// Every operation has a fixed latency and holds fixed resources, which the unit declares. The
// compiler places each one on a cycle, so a unit has no queue, no tag and no back-pressure, and at
// most one result leaves it in any cycle.
//
// The engine builds more operations on any unit. A selection clears one of two operands, and
// merges them. Match compares bit patterns, so a unit must offer a way to bring any multiple of the
// modulus to one of two patterns: zero, or a constant.
package FieldUnit;

import BuildList :: *;
import Json :: *;
import List :: *;

export FieldOp(..), Lane, lateLane, FieldUnit(..), Use(..), holds, Operation(..), operation, UnitSpec(..), describeOp,
   describeUnit, onlyIf;

typedef enum {
   Nop,
   Add,
   Sub,
   Mul,
   Div,
   Match,   // Runs in the engine: sets a flag if a is b.
   Product, // These two are for a system that multiplies and reduces in separate steps,
   Reduce,
   Enter,   // and these for one whose elements are not binary numbers.
   Leave,
   Merge,   // Either operand, bit for bit, if the other is zero. It takes at most three cycles.
   Load,    // Makes a the first row of the tables for a modulus if `lane` is 0, else their next row.
   Invert,  // 1 / a, as a signed number of some small multiple of the modulus in size,
   Lift,    // which this sum, taken with no correction, makes positive.
   Window   // Runs in the engine: makes a digit of five bits of the number a.
} FieldOp deriving (Bits, Eq, FShow);

typedef Bit#(5) Lane;
// ORed into the lane of a product that is to be late: see UnitSpec.
Lane lateLane = 16;

(* always_ready *)
interface FieldUnit#(type element);
   // Called in every cycle with the next cycle's operation, or Nop, so that it is decoded in time.
   method Action prepare(FieldOp op, Lane lane);
   // Called in every cycle. The operands of a Nop are zero.
   method Action issue(element a, element b);
   // True in the cycle of an issue plus its operation's latency, which may be 0.
   method Bool done;
   // The result while `done` holds. Behind a single read port, it stays for one cycle more.
   method element result;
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

function Use holds(String resource, Integer first, Integer count) =
   Use {resource: resource, first: first, count: count, stride: 1};

// A product runs on any of `copies` lanes, each with its own copy of the resources.
typedef struct {
   String name; // That of `op`, in lower case.
   FieldOp op;
   Integer latency;
   Integer copies;
   List#(Use) uses;
} Operation;

function Operation operation(String name, FieldOp op, Integer latency, List#(Use) uses) =
   Operation {name: name, op: op, latency: latency, copies: 1, uses: uses};

typedef struct {
   String system;            // It names the host's model of the arithmetic,
   List#(Member) parameters; // and these are that model's.
   List#(Operation) operations;
   Integer shift;            // How far up in its element a canonical number stands.
   Integer rows;             // The Loads that a modulus takes.
   // On request a product arrives this much later. Back-to-back products then take the result bus in the
   // very cycles in which they keep sums from issuing, and not in others as well.
   Integer lateness;
} UnitSpec;

function Member describeOp(Operation o);
   function String show(Use u) =
      array(cons("\"" + u.resource + "\"", map(integerToString, lst(u.first, u.count, u.stride))));
   // The text is a ROM, so it is short: the latency, and then each use.
   return raw(o.name, array(cons(integerToString(o.latency), map(show, o.uses))));
endfunction

function List#(Member) describeUnit(UnitSpec unit) = lst(
   text("system", unit.system), raw("parameters", object(unit.parameters)),
   raw("ops", object(map(describeOp, unit.operations))));

// One term of a bus that ORs its sources.
function Bit#(n) onlyIf(Bool chosen, Bit#(n) value) = chosen ? value : 0;

endpackage
