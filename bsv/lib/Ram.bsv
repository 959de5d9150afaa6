// Block RAM: our own Verilog module in hardware, and a model of it in Bluesim, which refuses BVI.
package Ram;

import Digits :: *;
import List :: *;
import RegFile :: *;

export Ram(..), mkRam, mkRamOf, mkSparseRam;

(* always_ready *)
interface Ram#(type address, type word);
   method Action write(address at, word value);
   // Chooses what `data` holds from the next cycle on. That is undefined
   // after a read of the address being written.
   method Action read(address at);
   method word data;
endinterface

import "BVI" cb_ram =
module mkVerilogRam(Ram#(address, word)) provisos (Bits#(address, a), Bits#(word, w));
   parameter ADDR_BITS = valueOf(a);
   parameter DATA_BITS = valueOf(w);
   default_clock clock(CLK, (* unused *) GATE);
   default_reset no_reset;

   method write(WRITE_ADDR, WRITE_DATA) enable(WRITE);
   method read(READ_ADDR) enable(READ);
   method READ_DATA data;

   schedule data CF (data, read, write);
   schedule read CF write;
   schedule read C read;
   schedule write C write;
endmodule

module mkModelRam(Ram#(address, word)) provisos (Bits#(address, a), Bits#(word, w));
   RegFile#(Bit#(a), word) cells <- mkRegFileWCF(0, '1);
   Reg#(word) out[2] <- mkCRegU(2);
   RWire#(address) readAddress <- mkRWire;
   RWire#(Tuple2#(address, word)) written <- mkRWire;
   Wire#(word) held <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule show;
      held <= out[0];
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule access;
      if (readAddress.wget matches tagged Valid .at) out[1] <= cells.sub(pack(at));
      if (written.wget matches tagged Valid {.at, .value}) cells.upd(pack(at), value);
   endrule

   method Action write(address at, word value) = written.wset(tuple2(at, value));
   method Action read(address at) = readAddress.wset(at);
   method word data = held;
endmodule

module mkRam(Ram#(address, word)) provisos (Bits#(address, a), Bits#(word, w));
   (* hide *) let _ram <- genC ? mkModelRam : mkVerilogRam;
   return _ram;
endmodule

// The rulers carry the widths of an address and of a word as types.
module mkRuledRam#(Bit#(n) addressRuler, Bit#(m) wordRuler)(Ram#(Bit#(a), Bit#(w)));
   (* hide *) Ram#(Bit#(n), Bit#(m)) _ram <- mkRam;
   method Action write(Bit#(a) at, Bit#(w) value) = _ram.write(fit(at), fit(value));
   method Action read(Bit#(a) at) = _ram.read(fit(at));
   method data = fit(_ram.data);
endmodule

function m#(Ram#(Bit#(a), Bit#(w))) grown(Integer words, Integer bits, Bit#(x) addressRuler, Bit#(y) wordRuler)
   provisos (IsModule#(m, c)) =
   2 ** valueOf(x) < words ? grown(words, bits, {addressRuler, 1'b0}, wordRuler)
   : valueOf(y) < bits ? grown(words, bits, addressRuler, {wordRuler, 1'b0}) : mkRuledRam(addressRuler, wordRuler);

// Of so many words. It ignores the higher bits of an address.
module mkRamOf#(Integer words)(Ram#(Bit#(a), word)) provisos (Bits#(word, w));
   (* hide *) Ram#(Bit#(a), Bit#(w)) _ram <- grown(words, 0, 1'b0, Bit#(w)'(0));
   method Action write(Bit#(a) at, word value) = _ram.write(at, pack(value));
   method read = _ram.read;
   method data = unpack(_ram.data);
endmodule

// It stores only the bits that are set in `kept`, and reads zeros in the others.
module mkSparseRam#(Integer words, Bit#(w) kept)(Ram#(Bit#(a), Bit#(w)));
   function Bool isKept(Integer i) = kept[i] == 1;
   let places = filter(isKept, upto(0, valueOf(w) - 1));
   (* hide *) Ram#(Bit#(a), Bit#(w)) _ram <- grown(words, length(places), 1'b0, 1'b0);

   method Action write(Bit#(a) at, Bit#(w) value);
      Bit#(w) dense = 0;
      for (Integer i = 0; i < length(places); i = i + 1) dense[i] = value[places[i]];
      _ram.write(at, dense);
   endmethod

   method read = _ram.read;

   method Bit#(w) data;
      Bit#(w) value = 0;
      for (Integer i = 0; i < length(places); i = i + 1) value[places[i]] = _ram.data[i];
      return value;
   endmethod
endmodule

endpackage
