// The lanes of a binary field unit, and the modulus that they share with its adder and its divider.
package Lanes;

import ConfigReg :: *;
import Copies :: *;
import FieldUnit :: *;
import List :: *;
import Multiplier :: *;

export Lanes(..), mkLanes;

(* always_ready *)
interface Lanes#(numeric type width);
   method Action prepare(FieldOp op, Lane lane);
   method Action issue(Bit#(width) a, Bit#(width) b);
   method Bool done;
   // All zeros unless `done` holds.
   method Bit#(width) product;
   method Bit#(width) k;
   method Bool ready;
endinterface

// The first row of the tables is K, and the others are the lanes' constants. With a `lateness`, there is
// one lane, which holds its product for that long.
module mkLanes#(List#(Multiplier#(bits, headroom)) lanes, Integer latency, Integer lateness)(Lanes#(TAdd#(bits, headroom)));
   Reg#(Bit#(bits)) modulus <- mkConfigRegU;
   Copies#(bits) loadsBound <- mkCopies;
   Reg#(Bool) loadsLanes <- mkConfigReg(False);
   List#(Reg#(Bool)) starts <- replicateM(length(lanes), mkConfigReg(False));
   Wire#(Residue#(bits, headroom)) x <- mkBypassWire;
   Wire#(Residue#(bits, headroom)) y <- mkBypassWire;
   Wire#(Maybe#(Lane)) asked <- mkBypassWire;

   for (Integer i = 0; i < length(lanes); i = i + 1) begin
      (* fire_when_enabled, no_implicit_conditions *)
      rule multiply (starts[i]);
         lanes[i].start(x, y);
      endrule

      (* fire_when_enabled, no_implicit_conditions *)
      rule load (loadsLanes);
         lanes[i].load(x);
      endrule
   end

   function Bool isDone(Multiplier#(bits, headroom) lane) = lane.done;
   function Bool isReady(Multiplier#(bits, headroom) lane) = lane.ready;
   function Residue#(bits, headroom) finished(Multiplier#(bits, headroom) lane) = onlyIf(lane.done, lane.product);
   Bool arrives = any(isDone, lanes);
   let arriving = fold(\| , map(finished, lanes));

   if (lateness > 0) begin
      // Bit i: a product leaves in i + 1 cycles.
      Reg#(Bit#(32)) due <- mkConfigReg(0);
      Copies#(TAdd#(bits, headroom)) leaving <- mkCopies;
      arrives = leaving.at(0);
      arriving = onlyWhere(leaving, lanes[0].product);

      (* fire_when_enabled, no_implicit_conditions *)
      rule approach;
         let late = (validValue(asked) & lateLane) != 0;
         let coming = due >> 1 | onlyIf(isValid(asked), late ? 1 << (latency + lateness - 1) : 1 << (latency - 1));
         due <= coming & fromInteger(2 ** (latency + lateness) - 1);
         leaving <= lsb(due) == 1;
      endrule
   end

   method Action prepare(FieldOp op, Lane lane);
      loadsBound <= op == Load && lane[0] == 0;
      loadsLanes <= op == Load && lane[0] == 1;
      asked <= op == Mul ? tagged Valid lane : tagged Invalid;
      for (Integer i = 0; i < length(lanes); i = i + 1)
         starts[i] <= op == Mul && (length(lanes) == 1 || lane == fromInteger(i));
   endmethod

   method Action issue(Residue#(bits, headroom) a, Residue#(bits, headroom) b);
      modulus <= choose(loadsBound, truncateLSB(a), modulus);
      x <= a;
      y <= b;
   endmethod

   method done = arrives;
   method product = arriving;
   method k = {modulus, 0};
   method ready = all(isReady, lanes);
endmodule

endpackage
