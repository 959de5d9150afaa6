// A cluster behind Connectal's portals. The macro CLUSTER names its Verilog module.
//
// The cluster is imported as the Verilog that the bench simulates and synthesises, not compiled
// again, so a board gets the very circuit that was measured.
package CurveBench;

import ConfigReg :: *;
import Portals :: *;

interface CurveBench;
   interface CurveBenchRequest request;
endinterface

interface ImportedCluster;
   method Action put(Bit#(32) word);
   method ActionValue#(Bit#(32)) get;
endinterface

// Its reset is synchronous, so a register can drive it.
import "BVI" `CLUSTER =
module mkImportedCluster#(Bool running)(ImportedCluster);
   default_clock clock(CLK, (* unused *) GATE);
   default_reset no_reset;
   port RST_N = running;

   method put(link_request_put) enable(EN_link_request_put) ready(RDY_link_request_put);
   method link_response_get get() enable(EN_link_response_get) ready(RDY_link_response_get);

   schedule put CF get;
   schedule put C put;
   schedule get C get;
endmodule

module mkCurveBench#(CurveBenchIndication indication)(CurveBench);
   Reg#(Bit#(32)) current <- mkConfigReg(0);
   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(UInt#(4)) resetting <- mkConfigReg(0); // Cycles of reset to go.
   ImportedCluster cluster <- mkImportedCluster(running);
   Reg#(Maybe#(Bit#(32))) waiting[2] <- mkCReg(2, tagged Invalid);

   rule countDown (resetting != 0);
      resetting <= resetting - 1;
      if (resetting == 1) begin
         running <= True;
         indication.opened(current);
      end
   endrule

   rule deliver (running &&& waiting[0] matches tagged Valid .word);
      cluster.put(word);
      waiting[0] <= tagged Invalid;
   endrule

   rule discard (!running);
      waiting[0] <= tagged Invalid;
   endrule

   rule respond (running);
      let word <- cluster.get;
      indication.take(current, word);
   endrule

   interface CurveBenchRequest request;
      method Action open(Bit#(32) session) if (resetting == 0);
         current <= session;
         running <= False;
         resetting <= maxBound;
      endmethod

      method Action put(Bit#(32) session, Bit#(32) word) if (!isValid(waiting[1]));
         if (session == current) waiting[1] <= tagged Valid word;
      endmethod
   endinterface
endmodule

endpackage
