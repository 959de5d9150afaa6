// The register through which the host's words pass while other jobs use the operand registers.
//
// Words shift in at its top, and out at its bottom. Whole elements cross to and from operand b.
package Mailbox;

import ConfigReg :: *;
import Copies :: *;
import Protocol :: *;
import ReadPort :: *;

export Mailbox(..), mkMailbox;

(* always_ready *)
interface Mailbox#(numeric type padded);
   // `shifting` and `takes` are for the next cycle.
   (* always_enabled *)
   method Action tick(Shifting shifting, Bool takes, Word incoming, Bit#(padded) operand);
   method Bit#(padded) element;
endinterface

module mkMailbox(Mailbox#(padded));
   Copies#(padded) changes <- mkCopies;
   Copies#(padded) cleared <- mkCopies;
   Copies#(padded) taking <- mkCopies;
   Reg#(Bit#(padded)) held <- mkConfigRegU;

   method Action tick(Shifting shifting, Bool takes, Word incoming, Bit#(padded) operand);
      changes <= shifting.shifts || takes;
      cleared <= !shifting.holds;
      taking <= takes;
      held <= choose(cleared, 0, choose(changes, choose(taking, operand, truncateLSB({incoming, held})), held));
   endmethod

   method element = held;
endmodule

endpackage
