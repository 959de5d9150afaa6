// The two ways in which a rower multiplies modulo m = 2^r - mu. Each takes three DSP blocks.
//
// Both start from c = x * y + addend, with x below 2^r and y and addend below m, so c < 2^r * m.
//
//   Montgomery (Algorithm 3)  q = c * (-1/m) mod 2^r, and (c + q * m) / 2^r is below 2m.
//                             It gives c / 2^r mod m, for any odd m.
//   Classic (Algorithm 2)     d = c1 * mu, and d1 * mu + d0 + c0 is below 4m if mu^2 < 2^r.
//                             It gives c mod m, for few moduli, and needs more logic beside the DSPs.
package RowerAlu;

import Arithmetic :: *;
import ConfigReg :: *;
import Digits :: *;

export Channel(..), RowerAlu(..), aluLatency, mkMontgomeryAlu, mkClassicAlu;

// Cycles from `put` to `residue`.
Integer aluLatency = 2;

typedef struct {
   Bit#(r) m;
   Bit#(r) factor; // -1/m mod 2^r, or mu.
} Channel#(numeric type r) deriving (Bits);

(* always_ready, always_enabled *)
interface RowerAlu#(numeric type r);
   // c comes a cycle after its channel.
   method Action put(Bit#(TAdd#(r, r)) c, Channel#(r) next);
   method Bit#(r) residue;
endinterface

module mkMontgomeryAlu(RowerAlu#(r));
   Reg#(Channel#(r)) channel <- mkConfigRegU;
   Reg#(Bit#(r)) q <- mkConfigRegU;
   Reg#(Bit#(TAdd#(r, r))) cBesideQ <- mkConfigRegU;
   Reg#(Bit#(r)) mBesideQ <- mkConfigRegU;
   Reg#(Bit#(TAdd#(r, r))) qm <- mkConfigRegU;
   Reg#(Bit#(TAdd#(r, r))) cBesideQm <- mkConfigRegU;
   Reg#(Bit#(r)) m <- mkConfigReg(0); // A reset keeps it out of a LUT shift register, which is slow.

   method Action put(Bit#(TAdd#(r, r)) c, Channel#(r) next);
      channel <= next;
      q <= fit(c) * channel.factor;
      cBesideQ <= c;
      mBesideQ <= channel.m;
      qm <= tile(q, mBesideQ);
      cBesideQm <= cBesideQ;
      m <= mBesideQ;
   endmethod

   // The register stands before the last DSP block's adder, which balances the stages.
   method Bit#(r) residue;
      Bit#(TAdd#(TAdd#(r, r), 1)) s = fit(qm) + fit(cBesideQm);
      return reduceOnce(fit(s >> valueOf(r)), m);
   endmethod
endmodule

module mkClassicAlu(RowerAlu#(r)) provisos (NumAlias#(half, TDiv#(r, 2)));
   Reg#(Bit#(half)) mu <- mkConfigRegU;
   Reg#(Bit#(TAdd#(r, half))) d <- mkConfigRegU;
   Reg#(Bit#(r)) c0 <- mkConfigRegU;
   Reg#(Bit#(half)) muBesideD <- mkConfigRegU;
   Reg#(Bit#(TAdd#(r, 2))) s <- mkConfigRegU;
   Reg#(Bit#(half)) muBesideS <- mkConfigReg(0); // Reset for the same reason as m above.

   method Action put(Bit#(TAdd#(r, r)) c, Channel#(r) next);
      Bit#(r) c1 = truncateLSB(c);
      Bit#(half) d1 = truncateLSB(d);
      Bit#(r) d0 = truncate(d);
      Bit#(TAdd#(r, 1)) lows = fit(d0) + fit(c0);
      mu <= fit(next.factor);
      d <= tile(c1, mu);
      c0 <= truncate(c);
      muBesideD <= mu;
      s <= fit(tile(d1, muBesideD)) + fit(lows);
      muBesideS <= muBesideD;
   endmethod

   method Bit#(r) residue;
      Bit#(r) m = ~fit(muBesideS) | 1;
      return reduceOnce(reduceOnce(fit(s), {m, 1'b0}), m);
   endmethod
endmodule

endpackage
