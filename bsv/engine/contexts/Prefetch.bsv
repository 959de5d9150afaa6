// One context's next words, and when the first of them is due.
//
// A job's schedule is static, but it may stall before any word. Everything after that word then moves by
// the stall, so a result is never later for its reader than the compiler planned. A job that runs alone
// never stalls.
//
// The contexts share one port of the program memory. A word takes four cycles from being asked for to
// making room again, so with four in hand a context can run a word in every cycle.
//
// A grant comes late in its cycle. So it moves only the words' cues, and the word itself follows a cycle later.
package Prefetch;

import ConfigReg :: *;
import FieldUnit :: *;
import Isa :: *;
import Runner :: *;
import Shape :: *;
import Vector :: *;

export Cue(..), Turn(..), Prefetch(..), mkPrefetch, only;

// What must be known of a word to start it.
typedef struct {
   Classes kind;
   Bool steers; // Three idle cycles follow, whether it jumps or not.
   Bool pauses;
   Bool advances;
} Cue deriving (Bits);

function Classes only(Class c) = 1 << pack(c);

function Cue cueOf(Instruction word) = Cue {
   kind: only(case (word.op)
      Nop: Idling;
      Div, Invert: Dividing;
      Mul: Multiplying;
      Add, Sub, Lift: Summing;
      Merge: Merging;
      default: Looking;
   endcase),
   steers: word.control != Next && word.control != SetCount,
   pauses: word.pauses,
   advances: word.advance};

// What happens to a context in one cycle.
typedef struct {
   Bool starts;
   Bool stops;
   Bool fails;           // It stops, and outwaits the results that are on their way.
   Bool asked;           // The memory reads its `pc`.
   Instruction arriving; // What the memory read a cycle ago.
   Bool granted;         // Its first word starts,
   Bit#(2) lateness;     // with this much stall after it if it is a product.
   Maybe#(Address) jump;
   Bool excluded;        // The unit holds another modulus.
} Turn deriving (Bits);

(* always_ready *)
interface Prefetch;
   method Action enterAt(Address address);
   (* always_enabled *)
   method Action take(Turn turn);
   method Address pc;
   // Whether it has room for another word, if `asked` in this cycle.
   method Bool hungry(Bool asked);
   // The class of its first word if that is due, and else none.
   method Classes wants;
   method Cue first;
   // The word that was first a cycle ago.
   method Instruction word;
   method Bool running;
   method Bool pausing;
   // Its pause will outlast a change of modulus.
   method Bool dormant;
   // This cycle is an idle one of its schedule.
   method Bool resting;
   method Bool ended;
endinterface

module mkPrefetch#(Shape shape)(Prefetch);
   Reg#(Bool) live <- mkConfigReg(False);
   Reg#(Address) next <- mkLowBits(log2(shape.words));
   Reg#(UInt#(3)) owed <- mkConfigRegU;   // Asked for, and not yet started.
   Reg#(Bool) arrives <- mkConfigRegU;
   Vector#(4, Reg#(Instruction)) words <- replicateM(mkConfigRegU); // The newest first,
   Vector#(3, Reg#(Cue)) queue <- replicateM(mkConfigRegU);         // as are the cues behind the head.
   Reg#(UInt#(2)) queued <- mkConfigRegU;
   Reg#(Cue) head <- mkConfigRegU;
   Reg#(Instruction) staged <- mkConfigRegU;
   Reg#(Bool) headed <- mkConfigRegU;
   Reg#(Classes) due <- mkConfigReg(0);

   Reg#(Address) left <- mkConfigRegU;    // Of a pause.
   Reg#(Bool) lastIdle <- mkConfigRegU;   // One is left.
   Reg#(Bool) paused <- mkConfigReg(False);
   Reg#(Bit#(3)) steering <- mkConfigReg(0);
   Reg#(Bit#(2)) stalled <- mkConfigReg(0);

   Wire#(Turn) now <- mkBypassWire;
   RWire#(Address) entry <- mkRWire;

   Bool flushes = !live || isValid(now.jump);
   Bool refills = now.granted || !headed;
   Bool supplied = arrives || queued != 0;
   Cue oldest = cons(cueOf(now.arriving), readVReg(queue))[queued];
   Instruction foremost = words[queued];

   (* fire_when_enabled, no_implicit_conditions *)
   rule fetch;
      if (entry.wget matches tagged Valid .address) next <= address;
      else if (now.jump matches tagged Valid .address) next <= address;
      else if (now.asked && live) next <= next + 1;
      let more = owed + (now.asked ? 1 : 0);
      owed <= flushes ? 0 : now.granted ? more - 1 : more;
      arrives <= now.asked && !flushes;

      if (arrives) writeVReg(words, shiftInAt0(readVReg(words), now.arriving));
      if (arrives) writeVReg(queue, shiftInAt0(readVReg(queue), cueOf(now.arriving)));
      staged <= foremost;
      let held = queued + (arrives ? 1 : 0);
      queued <= flushes ? 0 : refills && supplied ? held - 1 : held;
      if (refills) head <= oldest;
      headed <= !flushes && (!refills || supplied);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule keepTime;
      let counts = paused && lsb(stalled) == 0;
      let late = onlyIf((head.kind & only(Multiplying)) != 0, now.lateness);
      let pauseGoesOn = paused && !(counts && lastIdle);
      if (now.fails) left <= '1;
      else if (!paused) left <= foremost.amount;
      else if (counts) left <= left - 1;
      lastIdle <= !now.fails && (!paused ? foremost.amount == 1 : counts ? left == 2 : lastIdle);
      paused <= now.fails || (now.granted ? head.pauses : pauseGoesOn);
      steering <= now.starts || (now.granted && head.steers) ? '1 : steering >> 1;
      // A stall must add to the schedule's idle cycles, so it waits for those of a jump.
      let stalls = !live || (headed && lsb(steering) == 0);
      stalled <= now.granted ? late : stalls ? stalled >> 1 : stalled;

      let goesOn = live && !now.stops && !now.fails;
      let allowed = onlyIf(goesOn && !flushes, now.excluded ? only(Looking) | only(Idling) : '1);
      let offered = onlyIf(supplied, oldest.kind);
      let atOnce = !head.pauses && !head.steers && late == 0;
      let rested = !pauseGoesOn && steering >> 1 == 0 && (stalls ? stalled >> 1 : stalled) == 0;
      due <= allowed & (now.granted ? onlyIf(atOnce, offered) : onlyIf(rested, headed ? head.kind : offered));
      live <= (now.starts && !now.stops) || goesOn;
   endrule

   method enterAt = entry.wset;
   method take = now._write;
   method pc = next;
   method Bool hungry(Bool asked) = live && owed < (asked ? 3 : 4);
   method wants = due;
   method first = head;
   method word = staged;
   method running = live;
   method pausing = paused;
   method Bool dormant = paused && left >= 32;
   method Bool resting = (paused && lsb(stalled) == 0) || lsb(steering) == 1;
   method Bool ended = !live && !paused && steering == 0;
endmodule

endpackage
