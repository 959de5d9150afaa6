// The register file and its paths to and from the field unit.
//
// A step is decoded in one cycle, addresses the file in the next, reads it in the third and issues
// in the fourth. The schedule is static, so that costs nothing, and forwarding lets a result be an
// operand in the cycle after it arrives. Lanes start one after another, so any number share the ports.
//
// Two read ports give an operation in every cycle. One gives half as many for half the block RAM:
// operand a passes through b's register, a cycle ahead of b.
package Datapath;

import ConfigReg :: *;
import Copies :: *;
import Digits :: *;
import FieldUnit :: *;
import Isa :: *;
import ReadPort :: *;
import Shape :: *;
import Step :: *;

export Issue(..), Datapath(..), mkDatapath;

typedef struct {
   FieldOp op;
   Lane lane;
   Bit#(width) a;
   Bit#(width) b;
} Issue#(numeric type width);

(* always_ready *)
interface Datapath#(numeric type width);
   // Call it in every cycle. `outside` is what operand b was to take a cycle before.
   method Action put(Step step, Shifting shifting, Bit#(Padded#(width)) outside);
   // Operand b's register.
   method Bit#(Padded#(width)) held;
   // What the unit is given in this cycle.
   method Issue#(width) issued;
   // The program and the field unit disagree on whether a result arrives in this cycle.
   method Bool slipped;
endinterface

module mkDatapath#(Integer registers, Integer readPorts, FieldUnit#(number) unit)(Datapath#(width))
   provisos (Bits#(number, width));

   Wire#(Step) decoded <- mkBypassWire;
   Wire#(Shifting) hosting <- mkBypassWire;
   Wire#(Bit#(Padded#(width))) element <- mkBypassWire;
   ReadPort#(width) portB <- mkReadPort(registers);
   // By stage, from the addressing on.
   Reg#(Maybe#(Register)) writes[2];
   Reg#(Tuple2#(FieldOp, Lane)) ops[3];
   for (Integer i = 0; i < 2; i = i + 1) writes[i] <- mkConfigRegU;
   for (Integer i = 0; i < 3; i = i + 1) ops[i] <- mkConfigRegU;
   Reg#(Bool) slip <- mkConfigRegU;

   function Aim aim(Bool keep, Register at, Bit#(5) entry) = Aim {
      keep: keep,
      at: at | extend(entry),
      origin: decoded.write && decoded.destination == at ? Arriving
         : writes[0] != tagged Valid at ? Stored : readPorts == 1 ? Arriving : JustStored};

   let arriving = pack(unit.result);
   Step started = decoded;
   Bit#(width) a = ?;
   Bit#(width) b = fit(portB.operand);

   if (readPorts == 2) begin
      ReadPort#(width) portA <- mkReadPort(registers);
      Reg#(Bit#(width)) justStored <- mkConfigRegU;
      a = fit(portA.operand);

      (* fire_when_enabled, no_implicit_conditions *)
      rule read;
         portA.aim(aim(decoded.keepA, decoded.a, decoded.entry), unpack(0));
         portB.aim(aim(decoded.keepB, decoded.b, 0), hosting);
         portA.tick(writes[1], arriving, justStored, 0);
         portB.tick(writes[1], arriving, justStored, element);
         justStored <= arriving;
      endrule
   end
   else begin
      Reg#(Step) earlier <- mkConfigRegU;
      Reg#(Bool) secondRead <- mkConfigRegU;
      Reg#(Bool) keeping <- mkConfigRegU;
      Copies#(width) cleared <- mkCopies;
      Reg#(Bit#(width)) first <- mkConfigRegU;
      a = first;
      started = earlier;

      (* fire_when_enabled, no_implicit_conditions *)
      rule read;
         earlier <= decoded;
         secondRead <= decoded.keepB;
         let at = secondRead ? earlier.b : decoded.a;
         portB.aim(aim(secondRead || decoded.keepA, at, onlyIf(!secondRead, decoded.entry)), hosting);
         portB.tick(writes[1], arriving, arriving, element);
         keeping <= earlier.keepA;
         cleared <= !keeping;
         first <= choose(cleared, 0, b);
      endrule
   end

   (* fire_when_enabled, no_implicit_conditions *)
   rule advance;
      writes[0] <= decoded.write ? tagged Valid (decoded.destination | extend(decoded.row)) : tagged Invalid;
      writes[1] <= writes[0];
      ops[0] <= tuple2(started.op, started.lane);
      ops[1] <= ops[0];
      ops[2] <= ops[1];
      unit.prepare(tpl_1(ops[1]), tpl_2(ops[1]));
      slip <= unit.done != isValid(writes[1]);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule issue;
      unit.issue(unpack(a), unpack(b));
   endrule

   method Action put(Step step, Shifting shifting, Bit#(Padded#(width)) outside);
      step.a = lowBits(log2(registers), step.a);
      step.b = lowBits(log2(registers), step.b);
      step.destination = lowBits(log2(registers), step.destination);
      decoded <= step;
      hosting <= shifting;
      element <= outside;
   endmethod

   method held = portB.operand;
   method issued = Issue {op: tpl_1(ops[2]), lane: tpl_2(ops[2]), a: a, b: b};
   method Bool slipped = slip;
endmodule

endpackage
