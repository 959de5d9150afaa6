// The sign of a carry-save number without adding it up (Li, Section 3.5).
//
// The bits below the sign are cut into windows, each with its own short adder. A window generates
// a carry if its sum overflows, and passes one on if its sum is all ones. A balanced tree combines
// the windows, so the delay grows with the window size and with the logarithm of their number.
package SignDetector;

import List :: *;

export isNegative;

typedef struct {
   Bit#(1) generates;
   Bit#(1) passes;
} Span;

function Span adjoin(Span low, Span high) = Span {
   generates: high.generates | (high.passes & low.generates),
   passes: high.passes & low.passes
};

// The window of `size` bits that starts at bit `low`. An adder's width is a type, so `ruler` grows
// until it is that long.
function Span windowAt(Integer low, Integer size, Bit#(w) ruler, Bit#(n) x, Bit#(n) y);
   if (valueOf(w) < size) return windowAt(low, size, {ruler, 1'b0}, x, y);
   else begin
      Bit#(w) left = x[low + size - 1 : low];
      Bit#(w) right = y[low + size - 1 : low];
      Bit#(TAdd#(w, 1)) sum = {1'b0, left} + {1'b0, right};
      return Span {generates: msb(sum), passes: pack((left ^ right) == '1)};
   end
endfunction

// Whether x + y, modulo 2^n, has its top bit set.
function Bool isNegative(Integer window, Bit#(n) x, Bit#(n) y);
   Integer below = valueOf(n) - 1;
   function Span span(Integer i) = windowAt(i * window, min(window, below - i * window), 1'b0, x, y);
   let all = fold(adjoin, map(span, upto(0, div(below - 1, window))));
   return (msb(x) ^ msb(y) ^ all.generates) == 1;
endfunction

endpackage
