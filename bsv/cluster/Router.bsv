// Joins the host's two streams to the engines, and answers what is not for an engine.
//
// An illegal state, here or in an engine, raises the alarm: every message is dropped, every engine is wiped,
// and the host is told. The router then heeds nothing until the Hello with tag 0.
package Router;

import BuildList :: *;
import ClientServer :: *;
import ConfigReg :: *;
import Counters :: *;
import GetPut :: *;
import List :: *;
import Protocol :: *;
import Requests :: *;
import Responses :: *;
import Vector :: *;

export Cluster(..), EnginePort(..), Router(..), mkRouter;

interface Cluster;
   interface Server#(Word, Word) link;
   // No message is anywhere in the cluster, and no job.
   (* always_ready *)
   method Bool idle;
   // Some engine is running a program.
   (* always_ready *)
   method Bool busy;
endinterface

interface EnginePort;
   interface Client#(Word, Word) link;
   (* always_ready, always_enabled *)
   method Action watch(EngineStatus status);
   (* always_ready *)
   method Bool abort;
endinterface

interface Router#(numeric type n);
   interface Cluster host;
   interface Vector#(n, EnginePort) ports;
endinterface

// At 100 MHz, it lasts three hours.
typedef Counter#(40) CycleCounter;

// The mask in a request's header limits n to 16.
module mkRouter(Router#(n)) provisos (Add#(n, spare, 16));
   Integer engines = valueOf(n);

   Vector#(n, Reg#(EngineStatus)) status <- Vector::replicateM(mkConfigReg(unpack(0)));
   function Bit#(n) where(function Bool f(EngineStatus s)) = pack(Vector::map(f, readVReg(status)));
   function Bool isFree(EngineStatus s) = s.free;
   function Bool isIdle(EngineStatus s) = s.idle;
   function Bool isExpecting(EngineStatus s) = s.expecting;
   function Bool isDerailed(EngineStatus s) = s.derailed;
   function Bool isBusy(EngineStatus s) = s.busy;
   function Bool isReplying(EngineStatus s) = s.replying;

   Reg#(Bool) alarm <- mkConfigReg(False);
   Requests#(n) requests <- mkRequests(where(isFree), where(isIdle) == '1, where(isExpecting), alarm);
   Responses#(n) responses <- mkResponses({pack(requests.asking), where(isReplying)}, alarm);

   // ---- The counters stand still while they are being reported.

   Reg#(Bool) clearing <- mkConfigReg(True);
   PulseWire reported <- mkPulseWire;
   Bool counting = !requests.reporting;

   CycleCounter cycles <- mkCounter(counting, clearing);
   CycleCounter requestStalls <- mkCounter(counting && requests.stalled, clearing);
   CycleCounter responseStalls <- mkCounter(counting && responses.stalled, clearing);
   List#(Word) counts = List::concat(lst(cycles.words, requestStalls.words, responseStalls.words));
   for (Integer i = 0; i < engines; i = i + 1) begin
      CycleCounter working <- mkCounter(status[i].busy, clearing);
      Counter#(32) jobs <- mkCounter(responses.finished[i] == 1, clearing);
      counts = List::concat(lst(counts, working.words, jobs.words));
   end

   (* fire_when_enabled, no_implicit_conditions *)
   rule clear;
      clearing <= reported;
   endrule

   // ---- The router's own answers

   // One bit marks the next word: the header, the tag, Hello's two, or one of the counts.
   Reg#(Bit#(TAdd#(10, TMul#(4, n)))) turn <- mkConfigReg(1);
   RWire#(Bit#(TAdd#(10, TMul#(4, n)))) nextTurn <- mkRWire;

   rule answer (requests.asking);
      let asked = requests.question;
      Length length = asked.report ? fromInteger(List::length(counts)) : asked.greeting ? 2 : 0;
      let header = ResponseHeader {kind: asked.kind, length: length, unused: 0, error: asked.error, engine: 0};
      let words = List::append(lst(pack(header), extend(asked.tag), protocolVersion, fromInteger(engines)), counts);
      function Word inTurn(Integer i) = turn[i] == 1 ? words[i] : 0;
      responses.sources[engines].put(List::fold(\| , List::map(inTurn, upto(0, List::length(words) - 1))));

      let last = (turn[1] == 1 && !asked.report && !asked.greeting) || turn[3] == 1 || msb(turn) == 1;
      let next = turn << 1;
      next[0] = pack(last);
      next[2] = turn[1] & pack(asked.greeting);
      next[4] = turn[1] & pack(asked.report);
      nextTurn.wset(next);
      if (last) requests.answered;
      if (msb(turn) == 1) reported.send;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule guard;
      if (alarm) turn <= 1;
      else if (nextTurn.wget matches tagged Valid .next) turn <= next;
      alarm <= requests.derailed || responses.derailed || reduceXor(turn) == 0 || where(isDerailed) != 0;
   endrule

   function EnginePort port(Integer i) = interface EnginePort;
      interface Client link;
         interface request = requests.engines[i];
         interface response = responses.sources[i];
      endinterface
      method watch = status[i]._write;
      method abort = alarm;
   endinterface;

   interface Cluster host;
      interface Server link;
         interface request = requests.host;
         interface response = responses.host;
      endinterface
      method Bool idle = requests.empty && responses.empty && where(isIdle) == '1 && !alarm;
      method Bool busy = where(isBusy) != 0;
   endinterface
   interface ports = genWith(port);
endmodule

endpackage
