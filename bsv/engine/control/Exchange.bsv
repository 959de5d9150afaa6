// What the controller's parts share: the state of one request and its response, and their counters.
//
// Any rule may call any action here, and those of one cycle are ORed. So each state has a rule of its own,
// although the compiler cannot know that just one of their bits is set.
package Exchange;

import Assert :: *;
import ConfigReg :: *;
import FieldUnit :: *;
import Isa :: *;
import Protocol :: *;
import Shape :: *;
import Vector :: *;

export State(..), Wait(..), Asked(..), asking, Exchange(..), mkExchange, once;

typedef enum {
   Idle,
   // Receiver.bsv
   TakeTag, Decode, TakeHead, Place, NextElement, TakeElement, StoreElement, TakeDigits, TakeProgram, Skip, Check, Judge,
   // Controller.bsv
   Run, Conclude,
   // Replier.bsv
   Measure, SendHeader, SendTag, SendFlags, SendCycles, SendDigest, NextOutput, FetchOutput, SendOutput, Finish,
   // Wiper.bsv
   WipeDigits, WipeRegisters
} State deriving (Bits, Eq, FShow);
typedef 27 States;

// No message is in a hurry, so every wide comparison has a register, and a state waits for it.
typedef enum {
   Compared = 1, // 2 cycles: a register has been written, and a comparison has followed it.
   Shifted = 2,  // 4 cycles: the next word of an element has reached the operand register's end.
   Drained = 3   // 8 cycles: a job's last word has left the datapath, and any fault has become `error`.
} Wait deriving (Bits);

typedef struct {
   Bool describe;
   Bool restart;
   Bool instructions;
   Bool registers;
   Bool job;
} Asked deriving (Bits);

function Asked asking(Shape shape, Kind kind) = Asked {
   describe: kind == Describe, restart: kind == Reset, instructions: kind == Program, registers: kind == Registers,
   job: kind == Job || (shape.contexts > 1 && kind == WideJob)};

(* always_ready *)
interface Exchange;
   method Bool in(State state);
   method Action move(State from, State to);
   // The wait is over. It goes on only for as long as `linger` is called.
   method Bool over(Wait which);
   method Action linger;

   method Kind kind;
   method Asked asked;
   method Error error;
   // Two cycles after `refuse`, and after a new request.
   method Bool ok;
   method Action refuse(Error error);

   // The address that the message is at.
   method Bit#(13) at;
   method Action rewind;
   method Action seek(Address address);
   method Action step;
   // The word within an element, an instruction or the text.
   method UInt#(9) part;
   method Action firstPart;
   method Action nextPart;

   // Not exactly one state's bit is set, as far as one flip can do that.
   method Bool derailed;
endinterface

// Does nothing until the wait is over.
function Action once(Exchange exchange, Wait which, Action what) = action
   if (exchange.over(which)) what;
   else exchange.linger;
endaction;

// Power-up and `aborts` both wipe the engine, as a Reset does.
module mkExchange#(Shape shape, Bool aborts, Maybe#(Kind) opening)(Exchange);
   function Bit#(States) bitOf(State s) = 1 << pack(s);
   function Bool sent(PulseWire w) = w;

   Reg#(Bit#(States)) state <- mkConfigReg(bitOf(WipeDigits));
   Vector#(States, PulseWire) leaves <- replicateM(mkPulseWireOR);
   Vector#(States, PulseWire) enters <- replicateM(mkPulseWireOR);
   Reg#(Bit#(4)) waited <- mkConfigRegU;
   PulseWire lingers <- mkPulseWireOR;

   Reg#(Kind) its <- mkConfigRegU;
   Reg#(Asked) wanted <- mkConfigReg(asking(shape, Reset));
   Reg#(Error) verdict <- mkConfigRegU;
   Reg#(Bool) sound <- mkConfigRegU;
   Vector#(TExp#(SizeOf#(Error)), PulseWire) refusals <- replicateM(mkPulseWireOR);

   Reg#(Bit#(13)) address <- mkLowBits(log2(max(shape.words, shape.registers)) + 1);
   RWire#(Address) sought <- mkRWire;
   PulseWire rewinds <- mkPulseWireOR;
   PulseWire steps <- mkPulseWireOR;
   Reg#(UInt#(9)) word <- mkConfigRegU;
   PulseWire begins <- mkPulseWireOR;
   PulseWire continues <- mkPulseWireOR;

   (* fire_when_enabled, no_implicit_conditions *)
   rule advance;
      state <= aborts ? bitOf(WipeDigits) : state & ~pack(map(sent, leaves)) | pack(map(sent, enters));
      waited <= lingers ? waited + 1 : 0;

      if (opening matches tagged Valid .k) its <= k;
      if (aborts) wanted <= asking(shape, Reset);
      else if (opening matches tagged Valid .k) wanted <= asking(shape, k);
      Bit#(SizeOf#(Error)) code = 0;
      for (Integer i = 0; i < 2 ** valueOf(SizeOf#(Error)); i = i + 1) code = code | onlyIf(refusals[i], fromInteger(i));
      if (isValid(opening)) verdict <= Ok;
      else if (any(sent, refusals)) verdict <= unpack(code);
      sound <= verdict == Ok;

      if (rewinds) address <= 0;
      else if (sought.wget matches tagged Valid .a) address <= extend(a);
      else if (steps) address <= address + 1;
      if (begins) word <= 0;
      else if (continues) word <= word + 1;
   endrule

   // In Verilog a flipped bit must reach the router's alarm, and not end the simulation.
   if (genC) begin
      (* fire_when_enabled, no_implicit_conditions *)
      rule check;
         dynamicAssert(countOnes(state) == 1, "the controller is in exactly one state");
         dynamicAssert((pack(map(sent, leaves)) & ~state) == 0, "only the current state is left");
         dynamicAssert(countOnes(pack(map(sent, refusals))) <= 1, "a cycle has at most one error");
         dynamicAssert(!(lingers && any(sent, leaves)), "a state is entered with no wait behind it");
      endrule
   end

   method Bool in(State s) = state[pack(s)] == 1;

   method Action move(State from, State to);
      leaves[pack(from)].send;
      enters[pack(to)].send;
   endmethod

   method Bool over(Wait which) = waited[pack(which)] == 1;
   method linger = lingers.send;
   method kind = its;
   method asked = wanted;
   method error = verdict;
   method ok = sound;
   method Action refuse(Error e) = refusals[pack(e)].send;
   method at = address;
   method rewind = rewinds.send;
   method seek = sought.wset;
   method step = steps.send;
   method part = word;
   method firstPart = begins.send;
   method nextPart = continues.send;
   method Bool derailed = reduceXor(state) == 0;
endmodule

endpackage
