// Signals as they were some cycles ago.
package Delay;

import BuildList :: *;
import ConfigReg :: *;
import Connectable :: *;
import List :: *;
import Vector :: *;

export mkHistory, mkDelay, Stopwatch(..), mkStopwatch;

// Element d is the value of d cycles ago. It has no reset, so that a long one can be shift-register LUTs.
module mkHistory#(Integer cycles, t value)(List#(t)) provisos (Bits#(t, size));
   List#(t) past = lst(value);
   // Whole stretches keep the Verilog of a long one short, and quick to simulate.
   while (cycles - List::length(past) >= 15) begin
      Reg#(Vector#(16, t)) stretch <- mkConfigRegU;
      mkConnection(shiftInAt0(stretch, List::last(past)), stretch._write);
      past = List::append(past, toList(stretch));
   end
   while (List::length(past) <= cycles) begin
      Reg#(t) stage <- mkConfigRegU;
      mkConnection(List::last(past), stage._write);
      past = List::append(past, lst(stage));
   end
   return past;
endmodule

module mkDelay#(Integer cycles, t value)(t) provisos (Bits#(t, size));
   (* hide *) let _line <- mkHistory(cycles, value);
   return List::last(_line);
endmodule

(* always_ready *)
interface Stopwatch;
   // It was started exactly that many cycles ago, from 0 to its span.
   method Bool after(Integer cycles);
   // From the cycle after its start until its span is over.
   method Bool running;
endinterface

// For one event at a time, where a history would be too long.
module mkStopwatch#(Integer span, Bool starts)(Stopwatch);
   Reg#(Bit#(13)) count <- mkConfigRegU;
   Reg#(Bool) live <- mkConfigReg(False);
   Reg#(Bool) overrun <- mkConfigReg(False);
   Bit#(13) elapsed = count & fromInteger(2 ** log2(span + 2) - 1);

   (* fire_when_enabled, no_implicit_conditions *)
   rule tick;
      count <= live ? elapsed + 1 : 1;
      live <= starts || (live && elapsed != fromInteger(span - 1));
      overrun <= live;
   endrule

   method Bool after(Integer cycles) = cycles == 0 ? starts : cycles > span ? False
      : (cycles == span ? overrun : live) && elapsed == fromInteger(cycles);
   method running = live;
endmodule

endpackage
