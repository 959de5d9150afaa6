// Numbers as vectors of digits, least significant first.
package Digits;

import Vector :: *;

export digitCount, fit, toDigits, fromDigits, digitAt, tile;

function Integer digitCount(Integer bits, Integer digitBits) = div(bits + digitBits - 1, digitBits);

// Pads with zeros or drops the top bits, whichever the widths call for.
function Bit#(m) fit(Bit#(n) x);
   Bit#(TAdd#(m, n)) padded = {0, x};
   return truncate(padded);
endfunction

function Vector#(count, Bit#(k)) toDigits(Bit#(n) x) = unpack(fit(x));

function Bit#(n) fromDigits(Vector#(count, Bit#(k)) digits) = fit(pack(digits));

// Digits beyond either end are zero.
function Bit#(k) digitAt(Vector#(count, Bit#(k)) digits, Integer j) =
   j >= 0 && j < valueOf(count) ? digits[j] : 0;

// The full product of two digits: one DSP block, up to 24 by 17 bits.
function Bit#(TAdd#(m, n)) tile(Bit#(m) x, Bit#(n) y) = primMul(x, y);

endpackage
