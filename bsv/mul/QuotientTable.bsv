// Peng's table of quotient multiples, in block RAM.
//
// A radix-256 Montgomery step adds to L the multiple k * M that clears its low byte, and drops that
// byte: (L + k * M) / 256 = floor(L / 256) + ceil(k * M / 256). The table maps the low byte of L to
// the second term.
//
// It refills in 256 cycles by counting k up and writing each entry where it belongs, at
// -k * M mod 256. M is odd, so that reaches every address, and -1/M mod 256 is never needed.
package QuotientTable;

import ConfigReg :: *;
import Digits :: *;
import Ram :: *;

export QuotientTable(..), mkQuotientTable;

(* always_ready *)
interface QuotientTable#(numeric type bits);
   method Action refill(Bit#(bits) modulus);
   method Bool filled;
   // Chooses the next cycle's `entry`. Call it in every cycle.
   method Action lookUp(Bit#(8) lowByte);
   method Bit#(bits) entry;
endinterface

module mkQuotientTable(QuotientTable#(bits));
   Ram#(Bit#(8), Bit#(bits)) ram <- mkRam;
   RWire#(Bit#(bits)) request <- mkRWire;
   Reg#(Bit#(bits)) m <- mkRegU;
   Reg#(Bit#(8)) k <- mkRegU;
   // k * M + 255: the entry, above the complement of its address.
   Reg#(Bit#(TAdd#(bits, 8))) multiple <- mkRegU;
   Reg#(Bool) filling <- mkConfigReg(False);

   (* fire_when_enabled, no_implicit_conditions *)
   rule fill;
      if (filling) ram.write(~multiple[7:0], truncateLSB(multiple));
      if (request.wget matches tagged Valid .modulus) begin
         m <= modulus;
         k <= 0;
         multiple <= 255;
         filling <= True;
      end
      else if (filling) begin
         k <= k + 1;
         multiple <= multiple + fit(m);
         filling <= k != 255;
      end
   endrule

   method refill = request.wset;
   method filled = !filling;
   method lookUp = ram.read;
   method entry = ram.data;
endmodule

endpackage
