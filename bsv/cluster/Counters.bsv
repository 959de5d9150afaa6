// What a cluster counts, as the words of a Counters response.
package Counters;

import ConfigReg :: *;
import List :: *;
import Protocol :: *;

export Counters(..), mkCounters;

interface Counters;
   // Adds one to each counter whose event happened.
   method Action count(List#(Bool) events);
   method Action clear;
   // Each counter's low word, then its high word.
   method List#(Word) words;
endinterface

module mkCounters#(Integer n)(Counters);
   List#(Reg#(Bit#(64))) totals <- replicateM(n, mkConfigRegU);
   List#(Reg#(Bool)) happened <- replicateM(n, mkConfigReg(False));
   PulseWire cleared <- mkPulseWire;
   // It stands in for the totals' reset, so that they have just one.
   Reg#(Bool) clearing <- mkConfigReg(True);

   (* fire_when_enabled, no_implicit_conditions *)
   rule add;
      clearing <= cleared;
      for (Integer i = 0; i < n; i = i + 1)
         if (clearing) totals[i] <= 0;
         else if (happened[i]) totals[i] <= totals[i] + 1;
   endrule

   method Action count(List#(Bool) events) = joinActions(zipWith(writeReg, happened, events));
   method clear = cleared.send;

   method List#(Word) words;
      function List#(Word) halves(Reg#(Bit#(64)) r) = cons(r[31:0], cons(r[63:32], Nil));
      return concat(map(halves, totals));
   endmethod
endmodule

endpackage
