// A one-place FIFO of plain registers, so that the generated Verilog needs no library module.
//
// It passes a word every other cycle, which leaves its users a cycle to decide what the next one
// means. Nothing passes through it within a cycle, and a word that has left is wiped.
package Queue;

import ConfigReg :: *;
import Connectable :: *;
import FIFOF :: *;

export FIFOF :: *, mkQueue, mkFront;

module mkQueue(FIFOF#(t)) provisos (Bits#(t, n));
   Reg#(t) held <- mkConfigRegU;
   Reg#(Bool) full <- mkConfigReg(False);
   RWire#(t) arriving <- mkRWire;
   PulseWire leaving <- mkPulseWire;
   PulseWire clearing <- mkPulseWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule move;
      if (!full) held <= fromMaybe(unpack(0), arriving.wget);
      full <= !clearing && (full ? !leaving : isValid(arriving.wget));
   endrule

   method Action enq(t value) if (!full) = arriving.wset(value);
   method Action deq if (full) = leaving.send;
   method t first if (full) = held;
   method Bool notFull = !full;
   method Bool notEmpty = full;
   method Action clear = clearing.send;
endmodule

// A queue's first word, for those who know that it is there. In Verilog it is the register itself, and so
// zero from the second cycle in which the queue is empty.
module mkFront#(FIFOF#(t) queue)(t) provisos (Bits#(t, n));
   Wire#(t) front <- mkDWire(genC ? unpack(0) : ?);
   mkConnection(queue.first, front._write);
   return front;
endmodule

endpackage
