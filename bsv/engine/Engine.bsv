// An engine: a controller with its sequencer, a register file and a field unit.
//
// Elements cross the link as 32-bit words, low word first. That costs some tens of cycles a job,
// against tens of thousands for the job, and keeps a cluster's wiring narrow at any width.
package Engine;

import BuildList :: *;
import ConfigReg :: *;
import Controller :: *;
import Datapath :: *;
import FieldUnit :: *;
import Json :: *;
import List :: *;
import Protocol :: *;
import Vector :: *;

export mkEngine, describeEngine;

function String describeEngine(
   String name, String multiplier, Integer lanes, Integer bits, Integer elementBits, List#(Member) unit
) = object(List::append(
   lst(text("name", name), text("multiplier", multiplier), number("lanes", lanes), number("bits", bits),
       number("element_bits", elementBits), describeOp("match", Match, matchLatency, 1, Nil)),
   unit));

module mkEngine#(String description, Controller controller, FieldUnit#(element) unit)(Engine)
   provisos (Bits#(element, width), NumAlias#(words, TDiv#(width, 32)));

   let text = textWords(description);
   let orders = controller.orders;

   Datapath#(element) datapath <- mkDatapath(controller.stepper, unit);
   Vector#(words, Reg#(Word)) gathered <- Vector::replicateM(mkConfigRegU);
   Reg#(Maybe#(TableIndex)) loading <- mkConfigReg(tagged Invalid);
   Reg#(Word) outgoing <- mkConfigRegU;
   Reg#(Bool) settled <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule receive;
      if (orders.scrub) writeVReg(gathered, unpack(0));
      else if (orders.gather matches tagged Valid .w) writeVReg(gathered, shiftInAtN(readVReg(gathered), w));
      if (orders.write matches tagged Valid .at) datapath.write(at);
      loading <= orders.load;

      element incoming = unpack(pack(readVReg(gathered))[valueOf(width) - 1 : 0]);
      datapath.value(incoming);
      if (loading matches tagged Valid .index) unit.load(index, incoming);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule send;
      if (orders.read matches tagged Valid .at) datapath.read(at);
      Bit#(TAdd#(width, 32)) padded = {0, pack(datapath.data)};
      Vector#(words, Word) parts = unpack(padded[32 * valueOf(words) - 1 : 0]);
      Bit#(TLog#(words)) part = pack(orders.part)[valueOf(TLog#(words)) - 1 : 0];
      outgoing <= isValid(orders.read) ? parts[part] : List::select(text, orders.part);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule watch;
      settled <= unit.settled && !isValid(loading) && !isValid(orders.load);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule report;
      controller.sense(Sensed {
         lastElementWord: fromInteger(valueOf(words) - 1),
         lastTextWord: fromInteger(List::length(text) - 1),
         word: outgoing,
         slipped: datapath.slipped,
         settled: settled});
   endrule

   return controller.engine;
endmodule

endpackage
