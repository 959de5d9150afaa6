// A full-width lane in the word-serial engine: its operands are shifted in, and its product is read out.
//
// That suits a bit-serial lane, beside whose hundreds of cycles the shifting is nothing. The lane must keep
// its product until the next start, and needs no time for a modulus.
package Shifted;

import BuildList :: *;
import ConfigReg :: *;
import Copies :: *;
import Delay :: *;
import Digits :: *;
import FieldUnit :: *;
import Multiplier :: *;
import Vector :: *;
import WordLane :: *;

export mkShifted, shiftedSpec;

function WordLaneSpec shiftedSpec(Integer width, MultiplierSpec lane);
   Integer words = digitCount(width, 32);
   return WordLaneSpec {
      system: "binary", whole: lane, leastWords: words, multiply: lst(2 * words + lane.latency + 1), enter: tagged Invalid};
endfunction

module [m] mkShifted#(m#(Multiplier#(bits, headroom)) mkLane)(WordLane#(bits, headroom))
   provisos (IsModule#(m, c), NumAlias#(words, TDiv#(TAdd#(bits, headroom), 32)), NumAlias#(padded, TMul#(words, 32)));

   (* hide *) let _lane <- mkLane;
   Wire#(Pair) given <- mkBypassWire;
   Pair arrived <- mkDelay(1, given);
   Copies#(padded) shifts <- mkCopies;
   Reg#(Bit#(padded)) x <- mkConfigRegU;
   Reg#(Bit#(padded)) y <- mkConfigRegU;
   Reg#(Bool) starts <- mkConfigReg(False);
   Reg#(Bool) loads <- mkConfigReg(False);
   Reg#(Bool) wanted <- mkConfigReg(False);
   Reg#(Bool) finished <- mkConfigReg(False);
   Reg#(Bit#(TLog#(words))) index <- mkConfigRegU;
   Reg#(Limb) leaving <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule shift;
      shifts <= given.valid;
      x <= choose(shifts, truncateLSB({arrived.a, x}), x);
      y <= choose(shifts, truncateLSB({arrived.b, y}), y);
      let whole = arrived.valid && arrived.last;
      starts <= whole && (arrived.op == Mul || arrived.op == Nop);
      loads <= whole && arrived.op == Load && arrived.laterRow;
      wanted <= (whole && arrived.op == Mul) || (wanted && !_lane.done);

      Vector#(words, Limb) product = toDigits(_lane.product);
      finished <= wanted && _lane.done;
      index <= _lane.done ? 0 : index + 1;
      leaving <= product[index];
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule multiply (starts);
      _lane.start(fit(x), fit(y));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule load (loads);
      _lane.load(fit(x));
   endrule

   method Action put(Pair pair, Index top) = given._write(pair);
   method announces = finished;
   method word = leaving;
   method idle = _lane.ready;
endmodule

endpackage
