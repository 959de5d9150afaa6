// Serves an engine's messages, one at a time, and hands each job to its runner.
//
//    Idle -> Receiver -> Judge -+-> Run -> Conclude -+-> Replier -> Wiper -> Idle
//                               +--------------------+   (no job, or a bad one)
//
// With several contexts there is no Run: the controller goes back to Idle, and from there to Conclude when
// the oldest job has ended. It never sees a whole element, only words, so all engines of a shape share it.
package Controller;

import ClientServer :: *;
import ConfigReg :: *;
import Context :: *;
import DigitStream :: *;
import Exchange :: *;
import GetPut :: *;
import Intake :: *;
import Isa :: *;
import Protocol :: *;
import Queue :: *;
import ReadPort :: *;
import Receiver :: *;
import Replier :: *;
import Runner :: *;
import Scheduler :: *;
import Sequencer :: *;
import Shape :: *;
import Wiper :: *;

export Orders(..), Sensed(..), Controller(..), mkController;

typedef struct {
   Shifting shifting;
   Word incoming;
   Bool describing; // `Sensed.word` is to be word `part` of the description, and not an element's lowest.
   UInt#(9) part;
} Orders deriving (Bits);

typedef struct {
   UInt#(9) lastElementWord;
   UInt#(9) lastTextWord;
   Word word;
   Bool slipped;
   Bool settled;
} Sensed deriving (Bits);

interface Controller;
   interface Engine engine;
   interface Stepper stepper;
   (* always_ready, always_enabled *)
   method Action sense(Sensed sensed);
   (* always_ready *)
   method Orders orders;
endinterface

