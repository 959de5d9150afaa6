// Bajard and Merkiche's Cox-Rower as a field unit: see docs/rns.md.
//
// An element is n residues in the first base, and above them n in the second, each below its
// modulus. Sums and bare products cost two cycles, and only a reduction costs 2n + 3. Everything
// that depends on the bases or on the field's modulus is loaded, so neither is fixed in hardware.
package RnsUnit;

import BuildList :: *;
import ConfigReg :: *;
import Copies :: *;
import Cox :: *;
import Digits :: *;
import FieldUnit :: *;
import Json :: *;
import List :: *;
import Ram :: *;
import RnsConverter :: *;
import RnsSteps :: *;
import Rower :: *;
import Vector :: *;

export Residues, mkRnsUnit, rnsSpec;

typedef Pair#(Vector#(n, Bit#(r))) Residues#(numeric type n, numeric type r);

function List#(Tuple3#(String, FieldOp, Timing)) operations(Integer n) = lst(
   tuple3("add", Add, sumTiming(False)),
   tuple3("sub", Sub, sumTiming(True)),
   tuple3("product", Product, productTiming),
   tuple3("reduce", Reduce, reduceTiming(n)),
   tuple3("enter", Enter, enterTiming(n)),
   tuple3("leave", Leave, leaveTiming(n)));

function UnitSpec rnsSpec(Integer n, Integer r, Integer q, Bool classic);
   function Operation timed(Tuple3#(String, FieldOp, Timing) each);
      match {.name, .op, .timing} = each;
      return operation(name, op, timing.latency, timing.uses);
   endfunction
   return UnitSpec {
      system: "rns",
      parameters: lst(number("rowers", n), number("radix", r), number("cox_bits", q), number("classic", classic ? 1 : 0)),
      operations: List::append(List::map(timed, operations(n)),
         lst(operation("merge", Merge, 0, Nil), operation("load", Load, 2, Nil))),
      shift: 0, rows: error("an RNS engine has one context"), lateness: 0};
endfunction

typedef Bit#(SizeOf#(Control)) ControlBits;

// The control that some steps want in this cycle, and in the next. Any number of runs may overlap.
module mkPlayer#(List#(Step) steps, Bool starting)(Tuple2#(ControlBits, ControlBits));
   Integer span = List::foldr(max, 1, List::map(tpl_1, steps));
   ControlBits wanted[span + 1];
   for (Integer t = 0; t <= span; t = t + 1) wanted[t] = 0;
   for (List#(Step) rest = steps; !isNull(rest); rest = List::tail(rest)) begin
      match {.t, .control} = List::head(rest);
      wanted[t] = wanted[t] | pack(control);
   end

   List#(Reg#(Bool)) history <- List::replicateM(span - 1, mkConfigReg(False));
   let ago = List::cons(starting, List::map(readReg, history));

   (* fire_when_enabled, no_implicit_conditions *)
   rule age;
      List::joinActions(List::zipWith(writeReg, history, List::init(ago)));
   endrule

   function ControlBits following(Integer t, Bool started) = onlyIf(started, wanted[t + 1]);
   return tuple2(onlyIf(starting, wanted[0]), List::fold(\| , List::zipWith(following, upto(0, span - 1), ago)));
endmodule

module mkRnsUnit#(Vector#(n, Rower#(r)) rowers, Integer q)(FieldUnit#(Residues#(n, r)));
   Ram#(TableIndex, Vector#(n, Bit#(r))) constants <- mkRam;
   Cox#(r) cox <- mkCox(q);
   RnsConverter#(n, r) converter <- mkRnsConverter;
   Reg#(ControlBits) planned <- mkConfigReg(0);
   Reg#(FieldOp) op <- mkConfigReg(Nop);
   Reg#(TableIndex) row <- mkConfigRegU;
   Reg#(Bit#(4)) setting <- mkConfigReg(0); // The rowers' own row that is being loaded, if any.
   Copies#(TAdd#(TMul#(n, r), TMul#(n, r))) merging <- mkCopies;
   Wire#(Residues#(n, r)) a <- mkBypassWire;
   Wire#(Residues#(n, r)) b <- mkBypassWire;

   Control due = unpack(planned);

   function playerOf(each) = mkPlayer(tpl_3(each).steps, op == tpl_2(each));
   let issued <- List::mapM(playerOf, operations(valueOf(n)));
   let columns <- mkPlayer(columnSteps(valueOf(n)), due.column.start || (due.column.again && !converter.lastColumn));

   function Pair#(Bit#(r)) channel(Residues#(n, r) x, Integer j) = Pair {first: x.first[j], second: x.second[j]};

   (* fire_when_enabled, no_implicit_conditions *)
   rule step;
      Control now = unpack(List::foldr(\| , planned, List::map(tpl_1, issued)));
      planned <= List::foldr(\| , tpl_2(columns), List::map(tpl_2, issued));
      constants.read(now.row);

      let carry <- cox.step(now.cox, rowers[0].digit);
      let broadcast = now.column.offset ? fit(converter.offset) : rowers[0].digit;
      for (Integer j = 0; j < valueOf(n); j = j + 1)
         rowers[j].put(now.rowers, carry || now.seeds, channel(a, j), channel(b, j),
                       broadcast, constants.data[j], rowers[mod(j + 1, valueOf(n))].digit);

      function Bit#(TAdd#(r, r)) product(Rower#(r) rower) = rower.raw;
      converter.put(now.column, Vector::map(product, rowers));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule load;
      if (op == Load) constants.write(row, a.first);
      for (Integer j = 0; j < valueOf(n); j = j + 1) rowers[j].load(setting, channel(a, j));
   endrule

   method Action prepare(FieldOp next, Lane lane);
      TableIndex following = lane == 0 ? 0 : row + 1;
      op <= next;
      merging <= next == Merge;
      if (next == Load) row <= following;
      setting <= next != Load ? 0 : lane == 0 ? 1 : row < fromInteger(settingRows) ? 2 << row[1:0] : 0;
   endmethod

   method Action issue(Residues#(n, r) x, Residues#(n, r) y);
      a <= x;
      b <= y;
   endmethod

   method Bool done = due.done || converter.done || op == Merge;

   method Residues#(n, r) result;
      function Bit#(r) first(Integer j) =
         onlyIf(due.done, rowers[j].result.first) | onlyIf(converter.done, converter.digits[j]);
      function Bit#(r) second(Integer j) = onlyIf(due.done, rowers[j].result.second);
      Residues#(n, r) computed = Pair {first: genWith(first), second: genWith(second)};
      return unpack(pack(computed) | onlyWhere(merging, pack(a) | pack(b)));
   endmethod

   method Bool settled = !converter.busy;
endmodule

endpackage
