// What testbenches share: a verdict with a watchdog, and repeatable wide noise. Not hardware.
package Testbench;

import Digits :: *;
import List :: *;
import StmtFSM :: *;

export Check(..), fail, mkVerdict, noise;

// A test that runs by itself, beside others, and calls `fail` if it must.
interface Check;
   method Bool finished;
endinterface

function Action fail(Fmt reason) = action
   $display($format("FAIL ") + reason);
   $finish(0);
endaction;

// Prints PASS once every check has finished, or fails after `limit` cycles.
module mkVerdict#(Integer limit, List#(Check) checks)(Empty);
   Reg#(UInt#(32)) cycle <- mkReg(0);
   function Bool finished(Check check) = check.finished;

   mkAutoFSM(seq
      await(all(finished, checks));
      $display("PASS");
   endseq);

   (* fire_when_enabled, no_implicit_conditions *)
   rule watchdog;
      cycle <= cycle + 1;
      if (cycle == fromInteger(limit)) fail($format("still running after %0d cycles", cycle));
   endrule
endmodule

// Bits that look unrelated to those of any other seed.
function Bit#(n) noise(Bit#(32) seed);
   Bit#(TAdd#(n, 64)) scrambler = fromInteger(mod(3 ** (valueOf(n) + 64), 2 ** (valueOf(n) + 64)));
   Bit#(TAdd#(n, 64)) x = (fit(seed) + 1) * scrambler;
   return truncateLSB(x * (x + 1));
endfunction

endpackage
