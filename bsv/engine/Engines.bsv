// The engine of each number system, from its entry in the catalogue.
package Engines;

import BinaryUnit :: *;
import Engine :: *;
import List :: *;
import Multiplier :: *;
import Protocol :: *;
import RnsUnit :: *;
import Rower :: *;
import Shape :: *;
import Text :: *;
import Vector :: *;

export BinaryUnit :: *, Engine :: *, Multiplier :: *, Protocol :: *, Shape :: *, Text :: *, Bases(..),
   mkBinaryEngine, mkRnsEngine;

module [Module] mkBinaryEngine#(
   Plan#(bits) plan, Module#(Multiplier#(bits, headroom)) mkLane, MultiplierSpec lane, Traits traits,
   Integer loadLatency, Pace#(TAdd#(bits, headroom)) pace, DividerKind#(bits, TAdd#(bits, headroom)) divider
)(Engine);
   BinarySettings#(bits, headroom) settings = BinarySettings {
      lane: lane, traits: traits, lanes: plan.lanes, loadLatency: loadLatency, pace: pace, divider: divider,
      shared: plan.shape.contexts > 1};
   let lanes <- List::replicateM(plan.lanes, mkLane);
   (* hide *) let _unit <- mkBinaryUnit(settings, lanes);
   (* hide *) let _engine <- mkEngine(plan, pace matches tagged Wide .* ? 2 : 1, binarySpec(settings), _unit);
   return _engine;
endmodule

// Two bases of n moduli each.
typedef struct {
   Integer coxBits;
   Bool classic;
} Bases#(numeric type n);

module [Module] mkRnsEngine#(Plan#(bits) plan, Module#(Rower#(r)) mkOneRower, Bases#(n) bases)(Engine);
   Vector#(n, Rower#(r)) rowers <- Vector::replicateM(mkOneRower);
   let unit <- mkRnsUnit(rowers, bases.coxBits);
   (* hide *) let _engine <- mkEngine(plan, 2, rnsSpec(valueOf(n), valueOf(r), bases.coxBits, bases.classic), unit);
   return _engine;
endmodule

endpackage
