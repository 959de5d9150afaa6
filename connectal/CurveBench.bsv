// A cluster behind Connectal's portals. The macro CLUSTER names its Verilog module.
//
// The cluster is imported as the Verilog that the bench simulates and synthesises, not compiled
// again, so a board gets the very circuit that was measured.
package CurveBench;

import ConfigReg :: *;
import Portals :: *;
import Vector :: *;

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

typedef 16 BlockWords;
// Connectal makes the first element of a C array the last of a Vector, so each is reversed at the portal.
typedef Vector#(BlockWords, Bit#(32)) Block;

// A block that is not full leaves after this many cycles without a word.
UInt#(4) linger = maxBound;

module mkCurveBench#(CurveBenchIndication indication)(CurveBench);
   Reg#(Bit#(24)) current <- mkConfigReg(0);
   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(UInt#(4)) resetting <- mkConfigReg(0); // Cycles of reset to go.
   ImportedCluster cluster <- mkImportedCluster(running);

   // Both blocks are 0 beyond their count, so no word stays once it has passed.
   Reg#(Block) requests <- mkConfigReg(unpack(0));
   Reg#(Bit#(8)) undelivered <- mkConfigReg(0);
   Reg#(Block) responses <- mkConfigReg(unpack(0));
   Reg#(Bit#(8)) gathered <- mkConfigReg(0);
   Reg#(UInt#(4)) silence <- mkConfigReg(0);
   PulseWire heard <- mkPulseWire;

   Bool due = gathered == fromInteger(valueOf(BlockWords)) || (gathered != 0 && silence == linger);

   rule countDown (resetting != 0 && !running);
      resetting <= resetting - 1;
      if (resetting == 1) begin
         running <= True;
         indication.opened(current);
      end
   endrule

   rule deliver (running && undelivered != 0);
      cluster.put(requests[0]);
      requests <= shiftInAtN(requests, 0);
      undelivered <= undelivered - 1;
   endrule

   rule discardRequests (!running && undelivered != 0);
      requests <= unpack(0);
      undelivered <= 0;
   endrule

   rule gather (running && !due);
      let word <- cluster.get;
      responses <= update(responses, gathered, word);
      gathered <= gathered + 1;
      heard.send;
   endrule

   rule listen;
      silence <= heard ? 0 : boundedPlus(silence, 1);
   endrule

   rule respond (running && due);
      indication.take(current, gathered, reverse(responses));
      responses <= unpack(0);
      gathered <= 0;
   endrule

   rule discardResponses (!running);
      responses <= unpack(0);
      gathered <= 0;
   endrule

   interface CurveBenchRequest request;
      method Action open(Bit#(24) session) if (resetting == 0);
         current <= session;
         running <= False;
         resetting <= maxBound;
      endmethod

      method Action put(Bit#(24) session, Bit#(8) count, Block words) if (undelivered == 0);
         if (session == current) begin
            requests <= reverse(words);
            undelivered <= count;
         end
      endmethod
   endinterface
endmodule

endpackage
