// Small engines of one, two and four contexts, behind their routers, through one script: two resident
// programs, more jobs than contexts, each way in which a job can fail, and the alarm.
package EngineTb;

import BuildList :: *;
import ClientServer :: *;
import Cluster :: *;
import Controller :: *;
import Engines :: *;
import FieldUnit :: *;
import GetPut :: *;
import Isa :: *;
import List :: *;
import ModAdder :: *;
import Router :: *;
import Ssmm :: *;
import Testbench :: *;

export mkEngineTb;

typedef struct {
   List#(Word) request;
   List#(Word) response;
} Exchange;

function List#(Word) seal(Word header, Tag tag, List#(Word) payload);
   let words = cons(header, cons(tagWord(header, tag), payload));
   return isNull(payload) ? words : append(words, lst(foldl(crcStep, crcStart, words)));
endfunction

function Exchange exchange(Kind kind, Tag tag, List#(Word) asked, Error error, List#(Word) answered);
   function Length sealed(List#(Word) payload) = isNull(payload) ? 0 : fromInteger(length(payload) + 1);
   return Exchange {
      request: seal(pack(RequestHeader {kind: kind, length: sealed(asked), engines: 1}), tag, asked),
      response: seal(pack(ResponseHeader {kind: kind, length: sealed(answered), unused: 0, error: error, engine: 0}),
         tag, answered)};
endfunction

function List#(Word) encoded(Instruction word);
   word.parity = ~reduceXor(pack(word));
   return lst(truncate(pack(word)), truncateLSB(pack(word)));
endfunction

function Instruction doing(FieldOp op, Lane lane, Register a, Register b, Address pause);
   Instruction word = unpack(0);
   word.op = op;
   word.lane = lane;
   word.a = a;
   word.b = b;
   word.pauses = pause != 0;
   word.amount = pause;
   return word;
endfunction

function Instruction storing(Instruction word, Destination destination);
   word.store = Plain;
   word.destination = destination;
   return word;
endfunction

function Instruction steering(Control control, Address target);
   Instruction word = unpack(0);
   word.control = control;
   word.amount = target;
   return word;
endfunction

// Register 4 becomes the product of the two inputs, modulo the modulus whose two rows start at `rows`.
function List#(Instruction) multiplier(Shape shape, Register rows);
   let multiply = doing(Mul, 0, 0, 1, fromInteger(ssmmSpec(32).latency));
   return shape.contexts > 1
      ? lst(doing(Load, 0, rows, rows, 60), storing(multiply, 4), steering(Halt, 0))
      : lst(doing(Load, 0, rows, rows, 0), doing(Load, 1, rows + 1, rows + 1, 59), multiply, storing(steering(Halt, 0), 4));
endfunction

// The jobs of one batch are sent at once. The next batch waits for their responses.
function List#(List#(Exchange)) script(Shape shape);
   Word cycles = fromInteger(61 + ssmmSpec(32).latency + 2 + (shape.contexts > 1 ? 6 : 4));
   Register top = fromInteger(shape.registers - 4);
   function Exchange store(Address at, List#(Instruction) words) = exchange(Program, 1,
      cons(pack(ProgramHead {unused: 0, lastSecret: 7, address: at}), concat(map(encoded, words))), Ok, Nil);
   function List#(Word) job(Address at, Word x, Word y) =
      lst(pack(JobHead {unused: 0, limit: 0, outputs: 1, inputs: 2, address: at}), x, y);
   function Exchange product(Integer i);
      Integer m = mod(i, 3) == 0 ? 1009 : 65537;
      return exchange(mod(i, 4) == 1 && shape.contexts > 1 ? WideJob : Job, fromInteger(i),
         job(m == 1009 ? 0 : 8, fromInteger(900 + i), 1000), Ok,
         lst('hffff0000, cycles, crcStart, fromInteger(mod((900 + i) * 1000, m))));
   endfunction
   function List#(Exchange) refused(List#(Word) asked, Error error) = lst(exchange(Job, 2, asked, error, Nil));

   let loads = lst(
      exchange(Reset, 3, Nil, Ok, Nil),
      exchange(Registers, 4, lst(extend(top), 1009, 1009, 65537, 65537), Ok, Nil),
      store(0, multiplier(shape, top)), store(8, multiplier(shape, top + 2)), store(16, lst(steering(Jump, 16))));
   return lst(
      refused(job(0, 1, 1), NotLoaded), loads, map(product, upto(1, 9)),
      refused(append(job(0, 1, 1), lst(5)), WrongDigits), refused(take(2, job(0, 1, 1)), Malformed), lst(product(3)),
      refused(job(16, 1, 1), Timeout), refused(job(0, 1, 1), NotLoaded), loads, lst(product(2)));
endfunction

module [Module] mkTrial#(Integer contexts)(Check);
   let shape = Shape {words: 64, registers: 256, digits: 1024, flags: 2, inputs: 4, outputs: 2, contexts: contexts};
   Engine engine <- mkBinaryEngine(
      Plan#(32)'(Plan {name: "", multiplier: "", lanes: 1, shape: shape, controller: mkController(shape), rom: mkText}),
      mkSsmm, ssmmSpec(32), usualTraits, 4, tagged Wide tuple2(0, mkModAdder(0, 0)), tagged Sliced tuple2(64, mkDivider(64)));
   Reg#(Bool) lying <- mkReg(False);
   // In the end the engine claims an illegal state.
   Engine watched = interface Engine;
      interface link = engine.link;
      method abort = engine.abort;
      method EngineStatus status;
         let said = engine.status;
         said.derailed = said.derailed || lying;
         return said;
      endmethod
   endinterface;
   Router#(1) router <- mkRouter;
   Cluster cluster <- mkCluster(router, lst(watched));

   // Each request word, with the response words that must have come before it.
   List#(Word) requests = Nil;
   List#(UInt#(16)) after = Nil;
   List#(Word) responses = Nil;
   for (List#(List#(Exchange)) rest = script(shape); !isNull(rest); rest = tail(rest)) begin
      function List#(Word) asked(Exchange each) = each.request;
      function List#(Word) answered(Exchange each) = each.response;
      let words = concat(map(asked, head(rest)));
      after = append(after, replicate(length(words), fromInteger(length(responses))));
      requests = append(requests, words);
      responses = append(responses, concat(map(answered, head(rest))));
   end
   UInt#(16) expected = fromInteger(length(responses));

   Reg#(UInt#(16)) sent <- mkReg(0);
   Reg#(UInt#(16)) heard[2] <- mkCReg(2, 0);

   rule send (sent < fromInteger(length(requests)) && heard[1] >= select(after, sent));
      cluster.link.request.put(select(requests, sent));
      sent <= sent + 1;
   endrule

   rule hear;
      let word <- cluster.link.response.get;
      if (word != (heard[0] < expected ? select(responses, heard[0]) : 0))
         fail($format("with %0d contexts, word %0d is %h", contexts, heard[0], word));
      heard[0] <= heard[0] + 1;
   endrule

   Reg#(Bool) lied <- mkReg(False);

   rule lie;
      lying <= heard[1] == expected && !lied;
      lied <= heard[1] >= expected;
   endrule

   method Bool finished = heard[1] >= expected + 1024 && cluster.idle;
endmodule

(* synthesize *)
module [Module] mkEngineTb(Empty);
   let trials <- mapM(mkTrial, lst(1, 2, 4));
   mkVerdict(50_000, trials);
endmodule

endpackage
