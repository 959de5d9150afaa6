// An instruction as the datapath takes it, with its digits and flags applied.
//
// Secret digits and flags only ever clear an operand or index a table.
package Step;

import FieldUnit :: *;
import Isa :: *;

export Step(..), Finding(..), Conditions(..), decode;

// All zeros is an idle step.
typedef struct {
   FieldOp op;
   Lane lane;
   Bool keepA;       // An operand that is not kept is zero.
   Bool keepB;
   Register a;
   Bit#(5) entry;    // To be ORed into a. It stands apart so that forwarding cannot depend on it.
   Register b;
   Bool write;
   Register destination;
   Bit#(5) row;      // To be ORed into the destination.
} Step deriving (Bits, FShow);

// What a Match or a Window found.
typedef struct {
   Bool matched;
   Bool windowed;
   Bit#(4) lane;
   Bit#(8) digit;
} Finding deriving (Bits);

typedef struct {
   Digits digits;
   Flags flags;
} Conditions deriving (Bits);

function Step decode(Bool go, Instruction word, Conditions given);
   function Bit#(5) index(Bool low, Bool high) = onlyIf(low, given.digits[4:0]) | onlyIf(high, given.digits[12:8]);
   let met = pack(given)[word.lane] == 1;
   let issues = go && word.op != Nop;
   return Step {
      op: go ? word.op : Nop,
      lane: word.lane,
      keepA: issues && (word.source != Selected || met),
      keepB: issues && (word.source == Direct || (word.source == Selected && !met)),
      a: word.a,
      entry: index(word.source == LowEntry, word.source == HighEntry),
      b: word.b,
      write: go && word.store != Nowhere,
      destination: extend(word.destination),
      row: index(word.store == LowByte, word.store == HighByte)};
endfunction

endpackage