module mkController#(Shape shape)(Controller);
   checkShape(shape);
   Bool several = shape.contexts > 1;

   Runner runner <- several ? mkScheduler(shape) : mkSequencer(shape);
   FIFOF#(Word) inbox <- mkQueue;
   FIFOF#(Word) outbox <- mkQueue;
   Intake intake <- mkIntake(inbox);
   Wire#(Sensed) sensed <- mkBypassWire;
   Wire#(Bool) aborts <- mkBypassWire;
   Wire#(Maybe#(Kind)) opening <- mkBypassWire;
   Exchange exchange <- mkExchange(shape, aborts, opening);

   Reg#(Tag) tag <- mkConfigRegU;
   Reg#(Count) outputs <- mkConfigRegU;
   Reg#(Bool) admissible <- mkConfigRegU;
   Reg#(Bool) starting <- mkConfigReg(False);
   Reg#(Bool) atLastPart <- mkConfigRegU;
   Reg#(Bool) holding <- mkConfigReg(False);
   Reg#(Bool) ready <- mkConfigRegU;
   Reg#(Bool) derailed <- mkConfigReg(False);

   Receiver receiver <- mkReceiver(shape, exchange, intake, runner, ready, atLastPart);
   Replier replier <- mkReplier(exchange, outbox, Contents {
      tag: tag, outputs: outputs, report: runner.report, digest: several ? runner.digest : intake.crc,
      word: sensed.word, lastElementWord: sensed.lastElementWord, lastTextWord: sensed.lastTextWord},
      runner.accessed, atLastPart);
   Wiper wiper <- mkWiper(shape, exchange, runner, receiver.lastSecret, sensed.settled);

   function Bool in(State s) = exchange.in(s);
   let asked = exchange.asked;
   Word waiting <- mkFront(inbox);
   Bool greets = in(Idle) && intake.got;
   Bool resumes = several && in(Idle) && !intake.got && runner.finished;
   Bool wide = several && exchange.kind == WideJob;

   // A job waits in the inbox for its contexts, and any other request until all jobs have been answered.
   (* fire_when_enabled, no_implicit_conditions *)
   rule listen;
      RequestHeader next = unpack(waiting);
      admissible <= in(Idle) && !starting && inbox.notEmpty
         && (next.kind == Job ? runner.vacant : next.kind == WideJob ? runner.spacious : runner.empty);
      let greeting = in(Idle) && (!several || (admissible && !runner.finished));
      intake.want(greeting ? Header : in(TakeTag) ? TagWord : receiver.taking ? Payload : Nothing, runner.consumed);
      if (in(Finish) || in(WipeRegisters) || starting) intake.restart;
      if (aborts) inbox.clear;
      if (aborts) outbox.clear;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule open;
      RequestHeader header = unpack(intake.word);
      JobHead head = unpack(intake.word);
      opening <= greets ? tagged Valid header.kind
         : resumes ? tagged Valid (runner.ticket.wide ? WideJob : Job) : tagged Invalid;
      if (greets) exchange.move(Idle, TakeTag);
      if (resumes) exchange.move(Idle, Conclude);

      if (resumes) tag <= runner.ticket.tag;
      else if (in(TakeTag)) tag <= truncate(intake.word);
      if (resumes) outputs <= runner.ticket.outputs;
      else if (receiver.admitting) outputs <= head.outputs;
      if (receiver.admitting) runner.admit(head);
   endrule

   Bool accepted = exchange.ok && asked.job;

   (* fire_when_enabled, no_implicit_conditions *)
   rule judge (in(Judge));
      exchange.rewind;
      once(exchange, Compared, exchange.move(Judge, !accepted ? Measure : several ? Idle : Run));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule run (in(Run) && !starting && runner.finished);
      exchange.move(Run, Conclude);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule conclude (in(Conclude));
      exchange.rewind;
      once(exchange, Drained, exchange.move(Conclude, Measure));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule blame ((in(Run) || in(Conclude)) && exchange.ok);
      let faults = runner.report.faults;
      if (faults.checkFailed) exchange.refuse(CheckFailed);
      else if (faults.slipped) exchange.refuse(Slipped);
      else if (faults.timeout) exchange.refuse(Timeout);
      else if (faults.wrongDigits) exchange.refuse(WrongDigits);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule follow;
      starting <= in(Judge) && exchange.over(Compared) && accepted && !aborts;
      atLastPart <= exchange.part == (asked.describe ? sensed.lastTextWord : sensed.lastElementWord);
      holding <= in(TakeElement) || in(StoreElement) || in(FetchOutput) || in(SendOutput);
      ready <= wiper.ready;
      derailed <= !aborts && (exchange.derailed || runner.derailed);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule direct;
      // The digits start again before they are written, read or wiped. Only a job or a Reset has any.
      let concerned = asked.job || asked.restart;
      runner.obey(
         Wishes {
            greets: greets, resumes: resumes, job: asked.job, wide: wide, starts: starting,
            stops: in(Run) && !exchange.ok, retires: wiper.done, aborts: aborts,
            digits: DigitOrders {
               rewinds: aborts || (concerned && (in(Decode) || in(Judge) || in(Finish))),
               writes: isValid(receiver.digit), wipes: in(WipeDigits) && !runner.digitsFull,
               forgets: in(WipeRegisters), value: validValue(receiver.digit)},
            access: Access {stores: in(StoreElement), fetches: in(FetchOutput), clears: in(WipeRegisters)},
            at: truncate(lowBits(log2(shape.registers), exchange.at)), slipped: sensed.slipped},
         Ticket {tag: tag, wide: wide, outputs: outputs});
   endrule

   Bool resting = in(Idle) && !intake.got && !starting && !inbox.notEmpty && !outbox.notEmpty;

   interface Engine engine;
      interface link = toGPServer(inbox, outbox);
      method abort = aborts._write;
      method status = EngineStatus {
         free: resting && runner.vacant,
         idle: resting && runner.empty,
         busy: runner.busy,
         replying: replier.replying,
         expecting: (in(TakeTag) || receiver.taking) && !inbox.notEmpty && !intake.got && !intake.gotTrailer,
         derailed: derailed};
   endinterface

   interface stepper = runner.stepper;
   method sense = sensed._write;
   method orders = Orders {
      shifting: Shifting {holds: holding, shifts: replier.shifts || (in(TakeElement) && intake.got)},
      incoming: intake.word,
      describing: asked.describe,
      part: exchange.part};
endmodule

endpackage
