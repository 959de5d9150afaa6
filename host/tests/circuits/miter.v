// The multiply-add as written and as mapped, on the same operands.
module miter (
    input CLK, input [23:0] a, input [16:0] b, input [39:0] c, output [41:0] written, output [41:0] mapped
);
  multiply_add rtl (.CLK(CLK), .a(a), .b(b), .c(c), .p(written));
  netlist cells (.CLK(CLK), .a(a), .b(b), .c(c), .p(mapped));
endmodule
