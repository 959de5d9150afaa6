// What one job has to itself, apart from its registers and its place in the program.
package Context;

import ConfigReg :: *;
import DigitStream :: *;
import FieldUnit :: *;
import Isa :: *;
import Protocol :: *;
import Shape :: *;
import Step :: *;

export Faults(..), Moment(..), Context(..), mkContext;

typedef struct {
   Bool checkFailed;
   Bool slipped;
   Bool timeout;
   Bool wrongDigits;
} Faults deriving (Bits);

// One cycle of a job.
typedef struct {
   Bool starts;
   Bool counts;   // It is a cycle of the static schedule, and no stall.
   Bool go;       // `word` runs.
   Instruction word;
   Bool advances; // The word of the next cycle does.
   Finding found;
} Moment deriving (Bits);

(* always_ready *)
interface Context;
   method Action admit(JobHead head);
   (* always_enabled *)
   method Action obey(DigitOrders orders);
   (* always_enabled *)
   method Action live(Moment now);
   // Whether a word with this control goes elsewhere.
   method Bool jumps(Control control);
   method Conditions conditions;
   // The loop's count, which is the position of a Window.
   method Bit#(7) position;
   method Word cycles;
   method Bool digitsFull;
   method Maybe#(Digits) consumed;
   // Each for a cycle. Slips and parity are the sequencer's to find.
   method Faults faults;
endinterface

module mkContext#(Shape shape)(Context);
   DigitStream digits <- mkDigitStream(shape);
   Reg#(Flags) flags <- mkLowBits(shape.flags);
   Reg#(Address) count <- mkLowBits(log2(shape.words)); // Inverted, since counting up takes fewer LUTs.
   Reg#(Bool) looping <- mkConfigRegU;
   Reg#(Limit) limit <- mkConfigRegU;
   Reg#(Word) elapsed <- mkLowBits(leastLimit + 2 ** valueOf(SizeOf#(Limit)));
   Reg#(Bool) overdue <- mkConfigRegU;
   Reg#(Bool) missedFlag <- mkConfigRegU;
   Wire#(DigitOrders) told <- mkBypassWire;
   Wire#(Moment) moment <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule work;
      let word = moment.word;
      function Bool does(Control control) = moment.go && word.control == control;
      digits.run(moment.starts, moment.advances, does(Halt), moment.found);

      if (does(SetCount)) count <= ~word.amount;
      else if (does(Loop)) count <= count + 1;
      looping <= count != lowBits(log2(shape.words), '1);
      flags <= told.forgets ? 0 : flags | onlyIf(moment.found.matched, 1 << moment.found.lane);
      missedFlag <= does(Halt) && ({word.a[7:0], word.b[7:0]} & ~flags) != 0;

      if (told.rewinds) elapsed <= 0;
      else if (moment.counts) elapsed <= elapsed + 1;
      Bit#(TExp#(SizeOf#(Limit))) limits = truncate(elapsed >> leastLimit);
      overdue <= limits[limit] == 1;
   endrule

   method Action admit(JobHead head) = limit._write(head.limit);

   method Action obey(DigitOrders orders);
      told <= orders;
      digits.obey(orders);
   endmethod

   method live = moment._write;

   method Bool jumps(Control control) = case (control)
      Loop: looping;
      Jump, Return: True;
      JumpIfBit6: (digits.current[6] == 1);
      JumpIfBit7: (digits.current[7] == 1);
      JumpIfLastFlag: (flags[shape.flags - 1] == 1);
      default: False;
   endcase;

   method conditions = Conditions {digits: digits.current, flags: flags};
   method position = truncate(~count);
   method cycles = elapsed;
   method digitsFull = digits.full;
   method Maybe#(Digits) consumed = digits.consumed ? tagged Valid digits.current : tagged Invalid;
   method faults = Faults {checkFailed: missedFlag, slipped: False, timeout: overdue, wrongDigits: digits.miscounted};
endmodule

endpackage
