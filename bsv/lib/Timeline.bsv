// The control of a fixed-latency pipeline: a shift register of the cycles in which work started.
// It costs a flip-flop per cycle where a counter would cost a few, but needs no decoding and
// follows any number of overlapping operations.
package Timeline;

export Timeline(..), mkTimeline;

(* always_ready *)
interface Timeline#(numeric type span);
   method Action mark;
   // Whether `mark` was called exactly `cycles` ago, from 0 (in this cycle) up to `span`.
   method Bool after(Integer cycles);
endinterface

module mkTimeline(Timeline#(span));
   Reg#(Bit#(span)) history <- mkReg(0);
   PulseWire marked <- mkPulseWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule age;
      history <= truncate({history, pack(marked)});
   endrule

   method Action mark = marked.send;
   method Bool after(Integer cycles) = cycles == 0 ? marked : history[cycles - 1] == 1;
endmodule

endpackage
