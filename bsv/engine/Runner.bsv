// What runs the jobs, as the controller and the datapath see it. Sequencer.bsv has one context, and
// contexts/Scheduler.bsv has several.
package Runner;

import Context :: *;
import DigitStream :: *;
import Isa :: *;
import Protocol :: *;
import Step :: *;

export Access(..), Wishes(..), Ticket(..), Report(..), Class(..), Classes, Permits(..), Claims(..), Issuing(..),
   Stepper(..), Runner(..);

// The controller's own use of a register. It asks until the runner says that it is done.
typedef struct {
   Bool stores;  // The element that has been shifted in.
   Bool fetches; // An output, to be shifted out.
   Bool clears;
} Access deriving (Bits);

// What the controller wants in one cycle. It concerns the context that it is serving.
typedef struct {
   Bool greets;     // From now on it serves the next vacant context,
   Bool resumes;    // or the oldest job's.
   Bool job;        // If not, it serves all the registers, and all contexts.
   Bool wide;       // The job takes two windows of registers.
   Bool starts;
   Bool stops;
   Bool retires;    // The context is clean, and vacant if it was not.
   Bool aborts;     // Every job ends, and none is to be answered.
   DigitOrders digits;
   Access access;
   Register at;
   Bool slipped;
} Wishes deriving (Bits);

// What the controller must know again when it answers a job.
typedef struct {
   Tag tag;
   Bool wide;
   Count outputs;
} Ticket deriving (Bits);

typedef struct {
   Faults faults;
   Flags flags;
   Word cycles;
} Report deriving (Bits);

// ---- Only several contexts need the next five: see contexts/Scoreboard.bsv.

// Words that need the same of the field unit, in the order of their priority.
typedef enum {Dividing, Multiplying, Summing, Merging, Looking, Idling} Class deriving (Bits, Eq, Bounded);
typedef Bit#(6) Classes;

typedef struct {
   Classes open;     // Which may start in this cycle.
   Bit#(2) lateness; // A one for each cycle by which a product that starts now would be late.
   Bool dividing;
   Bool swapping;
} Permits deriving (Bits);

typedef struct {
   Classes granted;       // In this cycle. The step follows two cycles later.
   Bool crowded;          // More than two jobs have work for the lanes.
   Maybe#(Register) swap; // The first row of the modulus that the unit is to take.
} Claims deriving (Bits);

typedef struct {
   Step step;
   Bit#(7) position;
   ContextId owner;
   Access access; // The step is the controller's.
} Issuing deriving (Bits);

(* always_ready *)
interface Stepper;
   method Issuing issuing;
   (* always_enabled *)
   method Action learn(Finding finding, ContextId owner);
   (* always_enabled *)
   method Action permit(Permits permits);
   method Claims claims;
endinterface

(* always_ready *)
interface Runner;
   method Action writeProgram(Address at, Bool upper, Word half);
   method Action admit(JobHead head);
   // The ticket counts when a job starts.
   (* always_enabled *)
   method Action obey(Wishes wishes, Ticket ticket);
   method Bool accessed;
   // The controller's register is the last of the job's windows.
   method Bool atWindowsEnd;
   method Bool digitsFull;

   // There is room for a job, for a wide one, or no job at all.
   method Bool vacant;
   method Bool spacious;
   method Bool empty;
   // In the cycles that count as an engine's work.
   method Bool busy;
   // The oldest job has ended.
   method Bool finished;
   method Ticket ticket;
   method Report report;
   // With one context, the controller sums these itself. With several, each context has the sum.
   method Maybe#(Digits) consumed;
   method Word digest;
   method Bool derailed;
   interface Stepper stepper;
endinterface

endpackage
