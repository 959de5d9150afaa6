// a * b / 2^BITS modulo any odd M, by Montgomery's method. Each cycle adds a if the next bit of b is
// set, adds M if that makes the sum even, and halves it. The sum stays below 2 * M.
module lane #(
    parameter BITS = 256
) (
    input clk,
    input rst_n,
    // Takes a new modulus, while no product is in flight.
    input load,
    input [BITS-1:0] modulus,
    // Takes the operands, which are there in this cycle only.
    output ready,
    input start,
    input [BITS-1:0] a,
    input [BITS-1:0] b,
    // For one cycle.
    output reg done,
    output reg [BITS-1:0] product
);
  localparam [9:0] STEPS = BITS[9:0];

  reg [BITS-1:0] m, multiplicand, multiplier;
  reg [BITS:0] sum;
  reg [9:0] left;
  reg finishing;

  wire [BITS+1:0] added = {1'b0, sum} + (multiplier[0] ? {2'b0, multiplicand} : 0);
  wire [BITS+1:0] even = added + (added[0] ? {2'b0, m} : 0);
  wire [BITS:0] less = sum - {1'b0, m};

  assign ready = left == 0;

  always @(posedge clk) begin
    if (load) m <= modulus;

    // An idle lane takes whatever it is offered, so no old operand stays behind.
    if (ready) begin
      multiplicand <= a;
      multiplier <= b;
      sum <= 0;
    end else begin
      multiplier <= multiplier >> 1;
      sum <= even[BITS+1:1];
    end
    product <= less[BITS] ? sum[BITS-1:0] : less[BITS-1:0];

    if (!rst_n) left <= 0;
    else if (start) left <= STEPS;
    else if (!ready) left <= left - 1;
    finishing <= rst_n && left == 1;
    done <= rst_n && finishing;
  end

  wire unused = even[0];
endmodule
