// What an engine has room for. The catalogue sets it, and the self-description sends it to the host.
package Shape;

import BuildList :: *;
import ConfigReg :: *;
import Isa :: *;
import Json :: *;

export Shape(..), windowOf, checkShape, describeShape, lowBits, mkLowBits, mkLowBitsFromZero;

typedef struct {
   Integer words;     // Of all resident programs together.
   Integer registers; // Of all contexts and all constants together.
   Integer digits;    // This and the next three are for one job.
   Integer flags;
   Integer inputs;    // They arrive in the lowest registers,
   Integer outputs;   // and these leave from the next.
   Integer contexts;
} Shape;

// The registers that one job may write. Several contexts divide the lower half of the file among them.
function Integer windowOf(Shape shape) = shape.contexts == 1
   ? min(shape.registers, 2 ** valueOf(SizeOf#(Destination))) : div(shape.registers, 2 * shape.contexts);

module require#(String name, Integer value, Integer least, Integer most)(Empty);
   if (value < least || value > most || value != 2 ** log2(value))
      errorM(name + " must be a power of two from " + integerToString(least) + " to " + integerToString(most));
endmodule

module checkShape#(Shape shape)(Empty);
   require("words", shape.words, 64, 2 ** valueOf(SizeOf#(Address)));
   require("contexts", shape.contexts, 1, 2 ** valueOf(SizeOf#(ContextId)));
   require("registers", shape.registers, 64 * shape.contexts, 2 ** valueOf(SizeOf#(Register)));
   require("digits", shape.digits, 1024, 2048);
   require("flags", shape.flags, 2, valueOf(SizeOf#(Flags)));
   require("inputs", shape.inputs, 1, 16);
   require("outputs", shape.outputs, 1, shape.inputs);
endmodule

function Member describeShape(Shape shape) = raw("shape", object(lst(
   number("words", shape.words), number("registers", shape.registers), number("window", windowOf(shape)),
   number("digits", shape.digits), number("flags", shape.flags), number("inputs", shape.inputs),
   number("outputs", shape.outputs), number("contexts", shape.contexts))));

// The types are those of the largest shape. Synthesis drops the bits that a smaller one masks.
function Bit#(n) lowBits(Integer bits, Bit#(n) x) = x & fromInteger(2 ** bits - 1);

function Reg#(Bit#(n)) masked(Integer bits, Reg#(Bit#(n)) whole) = interface Reg;
   method Action _write(Bit#(n) x) = whole._write(lowBits(bits, x));
   method _read = lowBits(bits, whole);
endinterface;

module mkLowBits#(Integer bits)(Reg#(Bit#(n)));
   (* hide *) Reg#(Bit#(n)) _whole <- mkConfigRegU;
   return masked(bits, asReg(_whole));
endmodule

module mkLowBitsFromZero#(Integer bits)(Reg#(Bit#(n)));
   (* hide *) Reg#(Bit#(n)) _whole <- mkConfigReg(0);
   return masked(bits, asReg(_whole));
endmodule

endpackage
