// The contract of a modular multiplier: one lane of a binary field unit.
//
// For an odd modulus M below 2^bits, let K = M * 2^headroom. A lane takes a and b below K and
// returns a value below K that is congruent to a * b / 2^radixBits. With no headroom that is the
// exact residue. Operand b may also be any number that fits a `Residue`, however small M is: that
// is how a value enters the field.
//
// A free lane may take in whatever `start` is offered, called or not. So the caller offers zeros
// when it has no work, and nothing of an old product then stays behind.
package Multiplier;

export Multiplier(..), MultiplierSpec(..), Traits(..), usualTraits, Residue;

typedef Bit#(TAdd#(bits, headroom)) Residue#(numeric type bits, numeric type headroom);

// No method has a condition: the schedule is static, and the caller keeps to the lane's spec.
(* always_ready *)
interface Multiplier#(numeric type bits, numeric type headroom);
   // Takes a constant of a new modulus (see MultiplierSpec) while no product is in flight.
   method Action load(Residue#(bits, headroom) constant);
   // Whether a product may start in this cycle. False from the cycle after `load` until any
   // table is filled.
   method Bool ready;
   // The operands are read in this cycle only.
   method Action start(Residue#(bits, headroom) a, Residue#(bits, headroom) b);
   // True for one cycle, exactly `latency` cycles after each start.
   method Bool done;
   // The product, while `done` holds.
   method Residue#(bits, headroom) product;
endinterface

// What the compiler must know of a lane. It reaches the host in the engine's self-description.
typedef struct {
   Integer latency;
   // A product that starts in cycle t rules out a start in cycles t + i * stride, for i below
   // `busy`. A stride above 1 leaves room for that many interleaved products.
   Integer busy;
   Integer stride;
   // The Montgomery radix is 2^radixBits; 0 for plain residues.
   Integer radixBits;
   // The lane reduces by the scaled modulus M~ = M * (-1/M mod 2^scaleBits), or by M~ = M if this
   // is 0. A product is then below a * b / 2^radixBits + M~, or exact with no headroom.
   Integer scaleBits;
   // `load` takes M~ / 2^constantShift, rounded up.
   Integer constantShift;
} MultiplierSpec;

// What sets an unusual lane apart. It too reaches the host.
typedef struct {
   // If there are any, `load` takes 2^p / 2^radixBits modulo M for each p in turn, and not M~.
   List#(Integer) powers;
   // A product is below a * b / 2^radixBits + excess * M~.
   Integer excess;
   // The cycles after `done` for which the product stays.
   Integer holds;
} Traits;

Traits usualTraits = Traits {powers: tagged Nil, excess: 1, holds: 0};

endpackage
