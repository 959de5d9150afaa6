// Which modulus the field unit holds. Each context has its own, named by the register of its first row.
//
// Contexts with the unit's modulus run together, and the others wait. The unit changes as soon as none of
// its users has work, which a job that awaits the divider has not, or else after a time slice.
// The oldest job that waits then has its way.
package Moduli;

import ConfigReg :: *;
import FieldUnit :: *;
import Isa :: *;
import Ring :: *;
import Shape :: *;
import Vector :: *;

export Moduli(..), mkModuli, swapDelay;

// From the cycle in which a lone job's Load is granted to that of `swap`.
Integer swapDelay = 5;

(* always_ready *)
interface Moduli;
   // `loading` runs a Load of its row. A context that is not `running` forgets its modulus.
   (* always_enabled *)
   method Action watch(Contexts running, Contexts awake, Contexts loading, List#(Register) rows, Bool swapping);
   method Contexts excluded;
   method Maybe#(Register) swap;
endinterface

module mkModuli#(Shape shape, ContextId oldest)(Moduli);
   Vector#(SizeOf#(Contexts), Reg#(Register)) own <- replicateM(mkLowBits(log2(shape.registers)));
   Reg#(Contexts) named <- mkLowBits(shape.contexts);
   Reg#(Contexts) apart <- mkLowBits(shape.contexts);
   Reg#(Register) held <- mkLowBits(log2(shape.registers));
   Reg#(Bool) holding <- mkConfigReg(False);
   Reg#(Bit#(11)) slice <- mkConfigRegU; // The cycles since the last change, up to 1,024.
   Reg#(Contexts) chosen <- mkConfigReg(0);
   Reg#(Bool) changing <- mkConfigReg(False);

   method Action watch(Contexts running, Contexts awake, Contexts loading, List#(Register) rows, Bool swapping);
      Contexts differing = 0;
      Register wanted = 0;
      for (Integer c = 0; c < shape.contexts; c = c + 1) begin
         if (loading[c] == 1) own[c] <= rows[c];
         differing[c] = pack(!holding || own[c] != held);
         wanted = wanted | onlyIf(chosen[c] == 1, own[c]);
      end
      named <= running & (named | loading);
      apart <= named & differing;

      let settled = chosen == 0 && !changing && !swapping;
      let yields = (awake & named & ~apart) == 0 || msb(slice) == 1;
      chosen <= onlyIf(settled && yields, inTurn(shape, oldest, awake & apart));
      changing <= chosen != 0;
      if (chosen != 0) held <= wanted;
      // An idle engine keeps no modulus, so a job that is run again also loads it again.
      holding <= running != 0 && (holding || chosen != 0);
      slice <= !settled ? 0 : msb(slice) == 1 ? slice : slice + 1;
   endmethod

   method excluded = apart;
   method Maybe#(Register) swap = changing ? tagged Valid held : tagged Invalid;
endmodule

endpackage
