// The router between two stand-in engines, one slow and one quick, that echo a job's one word.
package RouterTb;

import BuildList :: *;
import ClientServer :: *;
import Cluster :: *;
import GetPut :: *;
import List :: *;
import Protocol :: *;
import Queue :: *;
import Router :: *;
import Testbench :: *;

module mkEcho#(UInt#(8) cycles)(Engine);
   FIFOF#(Word) inbox <- mkQueue;
   FIFOF#(Word) outbox <- mkQueue;
   List#(Reg#(Word)) words <- replicateM(3, mkRegU);
   Reg#(Word) crc <- mkReg(crcStart);
   Reg#(UInt#(8)) step <- mkReg(0); // It takes four words, works, and sends three back.

   Bool taking = step < 4;
   Bool sending = step >= cycles + 4;
   Bool resting = step == 0 && !inbox.notEmpty && !outbox.notEmpty;

   rule advance;
      if (taking) begin
         inbox.deq;
         crc <= step == 3 ? crcStart : crcStep(crc, inbox.first);
         if (step == 3 && inbox.first != crc) fail($format("an engine got a damaged request"));
      end
      if (sending)
         outbox.enq(step == cycles + 4 ? words[0] & 'hf0010000 | 'h10000
            : step == cycles + 5 ? words[0] & 'hffff : words[0]);
      if (step < 3 || sending) begin
         words[0] <= words[1];
         words[1] <= words[2];
      end
      if (step < 3) words[2] <= inbox.first;
      step <= step == cycles + 6 ? 0 : step + 1;
   endrule

   interface link = toGPServer(inbox, outbox);
   method Action abort(Bool now) = action if (now) fail($format("the alarm was raised")); endaction;
   method status = EngineStatus {
      free: resting,
      idle: resting,
      busy: !taking && !sending,
      replying: outbox.notEmpty || step > cycles + 4,
      expecting: taking && step != 0 && !inbox.notEmpty,
      derailed: False};
endmodule

(* synthesize *)
module mkRouterTb(Empty);
   Router#(2) router <- mkRouter;
   Engine slow <- mkEcho(200);
   Engine quick <- mkEcho(1);
   Cluster cluster <- mkCluster(router, lst(slow, quick));

   function Length sealedLength(List#(Word) payload) = isNull(payload) ? 0 : fromInteger(length(payload) + 1);
   function List#(Word) seal(Word header, Tag tag, List#(Word) payload);
      let words = cons(header, cons(tagWord(header, tag), payload));
      return isNull(payload) ? words : append(words, lst(foldl(crcStep, crcStart, words)));
   endfunction
   function List#(Word) request(Kind kind, Bit#(16) engines, Tag tag, List#(Word) payload) =
      seal(pack(RequestHeader {kind: kind, length: sealedLength(payload), engines: engines}), tag, payload);
   function List#(Word) response(Kind kind, Error error, Bit#(8) engine, Tag tag, List#(Word) payload) =
      seal(pack(ResponseHeader {kind: kind, length: sealedLength(payload), unused: 0, error: error, engine: engine}),
         tag, payload);
   function List#(Word) damaged(List#(Word) words) = cons(head(words) ^ 'h40000, tail(words));

   let requests = concat(lst(
      request(Hello, 0, 1, Nil),
      request(Job, 'b11, 2, lst(20)), // The slow engine takes it, so the next four overtake it.
      request(Job, 'b11, 3, lst(30)),
      request(Job, 'b10, 4, lst(40)),
      request(Job, 'b110, 5, lst(50)),
      request(Hello, 0, 6, lst(60, 61)),
      request(Job, 'b01, 7, lst(70)),
      damaged(request(Job, 'b10, 8, lst(80))), // Nothing is heeded from here to the Hello with tag 0.
      request(Job, 'b10, 9, lst(0)),
      request(Hello, 0, 10, Nil),
      request(Hello, 0, 0, Nil),
      request(Job, 'b01, 11, lst(110))));
   let responses = concat(lst(
      response(Hello, Ok, 0, 1, lst(protocolVersion, 2)),
      response(Job, Ok, 1, 3, lst(30)),
      response(Job, Ok, 1, 4, lst(40)),
      response(Job, UnknownEngine, 0, 5, Nil),
      response(Hello, Malformed, 0, 6, Nil),
      response(Job, Ok, 0, 2, lst(20)),
      response(Job, Damaged, 0, 8, Nil),
      response(Hello, Ok, 0, 0, lst(protocolVersion, 2)),
      response(Job, Ok, 0, 7, lst(70)),
      response(Job, Ok, 0, 11, lst(110))));

   Reg#(UInt#(8)) sent <- mkReg(0);
   Reg#(UInt#(8)) heard <- mkReg(0);

   rule send (sent < fromInteger(length(requests)));
      cluster.link.request.put(select(requests, sent));
      sent <= sent + 1;
   endrule

   rule hear;
      let word <- cluster.link.response.get;
      if (word != select(responses, heard)) fail($format("word %0d is %h", heard, word));
      heard <= heard + 1;
   endrule

   mkVerdict(1500, lst(interface Check;
      method Bool finished = heard == fromInteger(length(responses)) && cluster.idle;
   endinterface));
endmodule

endpackage
