// Merges responses, a whole message at a time, and seals each with its head's check and its CRC.
// Sources 0 to n - 1 are the engines, and source n is the router itself.
//
// An alarm ends any response with more zeros than the longest has words. No head of zeros is sound, so the
// host finds them wherever it was.
package Responses;

import ConfigReg :: *;
import GetPut :: *;
import Protocol :: *;
import Queue :: *;
import Requests :: *;
import Vector :: *;

export Responses(..), mkResponses, alarmBits;

// An alarm has at least 2^alarmBits zeros.
Integer alarmBits = 10;

interface Responses#(numeric type n);
   interface Vector#(TAdd#(n, 1), Put#(Word)) sources;
   interface Get#(Word) host;
   // The engine, if any, whose response to a Job is starting.
   method Bit#(n) finished;
   method Bool stalled;
   method Bool empty;
   // Not just one step is under way, or a source has left its response unfinished.
   method Bool derailed;
endinterface

module mkResponses#(Bit#(TAdd#(n, 1)) replying, Bool alarm)(Responses#(n));
   FIFOF#(Word) heard <- mkQueue;
   FIFOF#(Word) outbox <- mkQueue;
   Vector#(TAdd#(n, 1), RWire#(Word)) offered <- replicateM(mkRWire);

   // The steps of a response.
   Reg#(Bool) choosing <- mkConfigReg(True);
   Reg#(Bool) measuring <- mkConfigReg(False);
   Reg#(Bool) relaying <- mkConfigReg(False);
   Reg#(Bool) closing <- mkConfigReg(False);
   Reg#(Bool) trailing <- mkConfigReg(False);
   Reg#(Bool) alarming <- mkConfigReg(False);
   Reg#(Bool) atHeader <- mkConfigRegU;
   Reg#(Bool) atTag <- mkConfigReg(False);
   Reg#(Bool) lengthens <- mkConfigRegU; // At a header whose length is to count a CRC.

   Reg#(Bit#(TAdd#(n, 1))) source <- mkConfigReg(0);
   Reg#(UInt#(4)) engine <- mkConfigRegU;
   Reg#(Bit#(13)) count <- mkConfigRegU;   // It rises from -1 - length, and is 0 at the source's last word.
   Reg#(Bool) trailed <- mkConfigRegU;     // There is a payload, and so a CRC.
   Reg#(Bool) fresh <- mkConfigReg(False); // A word has just entered the outbox.
   Reg#(Bit#(n)) jobOf <- mkConfigReg(0);

   // A step of the CRC takes two cycles, and so about one LUT a bit. A word is added in the cycle after
   // it was sent, and the sum is multiplied as the next is sent. So at the tag it still holds the header.
   Reg#(Word) crc <- mkConfigRegU;

   Word word <- mkFront(heard);
   Word sent <- mkFront(outbox);
   ResponseHeader header = unpack(word);
   Bool relays = relaying && heard.notEmpty && outbox.notFull;
   Bool warns = alarming && !alarm && outbox.notFull;

   function Bool isOffered(RWire#(Word) w) = isValid(w.wget);
   function Word offer(Integer i) = source[i] == 1 ? validValue(offered[i].wget) : 0;

   rule hear (any(isOffered, offered));
      Vector#(TAdd#(n, 1), Word) offers = genWith(offer);
      heard.enq(fold(\| , offers));
   endrule

   // Closing also outlasts the delay in `replying` after a response.
   (* fire_when_enabled, no_implicit_conditions *)
   rule step;
      let measures = measuring && heard.notEmpty;
      let ends = relays && msb(count) == 0;
      let closes = closing && outbox.notFull;
      let warned = alarming && count[alarmBits] == 1 && !warns;
      choosing <= !alarm && ((choosing && replying == 0) || (closes && !trailed) || trailing || warned);
      measuring <= !alarm && ((choosing && replying != 0) || (measuring && !measures));
      relaying <= !alarm && (measures || (relaying && !ends));
      closing <= !alarm && (ends || (closing && !closes));
      trailing <= !alarm && closes && trailed;
      alarming <= alarm || (alarming && !warned);
      atHeader <= !alarm && (measuring || (atHeader && !fresh));
      atTag <= !alarm && (fresh ? atHeader && relaying : atTag);
      lengthens <= !alarm && (measuring ? header.length != 0 : lengthens && !fresh);
      source <= alarm ? 0 : choosing ? lowestOne(replying) : ends ? 0 : source;
      fresh <= relays || trailing || warns;
      jobOf <= measures && (header.kind == Job || header.kind == WideJob) ? source[valueOf(n) - 1 : 0] : 0;
      if (alarm) heard.clear;

      if (atHeader) trailed <= lengthens;
      if (alarm) count <= 0;
      else if (measuring) count <= ~extend(pack(header.length));
      else if (fresh) count <= count + 1;

      if (choosing || measuring) crc <= crcStart;
      else if (fresh) crc <= crc ^ sent;
      else if ((relays && !atHeader) || closes) crc <= crcStep(crc, 0);

      UInt#(4) index = 0;
      for (Integer i = 0; i < valueOf(n); i = i + 1) index = index | (source[i] == 1 ? fromInteger(i) : 0);
      engine <= index;
   endrule

   rule take (relays);
      heard.deq;
   endrule

   rule send (relays || trailing || warns);
      let stamped = header;
      stamped.length = header.length + unpack(extend(pack(lengthens)));
      stamped.engine = header.engine | (atHeader ? extend(pack(engine)) : 0);
      outbox.enq(trailing ? crc : atTag ? tagWord(crc ^ crcStart, truncate(word)) : pack(stamped));
   endrule

   function Put#(Word) port(Integer i) = interface Put;
      method Action put(Word w) if (source[i] == 1 && heard.notFull) = offered[i].wset(w);
   endinterface;

   interface sources = genWith(port);
   interface host = toGet(outbox);
   method finished = jobOf;
   method stalled = outbox.notEmpty && !fresh;
   method empty = choosing && !outbox.notEmpty;

   method Bool derailed;
      let steps = {pack(choosing), pack(measuring), pack(relaying), pack(closing), pack(trailing), pack(alarming)};
      return reduceXor(steps) == 0 || reduceXor(source) != pack(measuring || relaying)
         || (!heard.notEmpty && (source & ~replying) != 0);
   endmethod
endmodule

endpackage
