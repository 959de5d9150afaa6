// The microinstruction. host/curvebench/compiler/isa.py encodes it.
//
// A word starts one operation and, apart from that, names the register for whichever result
// arrives in its cycle. So nothing in hardware tracks destinations. The write comes before the
// reads: an operation of latency L started by word t is stored, and may be read, by word t + L + 1.
package Isa;

import FieldUnit :: *;

export Register, zeroRegister, Address, Digit, DigitAddress, Flags, Source(..), Control(..), Instruction(..);

typedef Bit#(8) Register;
typedef Bit#(11) Address;
typedef Bit#(11) DigitAddress;

// One step of a recoded scalar. The low half is a table index. Any bit can be a condition.
typedef Bit#(8) Digit;
typedef Bit#(8) Flags;

// Programs keep zero here.
Register zeroRegister = '1;

typedef enum {
   Direct,  // Registers a and b.
   Indexed, // Register a with the digit's index ORed in, and b.
   Selected // Register a if condition `lane` holds, else b; and zero. Flags are 0-7, digit bits 8-15.
} Source deriving (Bits, Eq, FShow);

typedef enum {
   Next,
   SetCount,     // count = target
   Loop,         // Go to target, and count down, unless count is 0.
   Jump,
   Return,       // To the word after the latest Jump.
   Halt,
   JumpIfBit6,   // These two test the digit. Only variable-time programs use them.
   JumpIfBit7
} Control deriving (Bits, Eq, FShow);

typedef struct {
   Bit#(12) pause;  // Idle cycles after this word: at least one if it may jump.
   Bit#(12) target;
   Control control;
   Bool advance;    // The next word sees the next digit.
   Bool write;
   Bool writeIndexed;
   Register destination;
   Source source;
   FieldOp op;
   Lane lane;       // For Match, the flag to set.
   Register a;
   Register b;
} Instruction deriving (Bits, FShow);

endpackage
