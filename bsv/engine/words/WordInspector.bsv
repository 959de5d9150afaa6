// Match and Window, a word at a time: see Inspector.bsv.
//
// A window has three bits here, since the file has no room for tables of 16 points. A long number then has more
// than 128 windows, so bit 1 of the lane is one more bit of the position.
package WordInspector;

import ConfigReg :: *;
import Delay :: *;
import FieldUnit :: *;
import Step :: *;
import WordLane :: *;

export mkWordInspector, findingDelay, windowBits;

Integer windowBits = 3;
// The cycles from the last pair to the finding.
Integer findingDelay = 4;

// Window D stands for the odd digit 2D - 7: half its size, then its sign. D's lowest bit is on top.
function Bit#(8) recode(Bit#(3) d) = {d[0], 1'b0, ~d[2], 3'b0, d[2] == 1 ? d[1:0] : ~d[1:0]};

// A canonical number stands `shift` bits up in its `words`.
module mkWordInspector#(Integer words, Integer shift, Pair pair, Lane lane, Bit#(7) position)(Finding);
   Bit#(8) place <- mkDelay(1, {lane[1], position});
   Bit#(10) top <- mkDelay(1, extend(place) + (extend(place) << 1) + fromInteger(shift + windowBits - 1));
   // The reader gives zeros where a pair after the last would be. The top window may reach into those.
   Bool past <- mkDelay(2, pair.valid && pair.last && (pair.op == Match || pair.op == Window));
   Bool ended <- mkDelay(1, past);
   Reg#(Bit#(2)) below <- mkConfigRegU;
   Reg#(Bit#(3)) window <- mkConfigRegU;
   Reg#(Bool) equal <- mkConfigRegU;
   Reg#(Finding) found <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule inspect;
      Index word = truncateLSB(top);
      let reached = pair.valid ? pair.index == word : past && word == fromInteger(words);
      if (pair.op != Window) window <= 0;
      else if (reached) window <= truncate({pair.a, below} >> top[4:0]);
      if (pair.valid) below <= truncateLSB(pair.a);
      if (pair.valid) equal <= (pair.first || equal) && pair.a == pair.b;
      found <= Finding {
         matched: ended && pair.op == Match && equal, windowed: ended && pair.op == Window, lane: truncate(lane),
         digit: recode(window)};
   endrule

   return found;
endmodule

endpackage
