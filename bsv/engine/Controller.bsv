// Serves an engine's messages, one at a time, and runs its sequencer.
//
// It never sees a whole element, only words, so every engine shares this one module. Its orders
// come from registers: loading takes a few cycles more, and no path of it reaches the wide logic.
package Controller;

import ClientServer :: *;
import ConfigReg :: *;
import DReg :: *;
import FieldUnit :: *;
import GetPut :: *;
import Isa :: *;
import Protocol :: *;
import Queue :: *;
import Sequencer :: *;

export Orders(..), Sensed(..), Controller(..), mkController;

typedef struct {
   Maybe#(Word) gather;     // Shift this word into the element being gathered.
   Bool scrub;              // Clear that element.
   Maybe#(Register) write;  // Store it, with this cycle's word in it, in a register
   Maybe#(TableIndex) load; // or in a table.
   Maybe#(Register) read;   // `Sensed.word` is to be word `part` of this register,
   UInt#(8) part;           // or else word `part` of the description.
} Orders deriving (Bits);

typedef struct {
   UInt#(8) lastElementWord;
   UInt#(8) lastTextWord;
   Word word; // It follows `part` by one cycle, and `read` by three.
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

typedef enum {
   Idle, TakeTag, Decode, TakeFirst, TakeShape, Check, NextElement, TakeElement, TakeDigits, TakeProgram,
   Malform, Skip, Run, Wipe, Settle, Measure, SendHeader, SendTag, SendFlags, SendCycles, NextOutput, SendOutput
} State deriving (Bits, Eq, FShow);

module mkController(Controller);
   Sequencer sequencer <- mkSequencer;
   FIFOF#(Word) inbox <- mkQueue;
   FIFOF#(Word) outbox <- mkQueue;
   Reg#(Sensed) sensed <- mkBypassWire;

   // Power-up wipes the engine as a Reset does, but owes no response.
   Reg#(State) state <- mkConfigReg(Wipe);
   Reg#(Bool) owed <- mkConfigReg(False);
   Reg#(UInt#(12)) at <- mkConfigReg(0); // The address that the message is at.
   Reg#(UInt#(8)) part <- mkConfigRegU;  // The word within an element, an instruction or the text.
   Reg#(Kind) kind <- mkConfigRegU;
   Reg#(Length) left <- mkConfigRegU;    // Words of the request to come, then of the response.
   Reg#(Bool) more <- mkConfigRegU;      // Some of the request is to come.
   Reg#(Word) tag <- mkConfigRegU;
   Reg#(Error) error <- mkConfigRegU;
   Reg#(JobShape) shape <- mkConfigRegU;
   Reg#(Bool) outOfRange <- mkConfigRegU;
   Reg#(Word) first <- mkConfigRegU;     // An address, a cycle limit, or the low half of an instruction.
   Reg#(Word) cycles <- mkConfigRegU;
   Reg#(Bool) overdue <- mkConfigRegU;
   Reg#(Bit#(3)) delay <- mkConfigRegU;  // Empties as `Sensed.word` catches up.

   Reg#(Bool) gather <- mkDReg(False);
   Reg#(Bool) scrub <- mkDReg(False);
   Reg#(Bool) write <- mkDReg(False);
   Reg#(Bool) load <- mkDReg(False);
   Reg#(Word) gathered <- mkConfigRegU;
   Reg#(Register) storeAt <- mkConfigRegU;

   Register here = truncate(pack(at));
   Bool atElementEnd = part == sensed.lastElementWord;
   Bool wantsWord = more && msb(at) == 0;

   function ActionValue#(Word) take = actionvalue
      inbox.deq;
      left <= left - 1;
      more <= left != 1;
      return inbox.first;
   endactionvalue;

   (* fire_when_enabled, no_implicit_conditions *)
   rule follow;
      storeAt <= here;
      overdue <= state == Run && cycles == first;
      if (state == Decode) cycles <= 0;
      else if (sequencer.active) cycles <= cycles + 1;
   endrule

   // ---- The request

   rule takeHeader (state == Idle);
      RequestHeader header = unpack(inbox.first);
      inbox.deq;
      kind <= header.kind;
      left <= header.length;
      more <= header.length != 0;
      owed <= True;
      state <= TakeTag;
   endrule

   rule takeTag (state == TakeTag);
      tag <= inbox.first;
      inbox.deq;
      state <= Decode;
   endrule

   rule decode (state == Decode);
      let bare = kind == Describe || kind == Reset;
      let known = bare || kind == Program || kind == Registers || kind == Tables || kind == Job;
      error <= known ? Ok : UnknownKind;
      at <= 0;
      part <= 0;
      state <= !known ? Skip : bare == more ? Malform : !bare ? TakeFirst : kind == Reset ? Wipe : Settle;
   endrule

   rule takeFirst (state == TakeFirst);
      let w <- take;
      first <= w;
      outOfRange <= w[31:11] != 0;
      state <= kind != Job ? Check : left == 1 ? Malform : TakeShape;
   endrule

   rule takeShape (state == TakeShape);
      let w <- take;
      shape <= unpack(truncate(w));
      outOfRange <= w[31:6] != 0;
      state <= Check;
   endrule

   rule check (state == Check);
      if (kind != Job) at <= unpack(truncate(first));
      state <= outOfRange ? Malform : kind == Program ? TakeProgram : NextElement;
   endrule

   rule nextElement (state == NextElement);
      let inputsTaken = kind == Job && here[2:0] == pack(shape.inputs);
      let wanted = more && pack(at)[11:8] == 0;
      if (inputsTaken) at <= 0;
      state <= inputsTaken ? TakeDigits : wanted ? TakeElement : kind == Job || more ? Malform : Skip;
   endrule

   rule takeElementWord (state == TakeElement);
      let w <- take;
      gathered <= w;
      gather <= True;
      part <= atElementEnd ? 0 : part + 1;
      write <= atElementEnd && kind != Tables;
      load <= atElementEnd && kind == Tables;
      if (atElementEnd) at <= at + 1;
      state <= atElementEnd ? NextElement : left == 1 ? Malform : TakeElement;
   endrule

   rule takeDigit (state == TakeDigits && wantsWord);
      let w <- take;
      sequencer.writeDigit(truncate(pack(at)), truncate(w));
      at <= at + 1;
   endrule

   rule endDigits (state == TakeDigits && !wantsWord);
      if (!more) sequencer.start;
      scrub <= True;
      state <= more ? Malform : Run;
   endrule

   rule takeInstruction (state == TakeProgram && wantsWord);
      let w <- take;
      first <= w;
      part <= part + 1;
      if (lsb(part) == 1) begin
         sequencer.writeProgram(truncate(pack(at)), unpack({w, first}));
         at <= at + 1;
      end
   endrule

   rule endProgram (state == TakeProgram && !wantsWord);
      state <= more || lsb(part) == 1 ? Malform : Skip;
   endrule

   rule malform (state == Malform);
      error <= Malformed;
      state <= Skip;
   endrule

   rule skipWord (state == Skip && more);
      let w <- take;
   endrule

   rule endSkip (state == Skip && !more);
      scrub <= True;
      state <= Settle;
   endrule

   // ---- The work

   // A failed job leaves operations in flight. They drain while the engine is wiped.
   rule run (state == Run);
      let failed = sensed.slipped || (sequencer.active && overdue);
      at <= 0;
      if (failed) begin
         sequencer.stop;
         error <= sensed.slipped ? Slipped : Timeout;
      end
      state <= failed ? Wipe : sequencer.active ? Run : Measure;
   endrule

   // The register numbers wrap many times, so the last pass stores nothing but zeros.
   rule wipe (state == Wipe);
      scrub <= True;
      write <= True;
      sequencer.writeDigit(truncate(pack(at)), 0);
      at <= at + 1;
      state <= msb(at) == 1 ? Settle : Wipe;
   endrule

   rule settle (state == Settle && sensed.settled);
      at <= 0;
      state <= owed ? Measure : Idle;
   endrule

   // ---- The response

   Bool sendsText = error == Ok && kind == Describe;
   Bool sendsResult = error == Ok && kind == Job;
   Bool outputsCounted = here[2:0] == pack(shape.outputs);

   // A result's length is summed an output at a time.
   rule measure (state == Measure);
      let base = sendsText ? extend(sensed.lastTextWord) + 1 : sendsResult ? 2 : 0;
      left <= here[2:0] == 0 ? base : left + extend(sensed.lastElementWord) + 1;
      at <= at + 1;
      state <= sendsResult && !outputsCounted ? Measure : SendHeader;
   endrule

   rule sendHeader (state == SendHeader);
      outbox.enq(pack(ResponseHeader {kind: kind, length: left, unused: 0, error: error, engine: 0}));
      at <= 0;
      part <= 0;
      state <= SendTag;
   endrule

   rule sendTag (state == SendTag);
      outbox.enq(tag);
      state <= sendsText ? NextOutput : sendsResult ? SendFlags : Idle;
   endrule

   rule sendFlags (state == SendFlags);
      outbox.enq(extend(sequencer.flags));
      state <= SendCycles;
   endrule

   rule sendCycles (state == SendCycles);
      outbox.enq(cycles);
      state <= NextOutput;
   endrule

   rule nextOutput (state == NextOutput);
      delay <= '1;
      state <= (kind == Job ? outputsCounted : here[0] == 1) ? Idle : SendOutput;
   endrule

   rule await (state == SendOutput && delay[0] == 1);
      delay <= delay >> 1;
   endrule

   rule sendOutputWord (state == SendOutput && delay[0] == 0);
      let last = kind == Job ? atElementEnd : part == sensed.lastTextWord;
      outbox.enq(sensed.word);
      delay <= 1;
      part <= last ? 0 : part + 1;
      if (last) at <= at + 1;
      state <= last ? NextOutput : SendOutput;
   endrule

   function Maybe#(t) onlyWhen(Bool valid, t value) = valid ? tagged Valid value : tagged Invalid;

   interface Engine engine;
      interface link = toGPServer(inbox, outbox);
      method status = EngineStatus {
         free: state == Idle && !inbox.notEmpty && !outbox.notEmpty,
         busy: sequencer.active,
         replying: outbox.notEmpty};
   endinterface
   interface stepper = sequencer.stepper;
   method sense = sensed._write;
   method orders = Orders {
      gather: onlyWhen(gather, gathered),
      scrub: scrub,
      write: onlyWhen(write, storeAt),
      load: onlyWhen(load, storeAt),
      read: onlyWhen(state == SendOutput && kind == Job, storeAt | 8),
      part: part};
endmodule

endpackage
