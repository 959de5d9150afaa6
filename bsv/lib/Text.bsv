// A ROM of text, for the host to read.
package Text;

import Json :: *;
import List :: *;

export Text(..), mkText;

interface Text;
   method Bit#(32) word(UInt#(9) part);
   method UInt#(9) last;
endinterface

module mkText#(String contents)(Text);
   let words = textWords(contents);
   method Bit#(32) word(UInt#(9) part) = select(words, part);
   method last = fromInteger(length(words) - 1);
endmodule

endpackage
