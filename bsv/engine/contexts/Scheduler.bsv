// Runs several jobs at once, each from its own place in the resident programs.
//
// In each cycle one word starts: of the most urgent class that the scoreboard has open, and of the oldest
// job that has such a word due. That spreads the jobs out, so they do not all want the divider at once.
// Nothing in the choice depends on a digit, a flag or a value.
//
//    cycle 0   grant     1   apply the context's digits, flags and window     2   the datapath's step
//
// A job counts only the cycles of its own schedule, so its count is what it would take alone.
package Scheduler;

import ConfigReg :: *;
import Context :: *;
import DigitStream :: *;
import FieldUnit :: *;
import Isa :: *;
import List :: *;
import Moduli :: *;
import Prefetch :: *;
import Programs :: *;
import Protocol :: *;
import Ring :: *;
import Runner :: *;
import Shape :: *;
import Step :: *;

export mkScheduler;

// If no job has moved for 2^patienceBits cycles, which is longer than any change of modulus, they are stuck.
Integer patienceBits = 12;

module mkScheduler#(Shape shape)(Runner);
   Integer n = shape.contexts;
   Integer windowBits = log2(windowOf(shape));

   Programs words <- mkPrograms(shape);
   Ring ring <- mkRing(shape);
   Moduli moduli <- mkModuli(shape, ring.oldest);
   List#(Prefetch) fronts <- replicateM(n, mkPrefetch(shape));
   List#(Context) jobs <- replicateM(n, mkContext(shape));
   List#(Reg#(Ticket)) tickets <- replicateM(n, mkConfigRegU);
   List#(Reg#(Faults)) faults <- replicateM(n, mkConfigRegU);
   List#(Reg#(Word)) digests <- replicateM(n, mkConfigRegU);

   Reg#(Contexts) asking <- mkLowBits(n);
   Reg#(ContextId) asker <- mkLowBits(log2(n));
   Reg#(Contexts) going <- mkLowBits(n);
   Reg#(ContextId) eldest <- mkLowBits(log2(n)); // The ring's oldest, a cycle late and near the grant.
   Reg#(Issuing) issued <- mkConfigReg(unpack(0));

   Reg#(Contexts) ticking <- mkLowBits(n);
   Reg#(Contexts) malformed <- mkLowBits(n);
   Reg#(Contexts) failing <- mkLowBits(n);
   Reg#(Contexts) dividing <- mkLowBits(n);
   Reg#(Contexts) awake <- mkLowBits(n);
   Reg#(Bit#(16)) patience <- mkLowBits(patienceBits + 1);
   Reg#(Bool) crowded <- mkConfigRegU;
   Reg#(Bool) working <- mkConfigRegU;
   Reg#(Bool) over <- mkConfigRegU;

   // The controller's accesses: which is due, and a one that shifts up from its grant.
   Reg#(Classes) borrowing <- mkConfigReg(0);
   Reg#(Bit#(8)) borrowed <- mkConfigReg(0);
   Reg#(Bool) served <- mkConfigReg(False);
   Reg#(Bool) atEnd <- mkConfigRegU;

   Wire#(Wishes) wished <- mkBypassWire;
   Wire#(Ticket) given <- mkBypassWire;
   Wire#(Permits) permitted <- mkBypassWire;
   Wire#(Tuple2#(Finding, ContextId)) found <- mkBypassWire;

   function Contexts each(function Bool holds(Integer c));
      Contexts bits = 0;
      for (Integer c = 0; c < n; c = c + 1) bits[c] = pack(holds(c));
      return bits;
   endfunction
   function t among(Contexts one, function t its(Integer c)) provisos (Bits#(t, size));
      Bit#(size) bits = 0;
      for (Integer c = 0; c < n; c = c + 1) bits = bits | onlyIf(one[c] == 1, pack(its(c)));
      return unpack(bits);
   endfunction
   function t of(ContextId id, function t its(Integer c)) = select(map(its, upto(0, n - 1)), id);
   function ContextId idOf(Integer c) = fromInteger(c);
   function Bool isRunning(Integer c) = fronts[c].running;
   function Ticket ticketOf(Integer c) = tickets[c];

   // ---- The grant

   Contexts grants = 0;
   Classes granted = 0;
   for (Integer k = 0; k < valueOf(SizeOf#(Classes)); k = k + 1) begin
      function Bool wants(Integer c) = fronts[c].wants[k] == 1;
      let wins = granted == 0 && permitted.open[k] == 1 && each(wants) != 0;
      granted[k] = pack(wins);
      grants = grants | onlyIf(wins, inTurn(shape, eldest, each(wants)));
   end
   // The controller comes last.
   Classes lent = onlyIf(granted == 0, borrowing & permitted.open);

   (* fire_when_enabled, no_implicit_conditions *)
   rule grant;
      function Bool isHungry(Integer c) =
         fronts[c].hungry(asking[c] == 1) || (going[c] == 1 && jobs[c].jumps(fronts[c].word.control));
      function Address pcOf(Integer c) = fronts[c].pc;

      words.read(of(asker, pcOf));
      let next = inTurn(shape, after(shape, asker, False), each(isHungry));
      asking <= next;
      asker <= among(next, idOf);

      going <= grants;
      eldest <= ring.oldest;
   endrule

   // ---- Each context

   for (Integer c = 0; c < n; c = c + 1) begin
      let front = fronts[c];
      let job = jobs[c];
      let word = front.word;
      Bool mine = ring.served == idOf(c);
      Bool go = going[c] == 1;
      Bool starts = mine && wished.starts;
      Bool told = mine || !wished.job;

      (* fire_when_enabled, no_implicit_conditions *)
      rule run;
         match {.finding, .finder} = found;
         front.take(Turn {
            starts: starts,
            stops: wished.aborts || (go && word.control == Halt),
            fails: failing[c] == 1 && front.running,
            asked: asking[c] == 1,
            arriving: words.data,
            granted: grants[c] == 1,
            lateness: permitted.lateness,
            jump: go && job.jumps(word.control) ? tagged Valid word.amount : tagged Invalid,
            excluded: moduli.excluded[c] == 1});

         finding.matched = finding.matched && finder == idOf(c);
         finding.windowed = finding.windowed && finder == idOf(c);
         job.live(Moment {
            starts: starts, counts: go || ticking[c] == 1, go: go, word: word,
            advances: grants[c] == 1 && front.first.advances, found: finding});
      endrule

      (* fire_when_enabled, no_implicit_conditions *)
      rule record;
         let orders = wished.digits;
         job.obey(DigitOrders {
            rewinds: told && orders.rewinds, writes: mine && orders.writes, wipes: told && orders.wipes,
            forgets: told && orders.forgets, value: orders.value});
         if (starts) tickets[c] <= given;
         if (told && (wished.starts || wished.digits.forgets)) digests[c] <= crcStart;
         else if (job.consumed matches tagged Valid .digits) digests[c] <= crcStep(digests[c], extend(digits));

         // The first fault stands. A slip cannot be traced to one job, so it fails all.
         let seen = job.faults;
         seen.checkFailed = seen.checkFailed || malformed[c] == 1;
         seen.slipped = wished.slipped && front.running;
         seen.timeout = front.running && (seen.timeout || patience[patienceBits] == 1);
         if (told && wished.digits.rewinds) faults[c] <= unpack(0);
         else if (pack(faults[c]) == 0) faults[c] <= seen;
      endrule
   end

   (* fire_when_enabled, no_implicit_conditions *)
   rule watch;
      function Bool isResting(Integer c) = fronts[c].resting;
      function Bool isFaulty(Integer c) = pack(faults[c]) != 0;
      function Bool hasEnded(Integer c) = fronts[c].ended;
      function Bool isAwake(Integer c) = fronts[c].running && !(permitted.dividing
         && (fronts[c].pausing ? fronts[c].dormant && dividing[c] == 1
            : (fronts[c].first.kind & only(Dividing)) != 0));
      // Nothing returns here: the only subroutine is that of an engine without a divider.
      function Bool isMalformed(Integer c) = reduceXor(pack(fronts[c].word)) == 0 || fronts[c].word.control == Return;
      function Bool divides(Integer c) = fronts[c].word.op == Div || fronts[c].word.op == Invert;
      function Bool loads(Integer c) = fronts[c].word.op == Load;
      function Register rowOf(Integer c) = fronts[c].word.a;

      let running = each(isRunning);
      ticking <= each(isResting);
      malformed <= going & each(isMalformed);
      failing <= each(isFaulty);
      if ((going & each(divides)) != 0) dividing <= going;
      patience <= running == 0 || (going | ticking) != 0 ? 0 : patience + 1;
      awake <= each(isAwake);
      crowded <= countOnes(awake) > 2;
      working <= (running | each(isResting)) != 0;
      over <= ring.holds(ring.oldest) && of(ring.oldest, hasEnded) && !wished.retires && !wished.aborts;
      moduli.watch(running, awake, going & each(loads), map(rowOf, upto(0, n - 1)), permitted.swapping);
      ring.obey(wished);
   endrule

   // ---- The step

   // A job can name only the constants, and the windows that it holds.
   function Register inWindow(ContextId c, Bool wide, Register r);
      let window = wide && r[windowBits] == 1 ? after(shape, c, False) : c;
      return extend(window) << windowBits | lowBits(windowBits, r);
   endfunction
   function Register operand(ContextId c, Bool wide, Register r) =
      r[log2(shape.registers) - 1] == 1 ? r : inWindow(c, wide, r);

   (* fire_when_enabled, no_implicit_conditions *)
   rule issue;
      function Bit#(7) positionOf(Integer c) = jobs[c].position;
      function Step stepOf(Integer c);
         let wide = tickets[c].wide;
         let its = decode(fronts[c].word.op != Load, fronts[c].word, jobs[c].conditions);
         its.a = operand(idOf(c), wide, its.a);
         its.b = operand(idOf(c), wide, its.b);
         its.destination = inWindow(idOf(c), wide, its.destination);
         return its;
      endfunction

      let step = among(going, stepOf);
      let access = wished.access;
      let borrows = borrowed[0] == 1;
      if (borrows) begin
         let at = wished.job ? inWindow(ring.served, wished.wide, wished.at) : wished.at;
         step.op = access.fetches ? Nop : Merge;
         step.keepB = !access.clears;
         step.b = at | fromInteger(shape.inputs);
         step.write = !access.fetches;
         step.destination = at;
         step.row = 0;
      end
      issued <= Issuing {
         step: step, position: among(going, positionOf), owner: among(going, idOf),
         access: unpack(onlyIf(borrows, pack(access)))};
   endrule

   // An element has crossed the operand register eight cycles after its grant. Zeros need no wait.
   (* fire_when_enabled, no_implicit_conditions *)
   rule serve;
      let access = wished.access;
      let free = lent == 0 && borrowed == 0 && !served;
      borrowing <= onlyIf(free && pack(access) != 0, only(access.fetches ? Looking : Merging));
      borrowed <= {onlyIf(!access.clears, borrowed[6:0]), pack(lent != 0)};
      served <= access.clears ? lent != 0 : msb(borrowed) == 1;
      atEnd <= wished.job && lowBits(windowBits, ~wished.at) == 0 && (wished.at[windowBits] == 1 || !wished.wide);
   endrule

   method writeProgram = words.write;

   method Action admit(JobHead head);
      for (Integer c = 0; c < n; c = c + 1)
         if (ring.served == idOf(c)) begin
            jobs[c].admit(head);
            fronts[c].enterAt(head.address);
         end
   endmethod

   method Action obey(Wishes wishes, Ticket its);
      wished <= wishes;
      given <= its;
   endmethod

   method accessed = served;
   method atWindowsEnd = atEnd;

   method Bool digitsFull;
      function Bool isFull(Integer c) = jobs[c].digitsFull;
      return of(ring.served, isFull);
   endmethod

   method vacant = ring.vacant;
   method spacious = ring.spacious;
   method empty = ring.empty;
   method busy = working;
   method finished = over;
   method ticket = of(ring.oldest, ticketOf);

   method Report report;
      function Report its(Integer c) = Report {faults: faults[c], flags: jobs[c].conditions.flags, cycles: jobs[c].cycles};
      return of(ring.served, its);
   endmethod

   method consumed = tagged Invalid;
   method digest = select(map(readReg, digests), ring.served);
   method derailed = ring.derailed;

   interface Stepper stepper;
      method issuing = issued;
      method Action learn(Finding finding, ContextId finder) = found._write(tuple2(finding, finder));
      method permit = permitted._write;
      method claims = Claims {granted: granted | lent, crowded: crowded, swap: moduli.swap};
   endinterface
endmodule

endpackage
