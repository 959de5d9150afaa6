// Which contexts hold a job. Jobs take them in turn, and leave them in the same order.
//
// A wide job also takes the next context, for its registers. A wrong bit here would lose a job, so the
// state has parity.
package Ring;

import ConfigReg :: *;
import Isa :: *;
import Runner :: *;
import Shape :: *;

export Contexts, Ring(..), mkRing, after, inTurn;

// A bit for each.
typedef Bit#(TExp#(SizeOf#(ContextId))) Contexts;

function ContextId after(Shape shape, ContextId c, Bool wide) = lowBits(log2(shape.contexts), c + (wide ? 2 : 1));

// One of the candidates: the first from `first` on.
function Contexts inTurn(Shape shape, ContextId first, Contexts candidates);
   function Contexts following(Integer start);
      Contexts chosen = 0;
      for (Integer k = shape.contexts - 1; k >= 0; k = k - 1) begin
         Integer c = mod(start + k, shape.contexts);
         if (candidates[c] == 1) chosen = 1 << c;
      end
      return chosen;
   endfunction
   Contexts result = following(0);
   for (Integer start = 1; start < shape.contexts; start = start + 1)
      if (first == fromInteger(start)) result = following(start);
   return result;
endfunction

typedef struct {
   Contexts taken;
   ContextId oldest;
   ContextId newest; // The next to be taken.
} Holdings deriving (Bits);

(* always_ready *)
interface Ring;
   (* always_enabled *)
   method Action obey(Wishes wishes);
   // The context that the controller serves.
   method ContextId served;
   method ContextId oldest;
   method Bool holds(ContextId c);
   method Bool vacant;
   method Bool spacious;
   method Bool empty;
   method Bool derailed;
endinterface

module mkRing#(Shape shape)(Ring);
   Reg#(Holdings) state <- mkConfigReg(unpack(0));
   Reg#(Bit#(1)) parity <- mkConfigReg(0);
   Reg#(ContextId) serving <- mkLowBitsFromZero(log2(shape.contexts));
   Reg#(Bool) answering <- mkConfigReg(False);

   function Contexts span(ContextId c, Bool wide) = 1 << c | (wide ? 1 << after(shape, c, False) : 0);

   method Action obey(Wishes wishes);
      let next = state;
      if (wishes.starts) begin
         next.taken = state.taken | span(state.newest, wishes.wide);
         next.newest = after(shape, state.newest, wishes.wide);
      end
      else if (wishes.retires && answering) begin
         next.taken = state.taken & ~span(state.oldest, wishes.wide);
         next.oldest = after(shape, state.oldest, wishes.wide);
      end
      if (wishes.aborts) next = unpack(0);
      state <= next;
      parity <= reduceXor(pack(next));
      if (wishes.greets || wishes.resumes) serving <= wishes.resumes ? state.oldest : state.newest;
      answering <= wishes.resumes || (answering && !wishes.retires && !wishes.aborts);
   endmethod

   method served = serving;
   method oldest = state.oldest;
   method Bool holds(ContextId c) = state.taken[c] == 1;
   method Bool vacant = (state.taken & span(state.newest, False)) == 0;
   method Bool spacious = (state.taken & span(state.newest, True)) == 0;
   method Bool empty = state.taken == 0;
   // The oldest context is vacant only if all are.
   method Bool derailed = parity != reduceXor(pack(state)) || (state.taken != 0 && state.taken[state.oldest] == 0);
endmodule

endpackage
