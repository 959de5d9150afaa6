// The one path crosses three instances of another module.
module mkChain (input CLK, input in, output reg last);
  reg first;
  wire [2:0] y, same;
  wire zero;
  mkStage one (.a(first), .b(first), .y(y[0]), .same(same[0]), .zero(zero));
  mkStage two (.a(y[0]), .b(y[0]), .y(y[1]), .same(same[1]), .zero());
  mkStage three (.a(y[1]), .b(y[1]), .y(y[2]), .same(same[2]), .zero());
  always @(posedge CLK) begin
    first <= in;
    last <= y[2];
  end
endmodule
