// The microinstruction: see docs/instructions.md.
//
// A word starts one operation and names one register for a result. An operation of latency L started by
// word t may be read by word t + L + 1. With a single read port, b is read a cycle after a, and every
// latency is one more.
//
// With one context, word t + L + 1 also names the result's register, so nothing in hardware tracks
// destinations. With several, a job may be held up between any two words, so word t names it.
package Isa;

import FieldUnit :: *;

export Register, Destination, Address, ContextId, Digits, Flags, Store(..), Source(..), Control(..),
   Instruction(..);

typedef Bit#(11) Register;
typedef Bit#(9) Destination;
typedef Bit#(12) Address;
typedef Bit#(2) ContextId;

// One step of two recoded scalars, a byte each. The low five bits of a byte are a table index, and
// any bit can be a condition.
typedef Bit#(16) Digits;
typedef Bit#(16) Flags;

// Whether the word names a destination, and which byte's index is ORed into it.
typedef enum {Nowhere, Plain, LowByte, HighByte} Store deriving (Bits, Eq, FShow);

typedef enum {
   Direct,    // Registers a and b.
   LowEntry,  // Register a with an index ORed in, and zero.
   HighEntry,
   Selected   // a and zero if condition `lane` holds, else zero and b. Flags are 0-15, digit bits 16-31.
} Source deriving (Bits, Eq, FShow);

typedef enum {
   Next,
   SetCount,   // count = amount
   Loop,       // Go to `amount`, and count down, unless count is 0.
   Jump,
   Return,     // To the word after the latest Jump.
   Halt,       // The job fails unless the flags named by the low bytes of a and b are all set.
   JumpIfBit6, // Only variable-time programs use these three.
   JumpIfBit7,
   JumpIfLastFlag
} Control deriving (Bits, Eq, FShow);

// Each half is a word on the link, and has a memory of its own.
typedef struct {
   Bit#(1) parity;  // It makes the number of ones odd.
   Bool pauses;     // `amount` idle cycles follow, and `control` is Next.
   Address amount;
   Control control;
   Bool advance;    // The next word sees the next digits.
   Store store;
   Source source;
   FieldOp op;
   Lane lane;       // For Match, the flag to set. For Window, the byte.

   Bit#(1) unused;
   Destination destination;
   Register a;
   Register b;
} Instruction deriving (Bits, FShow);

endpackage
