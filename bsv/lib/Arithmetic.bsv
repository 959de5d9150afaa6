// Small pieces of integer arithmetic that several datapaths share.
package Arithmetic;

export addCarry, reduceOnce, CarrySave(..), compress;

// x + y + carry, modulo 2^n, on one carry chain. It is written as a subtraction because Yosys then
// keeps the operands in order: x feeds the chain directly, and the logic that forms y shares the
// adder's LUT.
function Bit#(n) addCarry(Bit#(n) x, Bit#(n) y, Bit#(1) carry);
   Bit#(TAdd#(n, 1)) doubled = {x, 1'b0} - ~{y, carry};
   return truncateLSB(doubled);
endfunction

// x mod m, for x below 2m.
function Bit#(n) reduceOnce(Bit#(TAdd#(n, 1)) x, Bit#(n) m);
   let less = x - {1'b0, m};
   return truncate(msb(less) == 1 ? x : less);
endfunction

// The number sums + 2 * carries.
typedef struct {
   Bit#(n) sums;
   Bit#(n) carries;
} CarrySave#(numeric type n) deriving (Bits);

// A row of full adders: x + y + z with no carry travelling.
function CarrySave#(n) compress(Bit#(n) x, Bit#(n) y, Bit#(n) z) =
   CarrySave {sums: x ^ y ^ z, carries: (x & y) | (z & (x | y))};

endpackage
