// total <- total + sum (six bits of t_k) C_k + what the last step carried over, from the sum of the high columns
//
// The tables give any entries. Filling adds a constant to the multiple before, slice by slice.

assign f_tiles = b;
assign f_spill = spill_stage_0;
wire [264*8-1:0] f_found = {
  @multiples_tables_#_7_READ_DATA, @multiples_tables_#_6_READ_DATA, @multiples_tables_#_5_READ_DATA,
  @multiples_tables_#_4_READ_DATA, @multiples_tables_#_3_READ_DATA, @multiples_tables_#_2_READ_DATA,
  @multiples_tables_#_1_READ_DATA, @multiples_tables_#_0_READ_DATA};
wire [9*32-1:0] f_asked = {
  @multiples_tables_3_#_READ_ADDR, @multiples_tables_2_#_READ_ADDR, @multiples_tables_1_#_READ_ADDR,
  @multiples_tables_0_#_READ_ADDR};
wire [25*4*TILES-1:0] f_fours = @fours_sums_#_stage_0;
wire [26*2*TILES-1:0] f_twos = @twos_sums_#_stage_0;
wire [27*TILES-1:0] f_folded = folded_sums_0_stage_0, f_highs = @highTotals_#;
wire [31*TILES-1:0] f_totals = @totals_#;
wire [67*4-1:0] f_multiples = @multiples_multiple_#;
wire [66*4-1:0] f_constants = @multiples_constant_#_stage_0;
wire [10*7-1:0] f_entries = {@multiples_entries_stage_#, multiples_entry};

reg [288*8-1:0] f_rows;
reg [9*8-1:0] f_new_asked;
reg [25*4*TILES-1:0] f_new_fours;
reg [26*2*TILES-1:0] f_new_twos;
reg [27*TILES-1:0] f_new_folded, f_new_highs;
reg [31*TILES-1:0] f_new_totals;
reg [67*4-1:0] f_new_multiples;
integer r, j;
always @* begin
  for (r = 0; r < 8; r = r + 1) begin
    f_rows[288*r+:288] = 288'(f_found[264*r+:262]) << 6 * (r % 4);
    f_new_asked[9*r+:9] = {step, low_copy_0[6*r+:6]};
  end
  for (j = 0; j < TILES; j = j + 1) begin
    for (r = 0; r < 4; r = r + 1) f_new_fours[25*(TILES*r+j)+:25] = f_rows[576*r+24*j+:24] + f_rows[576*r+288+24*j+:24];
    for (r = 0; r < 2; r = r + 1)
      f_new_twos[26*(TILES*r+j)+:26] = f_fours[25*(TILES*2*r+j)+:25] + f_fours[25*(TILES*(2*r+1)+j)+:25];
    f_new_folded[27*j+:27] = f_twos[26*j+:26] + f_twos[26*(TILES+j)+:26];
    f_new_highs[27*j+:27] = high_stage_0[24*j+:24] + (f_since[9] ? 27'b0 : f_highs[27*j+:27]);
    f_new_totals[31*j+:31] = f_folded[27*j+:27] + (f_continues[15] ? f_totals[31*j+:31] : 31'(f_highs[27*j+:27]))
      + f_spill[24*j+:24];
  end
  for (r = 0; r < 4; r = r + 1)
    f_new_multiples[67*r+:67] = f_entries[10*(r+2)+:6] == 0 ? 0
      : f_multiples[67*r+:66] + f_constants[66*r+:66] + (r > 0 && f_multiples[67*r-(r>0)]);
end

wire [$bits(f_asked)+$bits(f_fours)+$bits(f_twos)+27*2*TILES+$bits(f_totals)+$bits(f_multiples)+288+3-1:0] f_now =
  {f_asked, f_fours, f_twos, f_folded, f_highs, f_totals, f_multiples, high_stage_0, step};
reg [$bits(f_now)-1:0] f_due;
always @(posedge CLK)
  f_due <= {{4{f_new_asked}}, f_new_fours, f_new_twos, f_new_folded, f_new_highs, f_new_totals, f_new_multiples,
    288'(f_high), f_continues[9] ? step + 3'd1 : 3'd0};

wire stepped = f_multiplied && f_now == f_due;
