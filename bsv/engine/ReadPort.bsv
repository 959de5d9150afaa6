// One copy of the register file, with its forwarding and its operand register.
//
// The register can also take an element from outside, which is how the host's words come and go.
package ReadPort;

import ConfigReg :: *;
import Copies :: *;
import Digits :: *;
import Isa :: *;
import Protocol :: *;
import Ram :: *;

export Origin(..), Aim(..), Shifting(..), ReadPort(..), Padded, mkReadPort;

typedef enum {Stored, Arriving, JustStored, Outside} Origin deriving (Bits, Eq);

typedef struct {
   Bool keep; // Else the operand is zero.
   Register at;
   Origin origin;
} Aim deriving (Bits);

typedef struct {
   Bool holds;  // The operand stays as it is, unless it is read anew or
   Bool shifts; // taken from outside, in the next cycle.
} Shifting deriving (Bits);

// An element as whole words.
typedef TMul#(32, TDiv#(width, 32)) Padded#(numeric type width);

(* always_ready *)
interface ReadPort#(numeric type width);
   // The operand follows three cycles later.
   method Action aim(Aim next, Shifting shifting);
   method Action tick(Maybe#(Register) written, Bit#(width) arriving, Bit#(width) justStored, Bit#(Padded#(width)) outside);
   method Bit#(Padded#(width)) operand;
endinterface

module mkReadPort#(Integer registers)(ReadPort#(width)) provisos (NumAlias#(padded, Padded#(width)));
   Ram#(Register, Bit#(width)) file <- mkRamOf(registers);
   Reg#(Aim) aimed <- mkConfigRegU;
   Copies#(width) changes <- mkCopies;
   Copies#(width) cleared <- mkCopies;
   Copies#(width) originLow <- mkCopies;
   Copies#(width) originHigh <- mkCopies;
   Reg#(Bit#(width)) held <- mkConfigRegU;
   // What fills the last word comes only from outside, and so needs no multiplexer.
   Reg#(Word) padding <- mkConfigRegU;
   Reg#(Bool) pads <- mkConfigRegU;
   Reg#(Bool) unpads <- mkConfigRegU;

   method Action aim(Aim next, Shifting shifting);
      aimed <= next;
      file.read(aimed.at);
      let origin = pack(shifting.shifts ? Outside : aimed.origin);
      originLow <= origin[0] == 1;
      originHigh <= origin[1] == 1;
      changes <= !shifting.holds || shifting.shifts || aimed.keep;
      cleared <= !shifting.holds && !aimed.keep;
      pads <= shifting.shifts;
      unpads <= !shifting.shifts && (!shifting.holds || aimed.keep);
   endmethod

   method Action tick(Maybe#(Register) written, Bit#(width) arriving, Bit#(width) justStored, Bit#(padded) outside);
      if (written matches tagged Valid .at) file.write(at, arriving);
      let value = choose(originHigh,
         choose(originLow, fit(outside), justStored), choose(originLow, arriving, file.data));
      held <= choose(cleared, 0, choose(changes, value, held));
      if (unpads) padding <= 0;
      else if (pads) padding <= fit(outside >> valueOf(width));
   endmethod

   method operand = fit({padding, held});
endmodule

endpackage
