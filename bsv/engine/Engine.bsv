// An engine: a controller with its contexts, a register file and a field unit.
//
// Elements cross the link as 32-bit words, low word first. That costs some hundreds of cycles a job,
// against tens of thousands for the job, and keeps a cluster's wiring narrow at any width.
package Engine;

import BuildList :: *;
import ConfigReg :: *;
import Controller :: *;
import Datapath :: *;
import Delay :: *;
import Digits :: *;
import FieldUnit :: *;
import Inspector :: *;
import Json :: *;
import List :: *;
import Mailbox :: *;
import Protocol :: *;
import ReadPort :: *;
import Runner :: *;
import Shape :: *;
import Sharing :: *;
import Text :: *;

export Plan(..), mkEngine;

// An engine for moduli of `bits` bits.
typedef struct {
   String name;
   String multiplier;
   Integer lanes;
   Shape shape;
   Module#(Controller) controller; // Of that shape.
   function Module#(Text) f(String description) rom;
} Plan#(numeric type bits);

function String describe(Plan#(bits) plan, Integer readPorts, Integer elementBits, UnitSpec unit);
   // Several contexts take a cycle more to apply their flags and digits.
   Integer inspection = inspectionLatency + (plan.shape.contexts > 1 ? 1 : 0);
   return object(append(
      lst(text("name", plan.name), text("multiplier", plan.multiplier), number("lanes", plan.lanes),
          number("bits", valueOf(bits)), number("element_bits", elementBits), number("read_ports", readPorts),
          raw("protocol", bitToString(protocolVersion)), describeShape(plan.shape),
          describeOp(operation("match", Match, inspection, Nil)), describeOp(operation("window", Window, inspection, Nil))),
      describeUnit(plan.shape.contexts > 1 ? asShared(unit, readPorts) : unit)));
endfunction

module [Module] mkEngine#(Plan#(bits) plan, Integer readPorts, UnitSpec spec, FieldUnit#(element) unit)(Engine)
   provisos (Bits#(element, width));

   let description = describe(plan, readPorts, valueOf(width), spec);
   messageM("curvebench-description " + description);

   Controller controller <- plan.controller;
   Text rom <- plan.rom(description);
   Datapath#(width) datapath <- mkDatapath(plan.shape.registers, readPorts, unit);
   Inspector#(width, bits) inspector <- mkInspector;
   Reg#(Bool) settled <- mkConfigRegU;
   let orders = controller.orders;
   // For the fastest clocks the description is addressed a cycle late. The controller waits longer for each word.
   UInt#(9) part <- mkDelay(2 - readPorts, orders.part);

   // A lone job's engine shifts the host's words through operand b's own register.
   Stepper stepper = controller.stepper;
   Shifting shifting = orders.shifting;
   Bit#(Padded#(width)) outside = truncateLSB({orders.incoming, datapath.held});
   Word outgoing = fit(datapath.held);

   if (plan.shape.contexts > 1) begin
      Stepper shared <- mkSharing(spec, readPorts, controller.stepper);
      Mailbox#(Padded#(width)) mailbox <- mkMailbox;
      Bool storing <- mkDelay(3 - readPorts, shared.issuing.access.stores);
      Bool fetching <- mkDelay(4 - readPorts, shared.issuing.access.fetches);
      stepper = shared;
      shifting = Shifting {holds: False, shifts: storing};
      outside = mailbox.element;
      outgoing = fit(mailbox.element);

      (* fire_when_enabled, no_implicit_conditions *)
      rule carry;
         mailbox.tick(orders.shifting, fetching, orders.incoming, datapath.held);
      endrule
   end

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive;
      datapath.put(stepper.issuing.step, shifting, outside);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule observe;
      let issued = datapath.issued;
      inspector.put(issued.op, issued.lane, issued.a, issued.b, fit(issued.a >> spec.shift), stepper.issuing.position);
      settled <= unit.settled;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule report;
      stepper.learn(inspector.finding, 0);
      if (plan.shape.contexts == 1) stepper.permit(?);
      controller.sense(Sensed {
         lastElementWord: fromInteger(div(valueOf(width) - 1, 32)),
         lastTextWord: rom.last,
         word: orders.describing ? rom.word(part) : outgoing,
         slipped: datapath.slipped,
         settled: settled});
   endrule

   return controller.engine;
endmodule

endpackage
