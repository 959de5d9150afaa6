// Deals requests to engines and merges their responses, a whole message at a time.
//
// A request waits at the head of the stream until an engine that it names is free, and holds up
// those behind it. That needs no buffer, and costs nothing when the host sends jobs in the order in
// which they can start. Responses leave in the order in which they become ready.
package Router;

import BuildList :: *;
import ClientServer :: *;
import ConfigReg :: *;
import Counters :: *;
import GetPut :: *;
import List :: *;
import Protocol :: *;
import Queue :: *;
import Vector :: *;

export Cluster(..), EnginePort(..), Router(..), mkRouter;

interface Cluster;
   interface Server#(Word, Word) link;
   // No message is anywhere in the cluster.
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
endinterface

interface Router#(numeric type n);
   interface Cluster host;
   interface Vector#(n, EnginePort) ports;
endinterface

typedef enum {TakeHeader, Choose, Forward, TakeTag, Skip, Answer} State deriving (Bits, Eq, FShow);

function Bit#(n) lowestOne(Bit#(n) x) = x & (~x + 1);

// The mask in a request's header limits n to 16.
module mkRouter(Router#(n)) provisos (Add#(n, spare, 16));
   Integer engines = valueOf(n);

   FIFOF#(Word) inbox <- mkQueue;
   FIFOF#(Word) outbox <- mkQueue;
   Vector#(n, Reg#(EngineStatus)) status <- Vector::replicateM(mkConfigReg(unpack(0)));
   Counters counters <- mkCounters(3 + 3 * engines);

   function Bit#(n) where(function Bool f(EngineStatus s)) = pack(Vector::map(f, readVReg(status)));
   function Bool isFree(EngineStatus s) = s.free;
   function Bool isBusy(EngineStatus s) = s.busy;
   function Bool isReplying(EngineStatus s) = s.replying;

   // ---- Requests

   Reg#(State) state <- mkConfigReg(TakeHeader);
   Reg#(RequestHeader) header <- mkConfigRegU;
   Reg#(Word) tag <- mkConfigRegU;
   Reg#(Error) error <- mkConfigRegU;
   Reg#(UInt#(13)) left <- mkConfigRegU; // Words of the request still in the stream.
   Reg#(Bit#(n)) target <- mkConfigRegU;
   Reg#(UInt#(8)) answered <- mkConfigRegU;
   PulseWire forwarded <- mkPulseWireOR;
   FIFOF#(Word) answers <- mkQueue;

   // The header stays in the inbox, to be forwarded with the rest.
   rule takeHeader (state == TakeHeader);
      RequestHeader h = unpack(inbox.first);
      header <= h;
      left <= extend(h.length) + 2;
      state <= Choose;
   endrule

   rule choose (state == Choose && inbox.notEmpty);
      Bit#(n) named = truncate(header.engines);
      let forEngine = msb(pack(header.kind)) == 1;
      let known = named != 0 && header.engines == extend(named);
      target <= lowestOne(named & where(isFree));
      if (forEngine && known) begin
         if ((named & where(isFree)) != 0) state <= Forward;
      end
      // Counters waits for every engine, so that it covers all that came before it.
      else if (header.kind != Counters || where(isFree) == '1) begin
         error <= forEngine ? UnknownEngine
            : header.kind != Hello && header.kind != Counters ? UnknownKind
            : header.length != 0 ? Malformed : Ok;
         inbox.deq;
         left <= extend(header.length);
         state <= TakeTag;
      end
   endrule

   rule forward (state == Forward && forwarded);
      inbox.deq;
      left <= left - 1;
      if (left == 1) state <= TakeHeader;
   endrule

   rule takeTag (state == TakeTag);
      tag <= inbox.first;
      inbox.deq;
      answered <= 0;
      state <= left == 0 ? Answer : Skip;
   endrule

   rule skip (state == Skip);
      inbox.deq;
      left <= left - 1;
      if (left == 1) state <= Answer;
   endrule

   Bool reporting = header.kind == Counters && error == Ok;

   rule answer (state == Answer);
      Length length = reporting ? fromInteger(List::length(counters.words)) : error == Ok ? 2 : 0;
      let top = lst(pack(ResponseHeader {kind: header.kind, length: length, unused: 0, error: error, engine: 0}), tag);
      answers.enq(reporting
         ? List::select(List::append(top, counters.words), answered)
         : List::select(List::append(top, lst(protocolVersion, fromInteger(engines))), pack(answered)[1:0]));
      answered <= answered + 1;
      if (extend(answered) == length + 1) begin
         if (reporting) counters.clear;
         state <= TakeHeader;
      end
   endrule

   // ---- Responses. Source n is the router itself.

   Reg#(Bit#(TAdd#(n, 1))) source <- mkConfigReg(0);
   Reg#(Bool) atHeader <- mkConfigRegU;
   Reg#(UInt#(13)) toRelay <- mkConfigRegU;
   Reg#(Bit#(2)) resting <- mkConfigReg(0); // Outlasts the delay in `status` after a response.
   Vector#(TAdd#(n, 1), RWire#(Word)) offered <- Vector::replicateM(mkRWire);
   Reg#(Bit#(n)) finished <- mkConfigReg(0);

   function Bool hears(Integer i) = source[i] == 1 && outbox.notFull;

   rule offerAnswer (hears(engines));
      offered[engines].wset(answers.first);
      answers.deq;
   endrule

   function Bool isOffered(RWire#(Word) w) = isValid(w.wget);
   function Word offer(RWire#(Word) w) = fromMaybe(0, w.wget);
   Bool relaying = Vector::any(isOffered, offered);
   Word relayed = Vector::fold(\| , Vector::map(offer, offered));
   ResponseHeader heard = unpack(relayed);

   (* fire_when_enabled *)
   rule relay (outbox.notFull);
      let last = relaying && !atHeader && toRelay == 1;
      resting <= {resting[0], pack(last)};
      if (source == 0) begin
         if (resting == 0) source <= lowestOne({pack(answers.notEmpty), where(isReplying)});
         atHeader <= True;
      end
      else if (relaying) begin
         ResponseHeader stamped = heard;
         for (Integer i = 0; i < engines; i = i + 1)
            if (source[i] == 1) stamped.engine = fromInteger(i);
         outbox.enq(atHeader ? pack(stamped) : relayed);
         toRelay <= atHeader ? extend(heard.length) + 1 : toRelay - 1;
         atHeader <= False;
         if (last) source <= 0;
      end
   endrule

   // The counters stand still while they are being reported.
   (* fire_when_enabled, no_implicit_conditions *)
   rule count;
      finished <= relaying && atHeader && heard.kind == Job ? truncate(source) : 0;
      function List#(Bool) ofEngine(Integer i) = lst(status[i].busy, !status[i].busy, finished[i] == 1);
      let requestStalled = !inbox.notFull;
      let responseStalled = !outbox.notFull;
      let events = List::append(
         lst(True, requestStalled, responseStalled), List::concat(List::map(ofEngine, upto(0, engines - 1))));
      let counting = !(reporting && (state == TakeTag || state == Answer));
      counters.count(List::map(\&& (counting), events));
   endrule

   function EnginePort port(Integer i) = interface EnginePort;
      interface Client link;
         interface Get request;
            method ActionValue#(Word) get if (state == Forward && target[i] == 1);
               forwarded.send;
               return inbox.first;
            endmethod
         endinterface
         interface Put response;
            method Action put(Word w) if (hears(i)) = offered[i].wset(w);
         endinterface
      endinterface
      method watch = status[i]._write;
   endinterface;

   interface Cluster host;
      interface link = toGPServer(inbox, outbox);
      method Bool idle = state == TakeHeader && !inbox.notEmpty && !answers.notEmpty && source == 0
         && !outbox.notEmpty && where(isFree) == '1;
      method Bool busy = where(isBusy) != 0;
   endinterface
   interface ports = genWith(port);
endmodule

endpackage
