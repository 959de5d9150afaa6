// Each kind of memory that is made of LUTs. The slowest path is a write, seen through one more LUT.
module memories (
    input CLK, input write, input [5:0] at, input [5:0] from, input [5:0] data,
    output reg seen, output [5:0] wide, output [1:0] pair, output [2:0] deep, output reg toggle
);
  reg [5:0] words[0:31];
  reg [2:0] more[0:63];
  assign wide = words[from[4:0]];
  assign deep = more[from];
  RAM64X1D both (
      .WCLK(CLK), .WE(write), .D(data[0]), .SPO(pair[0]), .DPO(pair[1]),
      .A0(at[0]), .A1(at[1]), .A2(at[2]), .A3(at[3]), .A4(at[4]), .A5(at[5]),
      .DPRA0(from[0]), .DPRA1(from[1]), .DPRA2(from[2]), .DPRA3(from[3]), .DPRA4(from[4]), .DPRA5(from[5])
  );
  always @(posedge CLK) begin
    if (write) words[at[4:0]] <= data;
    if (write) more[at] <= data[2:0];
    seen <= wide[0] ^ wide[1];
    toggle <= ~toggle;
  end
endmodule
