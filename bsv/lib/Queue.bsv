// A two-place FIFO of plain registers, so that the generated Verilog needs no library module.
// Nothing passes through it within a cycle: it cuts every timing path between its two sides.
package Queue;

import ConfigReg :: *;
import FIFOF :: *;

export FIFOF :: *, mkQueue;

module mkQueue(FIFOF#(t)) provisos (Bits#(t, n));
   Reg#(t) front <- mkConfigRegU;
   Reg#(t) back <- mkConfigRegU;
   Reg#(Bool) hasFront <- mkConfigReg(False);
   Reg#(Bool) hasBack <- mkConfigReg(False);
   RWire#(t) arriving <- mkRWire;
   PulseWire leaving <- mkPulseWire;
   PulseWire clearing <- mkPulseWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule move;
      let arrives = isValid(arriving.wget);
      let frontStays = hasFront && !leaving;
      if (!frontStays) front <= hasBack ? back : validValue(arriving.wget);
      if (!hasBack) back <= validValue(arriving.wget);
      hasFront <= !clearing && (frontStays || hasBack || arrives);
      hasBack <= !clearing && frontStays && (hasBack || arrives);
   endrule

   method Action enq(t value) if (!hasBack) = arriving.wset(value);
   method Action deq if (hasFront) = leaving.send;
   method t first if (hasFront) = front;
   method Bool notFull = !hasBack;
   method Bool notEmpty = hasFront;
   method Action clear = clearing.send;
endmodule

endpackage
