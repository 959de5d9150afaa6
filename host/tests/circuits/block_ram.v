module block_ram (input CLK, input write, input [7:0] at, input [7:0] from, input [15:0] in, output [15:0] out);
  cb_ram #(.ADDR_BITS(8), .DATA_BITS(16)) ram (
      .CLK(CLK), .WRITE(write), .WRITE_ADDR(at), .WRITE_DATA(in), .READ_ADDR(from), .READ_DATA(out)
  );
endmodule
