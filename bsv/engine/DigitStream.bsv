// A job's digits: written as they come, read in order, and wiped as soon as they have been consumed.
//
// Each has a mark that says that it is there. So a program that consumes more or fewer digits than the
// job brought is found without a count.
package DigitStream;

import ConfigReg :: *;
import Isa :: *;
import Ram :: *;
import Shape :: *;
import Step :: *;

export DigitOrders(..), DigitStream(..), mkDigitStream;

// What the controller does to a stream while no job runs on it.
typedef struct {
   Bool rewinds; // To the first place,
   Bool writes;  // which this fills with `value`, and leaves for the next,
   Bool wipes;   // and this empties.
   Bool forgets; // Clears the current digits.
   Digits value;
} DigitOrders deriving (Bits);

(* always_ready *)
interface DigitStream;
   (* always_enabled *)
   method Action obey(DigitOrders orders);
   // `advances` is for the next cycle. The first digits are current from the third cycle after `starts`.
   (* always_enabled *)
   method Action run(Bool starts, Bool advances, Bool halts, Finding found);
   // The last place has been passed.
   method Bool full;
   method Digits current;
   // In this cycle the program finishes with `current`.
   method Bool consumed;
   // For a cycle.
   method Bool miscounted;
endinterface

module mkDigitStream#(Shape shape)(DigitStream);
   Integer bits = log2(shape.digits);
   Ram#(Address, Maybe#(Digits)) stream <- mkRamOf(shape.digits);
   Reg#(Address) place <- mkLowBitsFromZero(bits + 1);
   Reg#(Address) ahead <- mkLowBits(bits);
   Reg#(Digits) digits <- mkConfigRegU;
   Reg#(Bool) present <- mkConfigRegU;
   Reg#(Bool) priming <- mkConfigRegU;
   Reg#(Bool) moving <- mkConfigRegU;
   Reg#(Bool) spending <- mkConfigReg(False);
   Reg#(Bool) ending <- mkConfigReg(False);
   Reg#(Bool) wrong <- mkConfigRegU;
   Wire#(DigitOrders) told <- mkBypassWire;
   Wire#(Finding) finding <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule write;
      // Digits come in pairs, so at the end one may be left over. It is wiped too.
      let passes = told.writes || told.wipes || spending || ending;
      Maybe#(Digits) entry = unpack(told.writes ? {1'b1, told.value} : 0);
      if (passes) stream.write(place, entry);
      if (told.rewinds) place <= 0;
      else if (passes) place <= place + 1;
      wrong <= (spending && !present) || (ending && (lsb(place) == 1 ? isValid(stream.data) : present));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule read;
      if (moving) stream.read(ahead);
      if (told.rewinds) ahead <= 0;
      else if (moving) ahead <= ahead + 1;
      if (moving) present <= isValid(stream.data);

      function Bit#(8) nextByte(Integer i) =
         moving ? validValue(stream.data)[8 * i + 7 : 8 * i]
         : finding.windowed && finding.lane[0] == fromInteger(i) ? finding.digit : digits[8 * i + 7 : 8 * i];
      digits <= told.forgets ? 0 : {nextByte(1), nextByte(0)};
   endrule

   method obey = told._write;

   method Action run(Bool starts, Bool advances, Bool halts, Finding found);
      priming <= starts;
      moving <= starts || priming || advances || told.forgets;
      spending <= advances;
      ending <= halts;
      finding <= found;
   endmethod

   method Bool full = place[bits] == 1;
   method current = digits;
   method consumed = spending;
   method miscounted = wrong;
endmodule

endpackage
