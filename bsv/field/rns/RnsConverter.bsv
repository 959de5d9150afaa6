// From residues to the canonical binary number, for S below 2p.
//
// Digit j of S = sum(xi_i * M_i) - k * M is a column sum of rower j's unreduced products, plus the
// carry from the column before. One more term takes p off. The first pass over the columns always
// does, to learn the sign of S - p, and the second only if that was not negative. One column at a
// time is slow, but needs no multiplier and one wide adder rather than n.
package RnsConverter;

import ConfigReg :: *;
import Digits :: *;
import RnsSteps :: *;
import Vector :: *;

export RnsConverter(..), mkRnsConverter;

(* always_ready *)
interface RnsConverter#(numeric type n, numeric type r);
   (* always_enabled *)
   method Action put(Column control, Vector#(n, Bit#(TAdd#(r, r))) products);
   // How many times p is taken off in this pass.
   method Bit#(1) offset;
   method Bool lastColumn;
   method Bool busy;
   method Bool done;
   method Vector#(n, Bit#(r)) digits;
endinterface

module mkRnsConverter(RnsConverter#(n, r));
   Reg#(UInt#(TLog#(n))) column <- mkConfigRegU;
   Reg#(Bool) secondPass <- mkConfigRegU;
   Reg#(Bit#(1)) takesOff <- mkConfigRegU;
   Reg#(Bit#(TAdd#(r, r))) term <- mkConfigRegU;
   Reg#(Bit#(TAdd#(TAdd#(r, r), TLog#(TAdd#(n, 2))))) sum <- mkConfigRegU;
   Reg#(Vector#(n, Bit#(r))) finished <- mkConfigRegU;
   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(Bool) ready <- mkConfigReg(False);

   Bool atTop = column == fromInteger(valueOf(n) - 1);

   method Action put(Column control, Vector#(n, Bit#(TAdd#(r, r))) products);
      Bit#(r) digit = fit(sum);
      let endsPass = control.close && column == 0;
      let ends = endsPass && !secondPass;

      term <= products[column];
      sum <= (!control.open ? sum : column == 0 ? 0 : sum >> valueOf(r)) + fit(term);
      if (control.close) finished <= shiftInAtN(finished, digit);
      running <= control.start || (running && !ends);
      ready <= ends;

      if (control.start) begin
         column <= 0;
         secondPass <= False;
         takesOff <= 1;
      end
      else if (control.advance) begin
         column <= atTop ? 0 : column + 1;
         secondPass <= secondPass != atTop;
      end
      else if (endsPass) takesOff <= ~msb(digit);
   endmethod

   method offset = takesOff;
   method lastColumn = secondPass && atTop;
   method busy = running;
   method done = ready;
   method digits = finished;
endmodule

endpackage
