// Roy's redundant numbers: radix 2^15, with two spare bits in each digit to hold its carries.
// No operation here lets a carry travel beyond a digit, so none gets slower with the width.
package RedundantDigits;

import Vector :: *;

import Digits :: *;

export WordBits, DigitBits, Word, Principal, Digit, TileProduct, Shifted(..);
export gather, shiftOutWord, accumulate, lowWord;

typedef 22 WordBits;    // r1: a digit of A, or of the quotient
typedef 15 DigitBits;   // r2: a digit of B, of the modulus, or of the sum

typedef Bit#(WordBits) Word;
typedef Bit#(DigitBits) Principal;
typedef Bit#(TAdd#(DigitBits, 2)) Digit;
// Word * Principal + Digit still fits.
typedef Bit#(TAdd#(WordBits, DigitBits)) TileProduct;

// A redundant number between two radices. It is worth the sum of both fields, and `spare` is sparse.
typedef struct {
   Vector#(n, Principal) principal;
   Vector#(n, Principal) spare;
} Shifted#(numeric type n);

// Roy's K and T: each tile's product spans three columns. A digit is below 2^16 + 2^7.
function Vector#(n, Digit) gather(Vector#(tiles, TileProduct) products);
   function Digit column(Integer j);
      function Digit piece(Integer i);
         Vector#(3, Principal) pieces = toDigits(digitAt(products, j - i));
         return extend(pieces[i]);
      endfunction
      return piece(0) + piece(1) + piece(2);
   endfunction
   return genWith(column);
endfunction

// T / 2^22, for a T whose low 22 bits are all zero. This is only wiring.
function Shifted#(n) shiftOutWord(Vector#(n, Digit) t);
   Integer offset = valueOf(WordBits) - valueOf(DigitBits);
   function Principal principal(Integer j) = truncate(digitAt(t, j));
   function Principal spare(Integer j) = truncate(digitAt(t, j - 1) >> valueOf(DigitBits));
   function Principal realign(function Principal part(Integer j), Integer j) =
      truncate({part(j + 2), part(j + 1)} >> offset);
   return Shifted {principal: genWith(realign(principal)), spare: genWith(realign(spare))};
endfunction

// Z + K, or K alone if `restart`. A digit is below 2^15 + 2^10 + 2^16 + 2^7, so it fits.
function Vector#(n, Digit) accumulate(Shifted#(n) z, Vector#(n, Digit) k, Bool restart);
   function Digit kept(Principal x) = restart ? 0 : extend(x);
   function Digit column(Integer j) = kept(z.principal[j]) + kept(z.spare[j]) + k[j];
   return genWith(column);
endfunction

// S mod 2^22. The spare bits of the lowest digit count, so this takes a short adder.
function Word lowWord(Vector#(n, Digit) s) = extend(s[0]) + (extend(s[1]) << valueOf(DigitBits));

endpackage
