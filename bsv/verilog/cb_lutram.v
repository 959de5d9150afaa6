// A small memory in LUTs, with one write port and one read port that needs no clock.
module cb_lutram #(
    parameter ADDR_BITS = 5,
    parameter DATA_BITS = 8
) (
    input CLK,
    input WRITE,
    input [ADDR_BITS-1:0] WRITE_ADDR,
    input [DATA_BITS-1:0] WRITE_DATA,
    input [ADDR_BITS-1:0] READ_ADDR,
    output [DATA_BITS-1:0] READ_DATA
);
  (* ram_style = "distributed" *)
  reg [DATA_BITS-1:0] cells[0:(1<<ADDR_BITS)-1];

  always @(posedge CLK) if (WRITE) cells[WRITE_ADDR] <= WRITE_DATA;
  assign READ_DATA = cells[READ_ADDR];
endmodule
