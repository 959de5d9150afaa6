// Turns a step into pairs of words: a_0, b_0, a_1, b_1 and so on, through the file's one read port.
//
// The host's words take the same way, in both directions.
package Reader;

import ConfigReg :: *;
import Delay :: *;
import FieldUnit :: *;
import Isa :: *;
import ReadPort :: *;
import Step :: *;
import WordFile :: *;
import WordLane :: *;

export Hosting(..), Reader(..), mkReader, firstPair;

// The cycles from a step to its first pair.
Integer firstPair = 5;

typedef struct {
   Shifting shifting;
   Limb incoming;
   Index part;
} Hosting deriving (Bits);

(* always_ready *)
interface Reader;
   // `top` is the last word of a residue. If it `flushes`, the unit is given W pairs of zeros.
   (* always_enabled *)
   method Action put(Step step, Index top, Bool flushes, Hosting hosting);
   // Its `op` stays until the next step, as does `lane`.
   method Pair pair;
   method Lane lane;
   // Word `part` of the register that the host has fetched, three cycles late.
   method Limb outgoing;
endinterface

typedef struct {
   Bool valid;
   Bool first;
   Bool last;
   Index index;
} Beat deriving (Bits);

module mkReader#(Integer words, WordFile#(width) file)(Reader);
   Reg#(Step) step <- mkConfigRegU;
   Reg#(FieldOp) op <- mkConfigRegU;
   Reg#(Bool) reading <- mkConfigReg(False);
   Reg#(Bool) exposing <- mkConfigReg(False);
   Reg#(Bit#(6)) beat <- mkConfigRegU; // A word's index, and whether it is b's.
   Reg#(Bool) atLast <- mkConfigRegU;

   // The address stands in the first stage, the file's word in the second, and the pair in the third.
   Reg#(Register) at <- mkConfigRegU;
   Reg#(Beat) asked <- mkConfigRegU;
   Reg#(Bool) keeps <- mkConfigRegU;
   Reg#(Bool) borrows <- mkConfigRegU;
   Beat arrived <- mkDelay(2, asked);
   Bool cleared <- mkDelay(1, !keeps);
   Bool outside <- mkDelay(1, borrows);
   Reg#(Limb) offered <- mkConfigRegU;
   Reg#(Limb) b <- mkConfigRegU;
   Limb a <- mkDelay(1, b);

   (* fire_when_enabled, no_implicit_conditions *)
   rule fetch;
      file.read(at, asked.index);
      b <= cleared ? 0 : outside ? offered : file.data;
   endrule

   method Action put(Step next, Index top, Bool flushes, Hosting hosting);
      // The controller's own merges keep neither operand.
      let begins = flushes || (next.op != Nop && (next.keepA || next.keepB));
      let fetches = hosting.shifting.holds && next.keepB;
      next.a = next.a | extend(next.entry);
      if (begins || fetches) step <= next;
      if (flushes || hosting.shifting.holds) op <= Nop;
      else if (begins) op <= next.op;

      Index index = truncateLSB(beat);
      let second = lsb(beat) == 1;
      let short = op == Add || op == Sub || op == Mul;
      beat <= begins ? 0 : beat + 1;
      atLast <= !second && index == (short ? top : fromInteger(words - 1));
      reading <= begins || (reading && !(second && atLast));
      exposing <= fetches || (exposing && hosting.shifting.holds);

      let takes = hosting.shifting.shifts && !exposing;
      at <= second || exposing ? step.b : step.a;
      asked <= Beat {
         valid: takes || (reading && second), first: reading ? index == 0 : hosting.part == 0, last: reading && atLast,
         index: reading ? index : hosting.part};
      keeps <= takes || exposing || (reading && (second ? step.keepB : step.keepA));
      borrows <= takes;
      offered <= hosting.incoming;
   endmethod

   method pair = Pair {
      valid: arrived.valid, op: op, laterRow: lsb(step.lane) == 1, index: arrived.index, first: arrived.first,
      last: arrived.last, a: a, b: b};
   method lane = step.lane;
   method outgoing = b;
endmodule

endpackage
