// An engine: a sequencer, a register file and a field unit, served one message at a time.
//
// Elements cross the link as 32-bit words, low word first. That costs some tens of cycles a job,
// against tens of thousands for the job, and keeps a cluster's wiring narrow at any width.
package Engine;

import BuildList :: *;
import ClientServer :: *;
import ConfigReg :: *;
import Datapath :: *;
import FieldUnit :: *;
import GetPut :: *;
import Isa :: *;
import Json :: *;
import List :: *;
import Protocol :: *;
import Queue :: *;
import Sequencer :: *;
import Vector :: *;

export mkEngine, describeEngine;

function String describeEngine(
   String name, String multiplier, Integer lanes, Integer bits, Integer elementBits, List#(Member) unit
) = object(List::append(
   lst(text("name", name), text("multiplier", multiplier), number("lanes", lanes), number("bits", bits),
       number("element_bits", elementBits), describeOp("match", Match, matchLatency, 1, Nil)),
   unit));

typedef enum {
   Idle, TakeTag, TakeFirst, TakeShape, TakeElements, TakeDigits, TakeProgram, Skip,
   Run, Wipe, Settle, SendHeader, SendTag, SendText, SendFlags, SendCycles, Fetch, SendElement
} State deriving (Bits, Eq, FShow);

module mkEngine#(String description, Sequencer sequencer, FieldUnit#(element) unit)(Engine)
   provisos (Bits#(element, width), NumAlias#(words, TDiv#(width, 32)));

   let textRom = textWords(description);
   UInt#(6) lastWord = fromInteger(valueOf(words) - 1);

   Datapath#(element) datapath <- mkDatapath(sequencer, unit);
   FIFOF#(Word) inbox <- mkQueue;
   FIFOF#(Word) outbox <- mkQueue;

   // Power-up wipes the engine as a Reset does, but owes no response.
   Reg#(State) state <- mkConfigReg(Wipe);
   Reg#(Bool) owed <- mkConfigReg(False);
   Reg#(UInt#(12)) at <- mkConfigReg(0); // The address that the message is at.
   Reg#(Kind) kind <- mkConfigRegU;
   Reg#(Length) left <- mkConfigRegU; // Request words to come.
   Reg#(Bool) more <- mkConfigRegU;   // left != 0
   Reg#(Word) tag <- mkConfigRegU;
   Reg#(Error) error <- mkConfigRegU;
   Reg#(JobShape) shape <- mkConfigRegU;
   Reg#(UInt#(6)) part <- mkConfigRegU; // The word within an element or instruction.
   Reg#(Word) first <- mkConfigRegU; // A job's cycle limit, or the low half of an instruction.
   Reg#(Word) cycles <- mkConfigRegU;
   Reg#(Bool) overdue <- mkConfigRegU;
   Vector#(words, Reg#(Word)) gathered <- Vector::replicateM(mkConfigRegU);
   Reg#(Bool) scrub <- mkConfigReg(True); // Clears `gathered`, once the last element has been taken.
   RWire#(Word) arriving <- mkRWire;
   Reg#(Maybe#(TableIndex)) loading <- mkConfigReg(tagged Invalid);

   element incoming = unpack(pack(readVReg(gathered))[valueOf(width) - 1 : 0]);
   Register here = truncate(pack(at));

   function ActionValue#(Word) take = actionvalue
      inbox.deq;
      left <= left - 1;
      more <= left != 1;
      return inbox.first;
   endactionvalue;

   function Action refuse(Error cause) = action
      error <= cause;
      state <= Skip;
   endaction;

   (* fire_when_enabled, no_implicit_conditions *)
   rule offer;
      datapath.value(incoming);
      if (loading matches tagged Valid .index) unit.load(index, incoming);
   endrule

   rule takeHeader (state == Idle);
      RequestHeader header = unpack(inbox.first);
      inbox.deq;
      kind <= header.kind;
      left <= header.length;
      more <= header.length != 0;
      error <= Ok;
      owed <= True;
      at <= 0;
      part <= 0;
      state <= TakeTag;
   endrule

   rule takeTag (state == TakeTag);
      tag <= inbox.first;
      inbox.deq;
      case (kind)
         Describe, Reset: if (more) refuse(Malformed); else state <= kind == Reset ? Wipe : SendHeader;
         Program, Registers, Tables, Job: if (more) state <= TakeFirst; else refuse(Malformed);
         default: refuse(UnknownKind);
      endcase
   endrule

   rule takeFirst (state == TakeFirst);
      let w <- take;
      first <= w;
      if (kind == Job) state <= TakeShape;
      else if (w[31:11] != 0) refuse(Malformed);
      else begin
         at <= unpack(truncate(w));
         state <= kind == Program ? TakeProgram : TakeElements;
      end
   endrule

   rule lackShape (state == TakeShape && !more);
      refuse(Malformed);
   endrule

   rule takeShape (state == TakeShape && more);
      let w <- take;
      shape <= unpack(truncate(w));
      if (w[31:6] != 0) refuse(Malformed);
      else state <= TakeElements;
   endrule

   Bool inputsTaken = kind == Job && here[2:0] == pack(shape.inputs);
   Bool wantsElement = more && !inputsTaken && pack(at)[11:8] == 0;
   Bool endsElement = state == TakeElements && wantsElement && inbox.notEmpty && part == lastWord;

   rule takeElementWord (state == TakeElements && wantsElement);
      let w <- take;
      arriving.wset(w);
      part <= part == lastWord ? 0 : part + 1;
      if (part == lastWord) begin
         if (kind != Tables) datapath.write(here);
         at <= at + 1;
      end
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule gather;
      scrub <= (state == TakeElements && !wantsElement) || state == Wipe;
      if (scrub) writeVReg(gathered, unpack(0));
      else if (arriving.wget matches tagged Valid .w) writeVReg(gathered, shiftInAtN(readVReg(gathered), w));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule loadTable;
      loading <= endsElement && kind == Tables ? tagged Valid here : tagged Invalid;
   endrule

   rule endElements (state == TakeElements && !wantsElement);
      at <= 0;
      if (inputsTaken) state <= TakeDigits;
      else if (kind == Job || more || part != 0) refuse(Malformed);
      else state <= Skip;
   endrule

   Bool wantsWord = more && msb(at) == 0;

   rule takeDigit (state == TakeDigits && wantsWord);
      let w <- take;
      sequencer.writeDigit(truncate(pack(at)), truncate(w));
      at <= at + 1;
   endrule

   rule endDigits (state == TakeDigits && !wantsWord);
      if (more) refuse(Malformed);
      else begin
         sequencer.start;
         cycles <= 0;
         overdue <= False;
         state <= Run;
      end
   endrule

   rule takeInstruction (state == TakeProgram && wantsWord);
      let w <- take;
      first <= w;
      part <= part ^ 1;
      if (part != 0) begin
         sequencer.writeProgram(truncate(pack(at)), unpack({w, first}));
         at <= at + 1;
      end
   endrule

   rule endProgram (state == TakeProgram && !wantsWord);
      if (more || part != 0) refuse(Malformed);
      else state <= Skip;
   endrule

   rule skipWord (state == Skip && more);
      let w <- take;
   endrule

   rule endSkip (state == Skip && !more);
      state <= Settle;
   endrule

   // A failed job leaves operations in flight. They drain while the engine is wiped.
   rule run (state == Run);
      let failed = datapath.slipped || (sequencer.active && overdue);
      overdue <= cycles == first;
      if (sequencer.active) cycles <= cycles + 1;
      at <= 0;
      if (failed) begin
         sequencer.stop;
         error <= datapath.slipped ? Slipped : Timeout;
         state <= Wipe;
      end
      else if (!sequencer.active) state <= SendHeader;
   endrule

   rule wipe (state == Wipe);
      datapath.write(here);
      sequencer.writeDigit(truncate(pack(at)), 0);
      at <= at + 1;
      if (at == 2047) state <= Settle;
   endrule

   rule settle (state == Settle && unit.settled);
      state <= owed ? SendHeader : Idle;
   endrule

   Bool sendsText = error == Ok && kind == Describe;
   Bool sendsResult = error == Ok && kind == Job;

   rule sendHeader (state == SendHeader);
      function Length resultLength(Integer outputs) = fromInteger(2 + outputs * valueOf(words));
      Vector#(8, Length) resultLengths = genWith(resultLength);
      let length = sendsText ? fromInteger(List::length(textRom)) : sendsResult ? resultLengths[shape.outputs] : 0;
      outbox.enq(pack(ResponseHeader {kind: kind, length: length, unused: 0, error: error, engine: 0}));
      at <= 0;
      state <= SendTag;
   endrule

   rule sendTag (state == SendTag);
      outbox.enq(tag);
      state <= sendsText ? SendText : sendsResult ? SendFlags : Idle;
   endrule

   rule sendText (state == SendText);
      outbox.enq(List::select(textRom, here));
      at <= at + 1;
      if (here == fromInteger(List::length(textRom) - 1)) state <= Idle;
   endrule

   rule sendFlags (state == SendFlags);
      outbox.enq(extend(sequencer.flags));
      state <= SendCycles;
   endrule

   rule sendCycles (state == SendCycles);
      outbox.enq(cycles);
      part <= 0;
      state <= Fetch;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule aim (state == Fetch || state == SendElement);
      datapath.read(here | 8);
   endrule

   rule fetch (state == Fetch);
      let arrived = part == fromInteger(readLatency - 1);
      part <= arrived ? 0 : part + 1;
      if (here[2:0] == pack(shape.outputs)) state <= Idle;
      else if (arrived) state <= SendElement;
   endrule

   rule sendElementWord (state == SendElement);
      Bit#(TAdd#(width, 32)) padded = {0, pack(datapath.data)};
      Vector#(words, Word) parts = unpack(padded[32 * valueOf(words) - 1 : 0]);
      outbox.enq(parts[part]);
      part <= part == lastWord ? 0 : part + 1;
      if (part == lastWord) begin
         at <= at + 1;
         state <= Fetch;
      end
   endrule

   interface link = toGPServer(inbox, outbox);
   method status = EngineStatus {
      free: state == Idle && !inbox.notEmpty && !outbox.notEmpty,
      busy: sequencer.active,
      replying: outbox.notEmpty};
endmodule

endpackage
