// Every register is absorbed, so the whole path lies inside one DSP.
module multiply_add (input CLK, input [23:0] a, input [16:0] b, input [39:0] c, output reg [41:0] p);
  reg [23:0] held_a;
  reg [16:0] held_b;
  always @(posedge CLK) begin
    held_a <= a;
    held_b <= b;
    p <= held_a * held_b + c;
  end
endmodule
