// Sixteen stages fit in one LUT.
module shifter (input CLK, input in, output out);
  reg [15:0] stages;
  always @(posedge CLK) stages <= {stages[14:0], in};
  assign out = stages[15];
endmodule
