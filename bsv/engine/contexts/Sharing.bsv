// What stands between several contexts and one datapath, and knows the field unit's timing.
//
// It gives each product a lane, names each result's register in the cycle in which it arrives, brings
// each finding back to its context, and loads the unit's tables when the modulus changes.
package Sharing;

import ConfigReg :: *;
import Delay :: *;
import FieldUnit :: *;
import Inspector :: *;
import Isa :: *;
import List :: *;
import Moduli :: *;
import Runner :: *;
import Scoreboard :: *;
import Step :: *;

export mkSharing, asShared;

// The cycles of a change of modulus: for the last operations to leave, for the rows, and for the lanes.
function Tuple3#(Integer, Integer, Integer) swapPhases(UnitSpec unit, Timing timing);
   function Bool loads(Operation each) = each.op == Load;
   let drain = max(timing.multiply.latency + timing.lateness, timing.sum.latency) + 2;
   return tuple3(drain, unit.rows * timing.gap, validValue(find(loads, unit.operations)).latency);
endfunction

// The unit as a program sees it here: one Load names all the rows.
function UnitSpec asShared(UnitSpec unit, Integer readPorts);
   match {.drain, .rows, .fill} = swapPhases(unit, timingOf(unit, readPorts));
   function Operation seen(Operation each);
      if (each.op == Load) each.latency = swapDelay + drain + rows + fill;
      return each;
   endfunction
   unit.operations = map(seen, unit.operations);
   return unit;
endfunction

// The destination of each result, a cycle after its operation's latency.
module mkArrivals#(Timing timing, Step step, Bool late)(Maybe#(Register));
   function Bool is(FieldOp op) = step.write && step.op == op;
   let named = pack(Maybe#(Register)'(tagged Valid (step.destination | extend(step.row))));
   Integer slowest = timing.sum.latency;

   // Products and quotients join the sums' short line at its top.
   Integer flight = timing.multiply.latency - slowest;
   let tardy <- mkDelay(timing.lateness, onlyIf(is(Mul) && late, named));
   let product <- mkDelay(flight, onlyIf(is(Mul) && !late, named) | (timing.lateness > 0 ? tardy : 0));
   Reg#(Register) quotient <- mkConfigRegU;
   let divides = is(Div) || is(Invert);
   Stopwatch divider <- mkStopwatch(timing.divide.latency, divides);
   List#(Reg#(Bit#(SizeOf#(Maybe#(Register))))) soon <- replicateM(slowest + 1, mkConfigRegU);

   (* fire_when_enabled, no_implicit_conditions *)
   rule approach;
      if (divides) quotient <= truncate(named);
      let long = divider.after(timing.divide.latency - slowest) ? {1'b1, quotient} : product;
      for (Integer i = 0; i <= slowest; i = i + 1) begin
         let enters = (i == slowest && (is(Add) || is(Sub) || is(Lift))) || (i == timing.merge.latency && is(Merge));
         soon[i] <= enters ? named : i < slowest ? soon[i + 1] : long;
      end
   endrule

   return unpack(soon[0]);
endmodule

module mkSharing#(UnitSpec unit, Integer readPorts, Stepper contexts)(Stepper);
   let timing = timingOf(unit, readPorts);
   match {.drain, .rows, .fill} = swapPhases(unit, timing);
   let given = contexts.issuing;

   Scoreboard scoreboard <- mkScoreboard(timing);
   Bool late <- mkDelay(2, scoreboard.late);
   Maybe#(Register) arrival <- mkArrivals(timing, given.step, late);
   Reg#(Lane) lane <- mkConfigReg(0);

   // The inspector takes a window's place within a group when it issues, and the group a cycle later.
   Integer issue = 5 - readPorts;
   Bit#(3) place <- mkDelay(issue - 1, given.position[2:0]);
   Bit#(4) group <- mkDelay(issue, given.position[6:3]);
   ContextId finder <- mkDelay(inspectionLatency + 2 - readPorts, given.owner);

   // ---- A change of modulus. A sliced divider reads the modulus to its end, so that is waited for.

   Reg#(Bool) pending <- mkConfigReg(False);
   Reg#(Register) row <- mkConfigRegU;
   Reg#(Bool) loading <- mkConfigReg(False);
   Reg#(Bool) loads <- mkConfigReg(False);
   Reg#(Bool) laterRow <- mkConfigRegU;
   let asked = contexts.claims.swap;
   let begins = pending && !(timing.divide.op == Div && scoreboard.dividing);
   Stopwatch swap <- mkStopwatch(drain + rows + fill - 2, begins);
   let swapping = pending || swap.running;

   (* fire_when_enabled, no_implicit_conditions *)
   rule change;
      pending <= isValid(asked) || (pending && !begins);
      let goesOn = swap.after(drain - 1) || (loading && swap.running && !swap.after(drain - 1 + rows));
      loading <= goesOn;
      loads <= goesOn && (timing.gap == 1 || !loads);
      laterRow <= loading;
      if (asked matches tagged Valid .first) row <= first;
      else if (loads) row <= row + 1;
      if (given.step.op == Mul) lane <= lane == fromInteger(timing.multiply.copies - 1) ? 0 : lane + 1;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule allow;
      contexts.permit(Permits {
         open: scoreboard.open, lateness: onlyIf(scoreboard.late, fromInteger(2 ** timing.lateness - 1)),
         dividing: scoreboard.dividing, swapping: swapping});
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule note;
      scoreboard.note(contexts.claims.granted, contexts.claims.crowded, isValid(asked) || swapping);
   endrule

   method Issuing issuing;
      let step = given.step;
      if (step.op == Mul) step.lane = (timing.multiply.copies > 1 ? lane : 0) | onlyIf(late, lateLane);
      if (loads) begin
         step.op = Load;
         step.lane = extend(pack(laterRow));
         step.keepA = True;
         step.keepB = True;
         step.a = row;
         step.entry = 0;
         step.b = row;
      end
      step.write = isValid(arrival);
      step.destination = validValue(arrival);
      step.row = 0;
      return Issuing {step: step, position: {group, place}, owner: given.owner, access: given.access};
   endmethod

   method Action learn(Finding finding, ContextId unused) = contexts.learn(finding, finder);
   method Action permit(Permits permits) = noAction;
   method claims = unpack(0);
endmodule

endpackage
