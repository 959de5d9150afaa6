// A small memory in LUTs: our own Verilog module in hardware, and a model of it in Bluesim, which refuses BVI.
package LutRam;

import RegFile :: *;

export LutRam(..), mkLutRam;

(* always_ready *)
interface LutRam#(type address, type word);
   method Action write(address at, word value);
   // In this very cycle, before any write.
   method word read(address at);
endinterface

import "BVI" cb_lutram =
module mkVerilogLutRam(LutRam#(address, word)) provisos (Bits#(address, a), Bits#(word, w));
   parameter ADDR_BITS = valueOf(a);
   parameter DATA_BITS = valueOf(w);
   default_clock clock(CLK, (* unused *) GATE);
   default_reset no_reset;

   method write(WRITE_ADDR, WRITE_DATA) enable(WRITE);
   method READ_DATA read(READ_ADDR);

   path(READ_ADDR, READ_DATA);
   schedule read CF write;
   schedule read C read;
   schedule write C write;
endmodule

module mkModelLutRam(LutRam#(address, word)) provisos (Bits#(address, a), Bits#(word, w));
   RegFile#(Bit#(a), word) cells <- mkRegFileWCF(0, '1);
   method Action write(address at, word value) = cells.upd(pack(at), value);
   method word read(address at) = cells.sub(pack(at));
endmodule

module mkLutRam(LutRam#(address, word)) provisos (Bits#(address, a), Bits#(word, w));
   (* hide *) let _ram <- genC ? mkModelLutRam : mkVerilogLutRam;
   return _ram;
endmodule

endpackage
