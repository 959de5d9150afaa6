// Takes a request, from its tag to the verdict on it.
//
// A request is stored as it comes, and its CRC comes last. So a load that fails locks the engine until a
// Reset, and a job starts only after its check.
package Receiver;

import ConfigReg :: *;
import Exchange :: *;
import Intake :: *;
import Isa :: *;
import Protocol :: *;
import Runner :: *;
import Shape :: *;

export Receiver(..), mkReceiver;

(* always_ready *)
interface Receiver;
   // It is in a state that takes payload.
   method Bool taking;
   // A job's head is in the intake.
   method Bool admitting;
   // In this cycle, a digit of the intake's word is to be written.
   method Maybe#(Digits) digit;
   // The highest register that any resident program writes.
   method Destination lastSecret;
endinterface

module mkReceiver#(Shape shape, Exchange exchange, Intake intake, Runner runner, Bool ready, Bool atLastPart)(Receiver);
   Reg#(Count) inputs <- mkConfigRegU;
   Reg#(Destination) secrets <- mkConfigRegU;
   Reg#(Bool) beyond <- mkConfigRegU;
   Reg#(Bool) atInputsEnd <- mkConfigRegU;
   Reg#(Bool) intact <- mkConfigRegU;
   Reg#(Bool) highDigit <- mkConfigReg(False);

   function Bool in(State s) = exchange.in(s);
   let asked = exchange.asked;
   JobHead jobHead = unpack(intake.word);
   ProgramHead programHead = unpack(intake.word);
   Bool lowDigit = in(TakeDigits) && intake.got && !runner.digitsFull;

   // The trailer ends a state that takes payload, wherever that is. Past a memory's end, the rest is skipped.
   function Action take(State here, Bool midway, Bool full, Action store) = action
      if (intake.gotTrailer) exchange.move(here, Check);
      else if (intake.got && full) exchange.move(here, Skip);
      else if (intake.got) store;
      if ((intake.gotTrailer && midway) || (intake.got && full)) exchange.refuse(Malformed);
   endaction;

   (* fire_when_enabled, no_implicit_conditions *)
   rule compare;
      beyond <= asked.registers ? intake.word >> log2(shape.registers) != 0
         : programHead.address >> log2(shape.words) != 0 || (asked.job ? jobHead.unused != 0 : programHead.unused != 0);
      atInputsEnd <= asked.job && truncate(exchange.at) == inputs;
      intact <= intake.crc == 0;
      highDigit <= lowDigit;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule takeTag (in(TakeTag) && intake.got);
      exchange.move(TakeTag, Decode);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule decode (in(Decode));
      if (pack(asked) == 0) exchange.refuse(UnknownKind);
      else if ((asked.describe || asked.restart) != intake.exhausted) exchange.refuse(Malformed);
      else if (asked.job && !ready) exchange.refuse(NotLoaded);
      exchange.rewind;
      exchange.firstPart;
      once(exchange, Compared, exchange.move(Decode, intake.exhausted ? Judge : exchange.ok ? TakeHead : Skip));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule takeHead (in(TakeHead));
      take(TakeHead, True, False, exchange.move(TakeHead, Place));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule place (in(Place));
      inputs <= jobHead.inputs;
      if (asked.instructions) secrets <= programHead.lastSecret;
      if (!asked.job) exchange.seek(programHead.address);
      if (beyond) exchange.refuse(Malformed);
      exchange.move(Place, beyond ? Skip : asked.instructions ? TakeProgram : NextElement);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule nextElement (in(NextElement));
      exchange.firstPart;
      once(exchange, Compared, exchange.move(NextElement, atInputsEnd ? TakeDigits : TakeElement));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule takeElement (in(TakeElement));
      take(TakeElement, asked.job || exchange.part != 0, exchange.at[log2(shape.registers)] == 1, action
         exchange.nextPart;
         if (atLastPart) exchange.move(TakeElement, StoreElement);
      endaction);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule storeElement (in(StoreElement) && runner.accessed);
      exchange.step;
      exchange.move(StoreElement, NextElement);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule takeDigits (in(TakeDigits));
      take(TakeDigits, False, runner.digitsFull, noAction);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule takeProgram (in(TakeProgram));
      let upper = lsb(exchange.part) == 1;
      take(TakeProgram, upper, exchange.at[log2(shape.words)] == 1, action
         runner.writeProgram(truncate(exchange.at), upper, intake.word);
         exchange.nextPart;
         if (upper) exchange.step;
      endaction);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule skip (in(Skip));
      take(Skip, False, False, noAction);
   endrule

   // A damaged word can look like any other fault, so this verdict overrides theirs.
   (* fire_when_enabled, no_implicit_conditions *)
   rule check (in(Check));
      once(exchange, Compared, action
         if (!intact) exchange.refuse(Damaged);
         exchange.move(Check, Judge);
      endaction);
   endrule

   method Bool taking = in(TakeHead) || in(TakeElement) || in(TakeDigits) || in(TakeProgram) || in(Skip);
   method Bool admitting = in(Place) && asked.job;
   method Maybe#(Digits) digit = unpack({pack(lowDigit || highDigit), highDigit ? intake.word[31:16] : intake.word[15:0]});
   method lastSecret = secrets;
endmodule

endpackage
