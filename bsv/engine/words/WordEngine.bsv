// The word-serial engine: the usual controller, on a datapath that is 32 bits wide.
//
// It trades cycles for area. Each operation takes only the n words that the modulus has, except for those on
// numbers, which may fill all W of an element. One stream of pairs serves all units, so one operation reads at
// a time, and the schedule calls that the "adder". Meanwhile the lane may be at work.
//
// A result is written from the word that names its register, and so stays ahead of any reader that starts with
// that word. No operation is still reading then, which keeps it from overtaking an earlier one.
package WordEngine;

import BuildList :: *;
import ConfigReg :: *;
import Controller :: *;
import Delay :: *;
import Digits :: *;
import Engine :: *;
import Isa :: *;
import Json :: *;
import LaneDescription :: *;
import List :: *;
import Protocol :: *;
import Reader :: *;
import ReadPort :: *;
import Runner :: *;
import Shape :: *;
import Step :: *;
import Text :: *;
import WordAdder :: *;
import WordFile :: *;
import WordInspector :: *;
import WordLane :: *;
import Writer :: *;

export Plan(..), Protocol :: *, Shape :: *, Text :: *, WordLane :: *, mkWordEngine;

function Growing plus(Integer cycles, Growing g) = cons(head(g) + cycles, tail(g));
function String show(Growing g) = length(g) == 1 ? integerToString(head(g)) : array(map(integerToString, g));
function String held(String resource, Growing first, Growing cycles) =
   array(lst("\"" + resource + "\"", show(first), show(cycles), "1"));

function String describe(Plan#(bits) plan, Integer headroom, WordLaneSpec lane);
   Integer words = digitCount(valueOf(bits) + headroom, 32);
   Growing residue = lst(firstPair - 2, 2);
   Growing whole = lst(firstPair - 2 + 2 * words);
   // Those two are the cycles from a step to its last pair.
   function String alone(Growing latency) = array(lst(show(latency), held("adder", lst(0), plus(1, latency))));
   function String sum(Growing last) = alone(plus(verdictDelay - 1, last));
   // The write port must be free when a product arrives.
   function String product(Growing last, Growing flight);
      let latency = plus(firstPair - 1, flight);
      return array(lst(
         show(latency), held("lane", lst(0), plus(1, latency)), held("adder", lst(0), plus(verdictDelay, last)),
         held("adder", plus(1 - words, latency), lst(words))));
   endfunction
   let inspection = alone(plus(findingDelay, whole));
   let ops = append(
      lst(raw("mul", product(residue, lane.multiply)), raw("load", alone(plus(4, whole))), raw("add", sum(residue)),
          raw("sub", sum(residue)), raw("merge", sum(whole))),
      lane.enter matches tagged Valid .flight ? lst(raw("enter", product(whole, flight))) : Nil);
   return object(lst(
      text("name", plan.name), text("multiplier", plan.multiplier), number("lanes", 1),
      number("bits", valueOf(bits)), number("element_bits", valueOf(bits) + headroom),
      number("read_ports", 1), raw("protocol", bitToString(protocolVersion)), describeShape(plan.shape),
      raw("match", inspection), raw("window", inspection), number("window_bits", windowBits),
      text("system", lane.system), raw("parameters", object(arithmetic(headroom, lane.whole))),
      raw("growth", object(lst(number("least_words", lane.leastWords), raw("ops", object(ops)))))));
endfunction

module [Module] mkWordEngine#(Plan#(bits) plan, Module#(WordLane#(bits, headroom)) mkLane, WordLaneSpec spec)(Engine);
   Integer words = digitCount(valueOf(bits) + valueOf(headroom), 32);
   if (plan.shape.contexts > 1) errorM("mkWordEngine: it has one context");
   if (words < spec.leastWords) errorM("mkWordEngine: the lane needs a wider element");
   let description = describe(plan, valueOf(headroom), spec);
   messageM("curvebench-description " + description);

   Controller controller <- plan.controller;
   Text rom <- plan.rom(description);
   let orders = controller.orders;
   let issuing = controller.stepper.issuing;
   UInt#(9) part <- mkDelay(1, orders.part);
   Word spoken <- mkDelay(1, rom.word(part));

   WordFile#(TAdd#(bits, headroom)) file <- mkWordFile(plan.shape.registers);
   Reader reader <- mkReader(words, file);
   WordAdder adder <- mkWordAdder(spec.leastWords, words);
   let lane <- mkLane;
   Writer writer <- mkWriter(words, file, adder, lane);
   let finding <- mkWordInspector(words, valueOf(headroom), reader.pair, reader.lane, issuing.position);
   Bool swept <- mkDelay(1, writer.sweeping);
   Bool settled <- mkDelay(1, lane.idle && !writer.sweeping);

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive;
      let step = issuing.step;
      function Register low(Register r) = lowBits(log2(plan.shape.registers), r);
      step.a = low(step.a);
      step.b = low(step.b);
      step.destination = low(step.destination);
      reader.put(step, adder.top, writer.sweeping && !swept,
         Hosting {shifting: orders.shifting, incoming: orders.incoming, part: truncate(pack(orders.part))});
      writer.put(step, reader.pair.op, orders.shifting.holds);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule compute;
      adder.put(reader.pair);
      lane.put(reader.pair, adder.top);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule report;
      controller.stepper.learn(finding, 0);
      controller.stepper.permit(?);
      controller.sense(Sensed {
         lastElementWord: fromInteger(words - 1), lastTextWord: rom.last,
         word: orders.describing ? spoken : reader.outgoing, slipped: writer.slipped, settled: settled});
   endrule

   interface link = controller.engine.link;
   method abort = controller.engine.abort;

   // The router sends nothing until the wipe is really over.
   method EngineStatus status;
      let its = controller.engine.status;
      its.free = its.free && settled;
      its.idle = its.idle && settled;
      return its;
   endmethod
endmodule

endpackage
