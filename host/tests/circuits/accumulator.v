// One LUT for each bit, then a carry chain from end to end.
module accumulator (input CLK, input [63:0] x, output reg [63:0] sum);
  always @(posedge CLK) sum <= sum + x;
endmodule
