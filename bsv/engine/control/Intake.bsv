// Takes the words of a request, counts them and sums their CRC. While a job runs, the same CRC sums
// the digits that the program consumes.
package Intake;

import ConfigReg :: *;
import GetPut :: *;
import Isa :: *;
import Protocol :: *;
import Queue :: *;

export Wish(..), Intake(..), mkIntake;

typedef enum {Nothing, Header, TagWord, Payload} Wish deriving (Bits, Eq);

(* always_ready *)
interface Intake;
   // Call it in every cycle. Words come at most every other cycle, so a wish can answer the last.
   method Action want(Wish wish, Maybe#(Digits) consumed);
   // Starts the CRC again, and wipes `word`.
   method Action restart;
   // A word has just been taken, which is the message's last or is not.
   method Bool got;
   method Bool gotTrailer;
   // It stays for at least two cycles.
   method Word word;
   // The message has no more words. It holds from the second cycle after the header.
   method Bool exhausted;
   // Of what was taken until the cycle before.
   method Word crc;
endinterface

module mkIntake#(FIFOF#(Word) inbox)(Intake);
   Reg#(Word) taken <- mkConfigRegU;
   Reg#(Bool) absorbing <- mkConfigRegU;
   Reg#(Bool) arrived <- mkConfigReg(False);
   Reg#(Bool) ended <- mkConfigReg(False);
   Reg#(Word) sum <- mkConfigRegU;
   Reg#(Length) count <- mkConfigRegU; // It rises from -1 - length, which takes no inverter a bit.
   Reg#(Bool) fewLeft <- mkConfigRegU; // One word or none.
   Wire#(Wish) wished <- mkBypassWire;
   Wire#(Maybe#(Digits)) digits <- mkBypassWire;
   RWire#(Word) taking <- mkRWire;
   PulseWire restarting <- mkPulseWire;

   rule take (wished != Nothing);
      inbox.deq;
      taking.wset(inbox.first);
      RequestHeader header = unpack(inbox.first);
      if (wished == Header) count <= ~header.length;
      else if (wished == Payload) count <= count + 1;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule absorb;
      let takes = isValid(taking.wget);
      let last = wished == Payload && fewLeft;
      fewLeft <= ~count >> 1 == 0;
      arrived <= takes && !last;
      ended <= takes && last;
      absorbing <= takes || isValid(digits);
      if (restarting) taken <= 0;
      else if (taking.wget matches tagged Valid .w) taken <= w;
      else if (digits matches tagged Valid .d) taken <= extend(d);
      if (restarting) sum <= crcStart;
      else if (absorbing) sum <= crcStep(sum, taken);
   endrule

   method Action want(Wish wish, Maybe#(Digits) consumed);
      wished <= wish;
      digits <= consumed;
   endmethod

   method restart = restarting.send;
   method got = arrived;
   method gotTrailer = ended;
   method word = taken;
   method exhausted = fewLeft && lsb(count) == 1;
   method crc = sum;
endmodule

endpackage
