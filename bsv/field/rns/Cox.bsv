// The Cox: it finds the k of x = sum(xi_i * M_i) - k * M, one unit at a time.
//
// k = floor(alpha + sum(xi_i / m_i)), with each fraction cut to the top q bits of xi_i. The Cox keeps
// only the fraction, and each carry out of it makes the rowers add -M once, in the same slot as
// xi_i. With alpha = 1/2 the carries add up to k exactly (Theorem 2). With 0 they may fall one short.
package Cox;

import ConfigReg :: *;
import Digits :: *;

export CoxStep(..), Cox(..), mkCox;

typedef enum {Rest, FromZero, FromHalf, Count} CoxStep deriving (Bits, Eq);

(* always_ready, always_enabled *)
interface Cox#(numeric type r);
   // Whether this digit adds one to k.
   method ActionValue#(Bool) step(CoxStep what, Bit#(r) digit);
endinterface

module mkCox#(Integer q)(Cox#(r));
   Reg#(Bit#(r)) fraction <- mkConfigRegU;
   Bit#(r) top = ~('1 >> q);

   method ActionValue#(Bool) step(CoxStep what, Bit#(r) digit);
      Bit#(TAdd#(r, 1)) sum = fit(fraction & top) + fit(digit & top);
      case (what)
         FromZero: fraction <= 0;
         FromHalf: fraction <= ~('1 >> 1);
         Count: fraction <= truncate(sum);
      endcase
      return what == Count && msb(sum) == 1;
   endmethod
endmodule

endpackage
