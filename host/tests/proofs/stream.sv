// total <- total + one line's high columns + sum t_k C_k + what the last step carried over
//
// The rings give any constants.

assign f_tiles = @b_#;
assign f_spill = spill;
wire [16*3-1:0] f_t = @sums_#_t_stage_0;
wire [24*3*TILES-1:0] f_c = {@sums_2_c_#_stage_0, @sums_1_c_#_stage_0, @sums_0_c_#_stage_0};
wire [42*3*TILES-1:0] f_sums = {@sums_2_sums_#_stage_0, @sums_1_sums_#_stage_0, @sums_0_sums_#_stage_0};
wire [24*TILES-1:0] f_highs = @high_#_stage_2;
wire [46*TILES-1:0] f_totals = @totals_#;
reg [42*3*TILES-1:0] f_new_sums;
reg [46*TILES-1:0] f_new_totals;
reg [39:0] f_folded;
integer s, j;
always @*
  for (j = 0; j < TILES; j = j + 1) begin
    for (s = 0; s < 3; s = s + 1) begin
      f_folded = f_c[24*(TILES*s+j)+:24] * f_t[16*s+:16];
      if (s == 0) f_new_sums[42*j+:42] = f_folded + f_highs[24*j+:24];
      else f_new_sums[42*(TILES*s+j)+:42] = f_folded + f_sums[42*(TILES*(s-1)+j)+:42];
    end
    f_new_totals[46*j+:46] = f_sums[42*(TILES*2+j)+:42] + (f_continues[14] ? f_totals[46*j+:46] : 46'b0) + f_spill[24*j+:24];
  end

reg [$bits(f_sums)+$bits(f_totals)-1:0] f_due;
reg [3*WIDTH-1:0] f_due_high;
reg [48*3-1:0] f_lows;  // The last three, the latest first.
reg [17:0] f_due_wanted;
always @(posedge CLK) begin
  f_due <= {f_new_sums, f_new_totals};
  f_due_high <= {f_due_high, f_high};
  f_lows <= {f_lows, low_copy_0[47:0]};
  // Digit i of step s meets constant 3 s + i of the last 18 that were loaded.
  f_due_wanted <= {wanted_1 + 6'd1, wanted_0 + 6'd1, f_continues[8] ? wanted_0 + 6'd3 : head - 6'd18};
end

wire stepped = f_multiplied && ready == !occupied && {f_sums, f_totals} == f_due && @wanted_# == f_due_wanted
  && f_highs == f_due_high[2*WIDTH+:WIDTH] && f_t == {f_lows[128+:16], f_lows[64+:16], f_lows[0+:16]};
