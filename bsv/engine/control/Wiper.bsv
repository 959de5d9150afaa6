// Clears what a job has left, or after a Reset everything, and keeps whether the engine takes jobs.
//
// A sound job has wiped its digits as it went, and its program has flushed the field unit. After any other
// the digits are wiped here, which outlasts every operation but a division.
package Wiper;

import ConfigReg :: *;
import Exchange :: *;
import Isa :: *;
import Protocol :: *;
import Runner :: *;
import Shape :: *;

export Wiper(..), mkWiper;

(* always_ready *)
interface Wiper;
   // It holds a program, and nothing has failed since.
   method Bool ready;
   method Bool done;
endinterface

module mkWiper#(Shape shape, Exchange exchange, Runner runner, Destination lastSecret, Bool settled)(Wiper);
   Reg#(Bool) loaded <- mkConfigReg(False);
   Reg#(Bool) locked <- mkConfigReg(False);
   Reg#(Bool) atEnd <- mkConfigRegU;

   function Bool in(State s) = exchange.in(s);
   let asked = exchange.asked;
   let ok = exchange.ok;
   Bool ends = in(WipeRegisters) && runner.accessed && (atEnd || runner.atWindowsEnd);

   (* fire_when_enabled, no_implicit_conditions *)
   rule keep;
      // Both sides are cut to the file's size, so that the wipe ends whatever a flip has made of `lastSecret`.
      let at = lowBits(log2(shape.registers), exchange.at);
      atEnd <= at == (asked.restart ? fromInteger(shape.registers - 1)
         : lowBits(log2(shape.registers), extend(lastSecret)));

      let failed = exchange.error == Timeout || exchange.error == Slipped || exchange.error == CheckFailed;
      let kept = !(in(WipeDigits) && asked.restart);
      locked <= kept && (locked || (in(Finish) && (failed || (!ok && (asked.instructions || asked.registers)))));
      loaded <= kept && (loaded || (in(Finish) && asked.instructions));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule finish (in(Finish));
      exchange.rewind;
      exchange.move(Finish, asked.job ? (ok ? WipeRegisters : WipeDigits) : ok && asked.restart ? WipeDigits : Idle);
   endrule

   // Among several contexts the unit may never rest, so a job that failed has outwaited its own division.
   (* fire_when_enabled, no_implicit_conditions *)
   rule wipeDigits (in(WipeDigits));
      exchange.rewind;
      if (runner.digitsFull && (settled || (shape.contexts > 1 && asked.job))) exchange.move(WipeDigits, WipeRegisters);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule wipeRegisters (in(WipeRegisters) && runner.accessed);
      exchange.step;
      if (ends) exchange.move(WipeRegisters, Idle);
   endrule

   method Bool ready = loaded && !locked;
   method done = ends;
endmodule

endpackage
