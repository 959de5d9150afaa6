// The contract of a lane of the word-serial engine: that of Multiplier.bsv, a word at a time.
//
// An element has W words, of which a modulus and its residues use the lowest n. Operands come in pairs of
// words, the lowest first and one pair in two cycles. A product leaves with a word in each cycle.
package WordLane;

import FieldUnit :: *;
import List :: *;
import Multiplier :: *;

export Limb, Index, Pair(..), Growing, WordLaneSpec(..), WordLane(..);

typedef Bit#(32) Limb;
typedef Bit#(5) Index;

typedef struct {
   Bool valid;
   // Mul brings n pairs. Enter, Load and Nop bring W, and those of a Nop are only to overwrite old operands.
   FieldOp op;
   Bool laterRow; // Of a Load: a is the lane's constant, and not K.
   Index index;
   Bool first;
   Bool last;
   Limb a;
   Limb b;
} Pair deriving (Bits);

// A polynomial in n, from the lowest power up.
typedef List#(Integer) Growing;

typedef struct {
   String system;        // It names the host's model of the arithmetic.
   MultiplierSpec whole; // That arithmetic, where n is W. Its timing does not count.
   Integer leastWords;
   // From the first pair to `announces`. Only a lane whose n can be less than W has an Enter, which is a
   // product with all W words of b.
   Growing multiply;
   Maybe#(Growing) enter;
} WordLaneSpec;

(* always_ready *)
interface WordLane#(numeric type bits, numeric type headroom);
   // `top` is n - 1. The next operation may bring its first pair five cycles after `announces`.
   (* always_enabled *)
   method Action put(Pair pair, Index top);
   // The product's n words follow from the next cycle on.
   method Bool announces;
   method Limb word;
   method Bool idle;
endinterface

endpackage
