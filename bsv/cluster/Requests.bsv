// Checks each request's head, and deals the request to an engine or has the router answer it.
//
// Words pass through two queues, so a header and its tag word stand side by side before either
// moves on. A request waits there until an engine that it names is free, and holds up those behind
// it. That needs no buffer, and costs nothing when the host sends jobs in the order in which they
// can start.
package Requests;

import ConfigReg :: *;
import Connectable :: *;
import GetPut :: *;
import Protocol :: *;
import Queue :: *;
import Vector :: *;

export Question(..), Requests(..), mkRequests, lowestOne;

// A request that the router is to answer itself.
typedef struct {
   Kind kind;
   Tag tag;
   Error error;
   Bool greeting; // A Hello without an error,
   Bool report;   // or such a Counters.
} Question deriving (Bits);

interface Requests#(numeric type n);
   interface Put#(Word) host;
   interface Vector#(n, Get#(Word)) engines;
   method Bool asking;
   method Bool reporting;
   method Question question;
   method Action answered;
   method Bool stalled;
   method Bool empty;
   // Not just one step is under way, or an engine awaits more of a request than there is.
   method Bool derailed;
endinterface

function Bit#(n) lowestOne(Bit#(n) x);
   Bit#(n) lowest = x;
   for (Integer i = 1; i < valueOf(n); i = i + 1) lowest = lowest & ~(x << i);
   return lowest;
endfunction

module mkRequests#(Bit#(n) free, Bool allIdle, Bit#(n) expecting, Bool alarm)(Requests#(n)) provisos (Add#(n, spare, 16));
   FIFOF#(Word) inbox <- mkQueue;
   FIFOF#(Word) ahead <- mkQueue;
   mkConnection(toGet(inbox), toPut(ahead));

   // The steps of a request. It is passed on while `target` or `dropping` holds.
   Reg#(Bool) inspecting <- mkConfigReg(True);
   Reg#(Bool) judging <- mkConfigReg(False);
   Reg#(Bool) choosing <- mkConfigReg(False);
   Reg#(Bool) gathering <- mkConfigReg(False);
   Reg#(Bool) waiting <- mkConfigReg(False); // For the router's answer to leave.
   Reg#(Bit#(n)) target <- mkConfigReg(0);
   Reg#(Bool) dropping <- mkConfigReg(False);

   Reg#(Bool) lost <- mkConfigReg(False);    // A head was damaged, so no word's meaning is known.
   Reg#(Bit#(13)) count <- mkConfigRegU;     // It rises from -1 - length, and is 0 at the last word.
   Reg#(Bool) passed <- mkConfigReg(False);
   Reg#(Bool) done <- mkConfigReg(False);
   PulseWire taken <- mkPulseWireOR;
   PulseWire answering <- mkPulseWire;

   // What the head says.
   Reg#(Vector#(4, Bool)) agrees <- mkConfigRegU; // Each nibble of its check.
   Reg#(Bool) deliverable <- mkConfigRegU;
   Reg#(Bool) bare <- mkConfigRegU;
   Reg#(Bool) untagged <- mkConfigRegU;
   Reg#(Bool) unnamed <- mkConfigRegU;
   Reg#(Bool) hello <- mkConfigRegU;
   Reg#(Bool) counters <- mkConfigRegU;
   Reg#(Error) error <- mkConfigRegU;
   Reg#(Bool) greeting <- mkConfigRegU;
   Reg#(Bool) report <- mkConfigRegU;

   Word first <- mkFront(ahead);
   Word second <- mkFront(inbox);
   RequestHeader header = unpack(first);
   Tag tag = truncate(second);
   Bit#(n) named = truncate(header.engines);
   Bool forEngine = msb(pack(header.kind)) == 1;
   Bool paired = inbox.notEmpty && ahead.notEmpty;

   Bool sound = pack(agrees) == '1;
   // While lost, it tries every pair of words in turn.
   Bool heeded = !lost || (sound && hello && bare && unnamed && untagged);
   Bool passes = taken || (dropping && ahead.notEmpty);

   (* fire_when_enabled, no_implicit_conditions *)
   rule inspect;
      Vector#(4, Bit#(4)) differences = unpack(truncateLSB(tagWord(first, tag) ^ second));
      if (inspecting) begin
         agrees <= map(\== (0), differences);
         deliverable <= forEngine && named != 0 && header.engines == extend(named);
         bare <= header.length == 0;
         untagged <= tag == 0;
         unnamed <= header.engines == 0;
         hello <= header.kind == Hello;
         counters <= header.kind == Counters;
      end
      if (judging) begin
         error <= !sound ? Damaged : forEngine ? UnknownEngine : !hello && !counters ? UnknownKind
            : bare ? Ok : Malformed;
         greeting <= sound && bare && hello;
         report <= sound && bare && counters;
      end
      if (alarm) lost <= True;
      else if (judging) lost <= !sound || !heeded;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule step;
      let ends = passes && msb(count) == 0;
      let delivers = !lost && sound && deliverable;
      let gathers = !lost && sound && bare && counters;
      inspecting <= alarm || (inspecting && !paired) || ends || (done && lost);
      judging <= !alarm && inspecting && paired;
      choosing <= !alarm && (judging ? delivers : choosing && (named & free) == 0);
      // Counters waits for every engine, so that it covers all that came before it.
      gathering <= !alarm && (judging ? gathers : gathering && !allIdle);
      waiting <= !alarm && (judging ? heeded && !delivers && !gathers : gathering ? allIdle : waiting && !answering);
      target <= alarm ? 0 : choosing ? lowestOne(named & free) : ends ? 0 : target;
      dropping <= !alarm && ((done && !lost) || (dropping && !ends));
      done <= !alarm && (answering || (judging && !heeded));
      passed <= passes;
      if (judging) count <= ~extend(pack(header.length));
      else if (passed) count <= count + 1;
   endrule

   rule pass (passes || (done && lost));
      ahead.deq;
   endrule

   function Get#(Word) port(Integer i) = interface Get;
      method ActionValue#(Word) get if (target[i] == 1);
         taken.send;
         return ahead.first;
      endmethod
   endinterface;

   interface host = toPut(inbox);
   interface engines = genWith(port);
   method asking = waiting;
   method reporting = waiting && report;
   method question = Question {kind: header.kind, tag: tag, error: error, greeting: greeting, report: report};
   method answered = answering.send;
   method stalled = paired;
   method empty = !inbox.notEmpty && !ahead.notEmpty;

   method Bool derailed;
      let steps = {pack(inspecting), pack(judging), pack(choosing), pack(gathering), pack(waiting), pack(dropping), pack(done)};
      return reduceXor({steps, target}) == 0 || (!passed && (expecting & ~target) != 0);
   endmethod
endmodule

endpackage
