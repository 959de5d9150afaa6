// A queue of 32 words that says how many can pass, so that software need not ask before each.
//
// A cell is wiped once its word has left, in a cycle in which none arrives, and only then counts as room.
package RingBuffer;

import ConfigReg :: *;
import LutRam :: *;
import Protocol :: *;

export Count, capacity, Ring(..), mkRing;

typedef Bit#(5) Cell;
typedef UInt#(6) Count;

Count capacity = 32;

// No method has a guard: `enq` needs room, and `deq` a word.
(* always_ready *)
interface Ring;
   method Count room;
   method Count words;
   method Action enq(Word word);
   method Word first;
   method Action deq;
   // Drops every word. As after a reset, the cells are then wiped one by one.
   method Action clear;
endinterface

module mkRing(Ring);
   LutRam#(Cell, Word) cells <- mkLutRam;
   // Round the ring lie the words from `oldest` on, the room from `next` on, and from `stale` on the cells to wipe.
   Reg#(Cell) oldest <- mkConfigReg(0);
   Reg#(Cell) next <- mkConfigReg(0);
   Reg#(Cell) stale <- mkConfigReg(0);
   Reg#(Count) held <- mkConfigReg(0);
   Reg#(Count) free <- mkConfigReg(0);
   Reg#(Count) unwiped <- mkConfigReg(capacity);

   RWire#(Word) arriving <- mkRWire;
   PulseWire leaving <- mkPulseWire;
   PulseWire clearing <- mkPulseWire;
   Wire#(Word) front <- mkBypassWire;

   function Count step(Count count, Bool up, Bool down) = up == down ? count : up ? count + 1 : count - 1;

   (* fire_when_enabled, no_implicit_conditions *)
   rule show;
      front <= cells.read(oldest);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule move;
      let arrives = isValid(arriving.wget);
      let wipes = !arrives && unwiped != 0;
      if (arrives || wipes) cells.write(arrives ? next : stale, fromMaybe(0, arriving.wget));
      oldest <= clearing ? 0 : leaving ? oldest + 1 : oldest;
      next <= clearing ? 0 : arrives ? next + 1 : next;
      stale <= clearing ? 0 : wipes ? stale + 1 : stale;
      held <= clearing ? 0 : step(held, arrives, leaving);
      free <= clearing ? 0 : step(free, wipes, arrives);
      unwiped <= clearing ? capacity : step(unwiped, leaving, wipes);
   endrule

   method room = free;
   method words = held;
   method enq = arriving.wset;
   method first = front;
   method deq = leaving.send;
   method clear = clearing.send;
endmodule

endpackage
