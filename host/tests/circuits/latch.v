module latch (input open, input in, output reg out);
  always @* if (open) out = in;
endmodule
