// Both rower ALUs on every input and modulus of a small radix, and the Cox against its formula.
package CoxRowerTb;

import BuildList :: *;
import Cox :: *;
import Digits :: *;
import RowerAlu :: *;
import Testbench :: *;
import Vector :: *;

export mkCoxRowerTb;

typedef 7 R;
typedef Bit#(TAdd#(R, R)) Product;

// For each odd mu up to the largest, every c below 2^r * m, one a cycle.
module mkAluBench#(String name, RowerAlu#(R) alu, Bool montgomery, Integer largestMu)(Check);
   Reg#(Bit#(R)) mu <- mkReg(1);
   Reg#(Product) next <- mkReg(0);
   Reg#(Vector#(3, Maybe#(Tuple2#(Product, Bit#(R))))) inFlight <- mkReg(replicate(tagged Invalid));

   Bool over = mu > fromInteger(largestMu);

   (* fire_when_enabled, no_implicit_conditions *)
   rule step (!over);
      Bit#(R) m = -mu;
      // The units modulo 2^r have an order that divides 2^(r - 2).
      Bit#(R) inverse = 1;
      for (Integer i = 0; i < valueOf(R) - 2; i = i + 1) inverse = inverse * inverse * mu;
      alu.put(tpl_1(validValue(inFlight[0])), Channel {m: m, factor: montgomery ? inverse : mu});
      inFlight <= shiftInAt0(inFlight, tagged Valid tuple2(next, m));

      if (inFlight[aluLatency] matches tagged Valid {.c, .modulus}) begin
         Product scaled = fit(alu.residue) << (montgomery ? valueOf(R) : 0);
         if (alu.residue >= modulus || scaled % fit(modulus) != c % fit(modulus))
            fail($format("%s: %0d mod %0d gave %0d", name, c, modulus, alu.residue));
      end

      let wraps = next + 1 == {m, 0};
      next <= wraps ? 0 : next + 1;
      if (wraps) mu <= mu + 2;
   endrule

   method finished = over;
endmodule

// Runs of 15 digits, from alpha = 0 and 1/2 in turn. The carries so far are the sum's whole part.
module mkCoxBench(Check);
   Cox#(17) cox <- mkCox(6);
   Reg#(Bit#(32)) cycle <- mkReg(0);
   Reg#(Bit#(12)) sixtyFourths <- mkRegU;
   Reg#(Bit#(6)) carries <- mkRegU;

   (* fire_when_enabled, no_implicit_conditions *)
   rule step;
      Bit#(17) digit = noise(cycle);
      let starts = cycle[3:0] == 0;
      let half = cycle[4] == 1;
      let carry <- cox.step(!starts ? Count : half ? FromHalf : FromZero, digit);
      sixtyFourths <= !starts ? sixtyFourths + fit(digit >> 11) : half ? 32 : 0;
      carries <= (starts ? 0 : carries) + fit(pack(carry));
      cycle <= cycle + 1;
      if (cycle != 0 && carries != sixtyFourths[11:6])
         fail($format("the Cox counted %0d for %0d / 64", carries, sixtyFourths));
   endrule

   method finished = cycle > 4000;
endmodule

module mkCoxRowerTb(Empty);
   RowerAlu#(R) inner <- mkMontgomeryAlu;
   RowerAlu#(R) classic <- mkClassicAlu;
   let checkInner <- mkAluBench("Montgomery", inner, True, 31);
   let checkClassic <- mkAluBench("classic", classic, False, 11);
   let checkCox <- mkCoxBench;
   mkVerdict(300000, lst(checkInner, checkClassic, checkCox));
endmodule

endpackage
