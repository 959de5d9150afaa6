// The two operations that look at an element and tell the sequencer: Match and Window.
package Inspector;

import ConfigReg :: *;
import Digits :: *;
import FieldUnit :: *;
import Step :: *;
import Vector :: *;

export Inspector(..), mkInspector, inspectionLatency;

// What word t finds is there for word t + inspectionLatency + 1.
Integer inspectionLatency = 5;

typedef Bit#(5) Five;

(* always_ready *)
interface Inspector#(numeric type width, numeric type bits);
   // `number` is operand a, as the binary number that it is if it is canonical.
   method Action put(FieldOp op, Lane lane, Bit#(width) a, Bit#(width) b, Bit#(bits) number, Bit#(7) position);
   method Finding finding;
endinterface

// Window D stands for the odd digit 2D - 31: half its size, then its sign. D's lowest bit is on top.
function Bit#(8) recode(Five d) = {d[0], 1'b0, ~d[4], 1'b0, d[4] == 1 ? d[3:0] : ~d[3:0]};

module mkInspector(Inspector#(width, bits))
   provisos (NumAlias#(chunks, TDiv#(width, 18)), NumAlias#(groups, TDiv#(bits, 40)));

   Reg#(Bit#(7)) at <- mkConfigRegU;
   Reg#(Tuple2#(FieldOp, Lane)) asked <- mkConfigRegU;
   Reg#(Bit#(chunks)) equal <- mkConfigRegU;
   Reg#(Vector#(groups, Five)) picked <- mkConfigRegU;
   Reg#(Finding) found <- mkConfigRegU;

   method Action put(FieldOp op, Lane lane, Bit#(width) a, Bit#(width) b, Bit#(bits) number, Bit#(7) position);
      function Five pick(Bit#(40) group);
         Vector#(8, Five) windows = unpack(group);
         return windows[at[2:0]];
      endfunction
      Vector#(chunks, Bit#(18)) left = toDigits(a);
      at <= position;
      asked <= tuple2(op, lane);
      equal <= pack(zipWith(\== , left, toDigits(b)));
      picked <= map(pick, toDigits(number));

      match {.what, .which} = asked;
      Bit#(TLog#(groups)) group = fit(at >> 3);
      found <= Finding {
         matched: what == Match && equal == '1,
         windowed: what == Window,
         lane: truncate(which),
         digit: recode(picked[group])};
   endmethod

   method finding = found;
endmodule

endpackage
