// x + y or x - y modulo K, for x and y below K, one per cycle.
//
// The plain sum and the sum corrected by K are formed side by side, in chunks, and only the right
// one is finished. That costs a second adder, but no carry crosses the word, so with two or three
// registers it keeps up with the fastest multiplier. Slow multipliers take it with one or none.
package ModAdder;

import ConfigReg :: *;
import WideAdder :: *;

export ModAdder(..), mkModAdder, mkRegisteredModAdder;

(* always_ready *)
interface ModAdder#(numeric type width);
   (* always_enabled *)
   method Action put(Bool valid, Bool subtract, Bit#(width) x, Bit#(width) y, Bit#(width) k);
   method Bool done;
   // All zeros unless `done` holds.
   method Bit#(width) sum;
endinterface

typedef struct {
   Bool subtract;
   Chunked#(width) plain;
   Chunked#(width) corrected;
   Bit#(1) spilled; // The top carry of the three-operand sum.
} Candidates#(numeric type width) deriving (Bits);

typedef struct {
   Bit#(width) sums;
   Bit#(TAdd#(Chunks#(width), 1)) carries;
} Chosen#(numeric type width) deriving (Bits);

function Candidates#(width) candidates(Bool subtract, Bit#(width) x, Bit#(width) y, Bit#(width) k);
   // x + y + ~K + 1 for a sum, x + ~y + K + 1 for a difference.
   let v = subtract ? ~y : y;
   let w = subtract ? k : ~k;
   let majority = (x & v) | (x & w) | (v & w);
   return Candidates {
      subtract: subtract,
      plain: addChunks(x, v),
      corrected: addChunks((majority << 1) | 1, x ^ v ^ w),
      spilled: msb(majority)};
endfunction

function Chosen#(width) choose(Candidates#(width) c);
   let plain = lookAhead(c.plain, pack(c.subtract));
   let corrected = lookAhead(c.corrected, 0);
   let correct = c.subtract ? msb(plain) == 0 : (msb(corrected) | c.spilled) == 1;
   return correct
      ? Chosen {sums: c.corrected.sums, carries: corrected}
      : Chosen {sums: c.plain.sums, carries: plain};
endfunction

module mkStage#(Bool registered)(Reg#(t)) provisos (Bits#(t, n));
   (* hide *) let _stage <- registered ? mkConfigRegU : mkBypassWire;
   return _stage;
endmodule

module mkModAdder#(Integer latency)(ModAdder#(width));
   Reg#(Candidates#(width)) both <- mkStage(latency >= 2);
   Reg#(Chosen#(width)) chosen <- mkStage(latency >= 1);
   Reg#(Bool) bothValid <- latency >= 2 ? mkConfigReg(False) : mkBypassWire;
   Reg#(Bool) chosenValid <- latency >= 1 ? mkConfigReg(False) : mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule decide;
      chosen <= bothValid ? choose(both) : unpack(0);
      chosenValid <= bothValid;
   endrule

   method Action put(Bool valid, Bool subtract, Bit#(width) x, Bit#(width) y, Bit#(width) k);
      both <= candidates(subtract, x, y, k);
      bothValid <= valid;
   endmethod

   method Bool done = chosenValid;
   method Bit#(width) sum = increment(chosen.sums, chosen.carries);
endmodule

// Latency 3: the sum leaves from a register, so that the engine's result bus has a cycle to itself.
module mkRegisteredModAdder(ModAdder#(width));
   ModAdder#(width) adder <- mkModAdder(2);
   Reg#(Bool) valid <- mkConfigReg(False);
   Reg#(Bit#(width)) held <- mkConfigRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule hold;
      valid <= adder.done;
      held <= adder.sum;
   endrule

   method put = adder.put;
   method done = valid;
   method sum = held;
endmodule

endpackage
