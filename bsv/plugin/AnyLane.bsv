// What lets one generated engine serve every plug-in multiplier: its lane is named only later, and
// its self-description comes from a ROM that is filled only later.
package AnyLane;

import Multiplier :: *;
import Text :: *;

export mkAnyLane, unknownSpec, mkAnyText;

// A Multiplier, but that BVI allows no method to be called `ready`.
interface Ports#(type residue);
   method Action load(residue constant);
   method Bool free;
   method Action start(residue a, residue b);
   method Bool done;
   method residue product;
endinterface

import "BVI" cb_lane =
module mkPorts(Ports#(Bit#(width)));
   default_clock clock(CLK, (* unused *) GATE);
   default_reset reset(RST_N);

   method load(CONSTANT) enable(LOAD);
   method READY free;
   method start(A, B) enable(START);
   method DONE done;
   method PRODUCT product;

   schedule (free, done, product) CF (free, done, product, load, start);
   schedule load CF start;
   schedule load C load;
   schedule start C start;
endmodule

module mkAnyLane(Multiplier#(bits, headroom));
   Ports#(Residue#(bits, headroom)) lane <- mkPorts;

   method load = lane.load;
   method ready = lane.free;
   method start = lane.start;
   method done = lane.done;
   method product = lane.product;
endmodule

// No logic depends on a lane's spec. With this one, an engine describes just what it adds to its lanes.
MultiplierSpec unknownSpec = MultiplierSpec {latency: 0, busy: 0, stride: 0, radixBits: 0, scaleBits: 0, constantShift: 0};

import "BVI" cb_description =
module mkRom(Text);
   default_clock clock();
   default_reset no_reset;

   method WORD word(PART);
   method LAST last;

   path(PART, WORD);
   schedule last CF (last, word);
   schedule word C word;
endmodule

// Whatever the engine would say of itself.
module mkAnyText#(String unused)(Text);
   (* hide *) let _rom <- mkRom;
   return _rom;
endmodule

endpackage
