// A lane's spec as the host reads it.
package LaneDescription;

import BuildList :: *;
import Json :: *;
import List :: *;
import Multiplier :: *;

export arithmetic, describeLane, describeTraits;

function List#(Member) arithmetic(Integer headroom, MultiplierSpec spec) = lst(
   number("headroom", headroom),
   number("radix_bits", spec.radixBits),
   number("scale_bits", spec.scaleBits),
   number("constant_shift", spec.constantShift));

function String describeLane(String multiplier, Integer bits, Integer headroom, MultiplierSpec spec) =
   object(append(
      lst(text("multiplier", multiplier), number("bits", bits), number("latency", spec.latency),
          number("busy", spec.busy), number("stride", spec.stride)),
      arithmetic(headroom, spec)));

// The text is a ROM, so what is usual is left out.
function List#(Member) describeTraits(Traits traits) = append(
   isNull(traits.powers) ? Nil : lst(numbers("powers", traits.powers)),
   traits.excess == 1 ? Nil : lst(number("excess", traits.excess)));

endpackage
