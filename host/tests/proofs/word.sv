// For each word j:  {carry, T_j} <- S_j + b_i A_j + q M'_j + carry.   Then q is T's lowest digit, and S <- T / 2^16.
//
// The memories give any words. Each sum is held to one that is wider than its register, so none overflows.

localparam FILL = 8;
wire lawful = 1, EN_load = 0;

wire [63:0] f_a = {high_earlier_left_stage_0, high_earlier_right_stage_0, low_earlier_left_stage_0, low_earlier_right_stage_0};
wire [63:0] f_m = {high_later_left_stage_0, high_later_right_stage_0, low_later_left_stage_0, low_later_right_stage_0};
wire [31:0] f_a_low = f_a[31:16] * f_a[15:0], f_a_high = f_a[63:48] * f_a[47:32];
wire [31:0] f_m_low = f_m[31:16] * f_m[15:0], f_m_high = f_m[63:48] * f_m[47:32];

reg [159:0] f_due_factors;
reg [127:0] f_due_products;
reg [51:0] f_low_part, f_high_part, f_low, f_high, f_upper, f_lower, f_sum, f_before;
reg [5*7-1:0] f_places;  // The last seven, the latest first.
reg [7:1] f_ends;        // The word that was read that many cycles ago was a pass's last, or of none.
reg [15:0] f_q, f_found;
always @(posedge CLK) begin
  f_due_factors <= {as_READ_DATA[31:16], digit, as_READ_DATA[15:0], digit, ms_READ_DATA[31:16], q, ms_READ_DATA[15:0], q,
    adding_stage_0 ? ss_READ_DATA : 32'b0};
  f_due_products <= {f_a_low, f_a_high, f_m_low, f_m_high};
  f_low_part <= low_earlier_product_stage_0 + low_held_stage_0;
  f_high_part <= high_earlier_product_stage_0;
  f_low <= low_later_product_stage_0 + low_part_stage_0;
  f_high <= high_later_product_stage_0 + high_part_stage_0;
  f_upper <= high_sum_stage_0 + low_sum_stage_0[33:16];
  f_lower <= low_sum_stage_0[15:0];
  f_sum <= {upper_stage_0, lower_stage_0} + (f_ends[6] ? 18'b0 : sum[49:32]);
  f_before <= sum;
  f_places <= {f_places, j};
  f_ends <= {f_ends, atTop || !running};
  f_found <= f_ends[7] ? sum[15:0] : found;
  f_q <= !summing ? 0 : f_ends[1] ? found : q;
end

// A word's three parts are read at its place, and its new value goes back there.
wire holds = as_READ_ADDR == j && ms_READ_ADDR == f_places[4:0] && ss_READ_ADDR == f_places[4:0]
  && ss_WRITE && ss_WRITE_ADDR == f_places[34:30];
wire stepped = {f_a, f_m, low_held_stage_0} == f_due_factors
  && {low_earlier_product_stage_0, high_earlier_product_stage_0, low_later_product_stage_0, high_later_product_stage_0}
    == f_due_products
  && low_part_stage_0 == f_low_part && high_part_stage_0 == f_high_part && low_sum_stage_0 == f_low
  && high_sum_stage_0 == f_high && upper_stage_0 == f_upper && lower_stage_0 == f_lower && sum == f_sum
  && ss_WRITE_DATA == {f_ends[7] ? f_before[47:32] : sum[15:0], f_before[31:16]} && found == f_found && q == f_q;
