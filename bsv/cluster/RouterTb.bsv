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
   Reg#(UInt#(8)) step <- mkReg(0); // It takes three words, works, and sends them back.

   Bool taking = step < 3;
   Bool sending = step >= cycles + 3;

   rule advance;
      if (taking) inbox.deq;
      if (sending) outbox.enq(step == cycles + 3 ? words[0] & 'hffff0000 : words[0]);
      if (taking || sending) begin
         words[0] <= words[1];
         words[1] <= words[2];
      end
      if (taking) words[2] <= inbox.first;
      step <= step == cycles + 5 ? 0 : step + 1;
   endrule

   interface link = toGPServer(inbox, outbox);
   method status = EngineStatus {
      free: step == 0 && !inbox.notEmpty && !outbox.notEmpty,
      busy: !taking && !sending,
      replying: outbox.notEmpty};
endmodule

(* synthesize *)
module mkRouterTb(Empty);
   Router#(2) router <- mkRouter;
   Engine slow <- mkEcho(200);
   Engine quick <- mkEcho(1);
   Cluster cluster <- mkCluster(router, lst(slow, quick));

   function List#(Word) request(Kind kind, Bit#(16) engines, Word tag, List#(Word) payload) =
      cons(pack(RequestHeader {kind: kind, length: fromInteger(length(payload)), engines: engines}),
         cons(tag, payload));
   function List#(Word) response(Kind kind, Error error, Bit#(8) engine, Word tag, List#(Word) payload) =
      cons(pack(ResponseHeader {
         kind: kind, length: fromInteger(length(payload)), unused: 0, error: error, engine: engine}),
         cons(tag, payload));

   let requests = concat(lst(
      request(Hello, 0, 1, Nil),
      request(Job, 'b11, 2, lst(20)), // The slow engine takes it, so the next four overtake it.
      request(Job, 'b11, 3, lst(30)),
      request(Job, 'b10, 4, lst(40)),
      request(Job, 'b110, 5, lst(50)),
      request(Hello, 0, 6, lst(60, 61)),
      request(Job, 'b01, 7, lst(70))));
   let responses = concat(lst(
      response(Hello, Ok, 0, 1, lst(protocolVersion, 2)),
      response(Job, Ok, 1, 3, lst(30)),
      response(Job, Ok, 1, 4, lst(40)),
      response(Job, UnknownEngine, 0, 5, Nil),
      response(Hello, Malformed, 0, 6, Nil),
      response(Job, Ok, 0, 2, lst(20)),
      response(Job, Ok, 0, 7, lst(70))));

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

   mkVerdict(1000, lst(interface Check;
      method Bool finished = heard == fromInteger(length(responses)) && cluster.idle;
   endinterface));
endmodule

endpackage
