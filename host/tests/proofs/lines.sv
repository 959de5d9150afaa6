// A B, as stream and lookup form it. The lane's own file assigns f_tiles, which are B, and f_spill.
//
// Line i:  column k <- (digit of A) (tile 2 k + j of B) + column k + 1;   low <- low / 2^48 + the lines' columns 0
//
// For six steps a product. Each sum is modulo the width of its register.

localparam WIDTH = $bits(restOfA), TILES = 12, FILL = 6;
localparam [47:0] DIGIT = {8'd2, 8'd1, 8'd2, 8'd0, 8'd1, 8'd0}, TILE = {8'd1, 8'd1, 8'd0, 8'd1, 8'd0, 8'd0};
localparam STAGES = $bits(@continues_stage_#) + 1;
wire lawful = 1;
wire [22:1] f_since = timeline_history;  // A product started that many cycles ago.
wire [STAGES:0] f_continues = {totalsOn_copy_0, @continues_stage_#, occupied};
wire [24*TILES-1:0] f_tiles, f_spill;

wire [16*6-1:0] f_a = {columns_5_a_stage_0, columns_4_a_stage_0, columns_3_a_stage_0, columns_2_a_stage_0, columns_1_a_stage_0,
  columns_0_a_stage_0};
wire [24*36-1:0] f_b = {@columns_5_b_#, @columns_4_b_#, @columns_3_b_#, @columns_2_b_#, @columns_1_b_#,
  @columns_0_b_#};
wire [40*36-1:0] f_products = {@columns_5_products_#, @columns_4_products_#, @columns_3_products_#,
  @columns_2_products_#, @columns_1_products_#, @columns_0_products_#};
wire [44*30-1:0] f_moved = {@columns_5_moved_#, @columns_4_moved_#, @columns_3_moved_#, @columns_2_moved_#,
  @columns_1_moved_#, @columns_0_moved_#};
wire [44*6-1:0] f_lowest = @lowest_#_stage_0;
wire [101*6-1:0] f_earlier = {@earlier_#_stage_0, 101'b0};
wire [2:0] f_finished = {finished_2_copy_0, finished_1_copy_0, finished_0_copy_0};
reg [48*6-1:0] f_limbs;  // The last six of A, the latest first.
reg [16*6-1:0] f_new_a;
reg [24*36-1:0] f_new_b;
reg [40*36-1:0] f_new_products;
reg [44*30-1:0] f_new_moved;
reg [44*6-1:0] f_new_lowest;
reg [101*6-1:0] f_new_earlier;
reg [WIDTH-1:0] f_high;
reg [43:0] f_column;
reg [100:0] f_addend;
integer i, k;
always @* begin
  f_high = 0;
  for (i = 0; i < 6; i = i + 1) begin
    f_new_a[16*i+:16] = {f_limbs, restOfA[47:0]} >> 48 * i + 16 * DIGIT[8*i+:8];
    for (k = 0; k < 6; k = k + 1) begin
      f_new_b[24*(6*i+k)+:24] = f_continues[1+i] ? f_b[24*(6*i+k)+:24] : f_tiles[24*(2*k+TILE[8*i+:8])+:24];
      f_new_products[40*(6*i+k)+:40] = f_b[24*(6*i+k)+:24] * f_a[16*i+:16];
      f_column = f_products[40*(6*i+k)+:40];
      if (k < 5) f_column = f_column + f_moved[44*(5*i+k)+:44];
      if (k == 0) f_new_lowest[44*i+:44] = f_column;
      else begin
        f_new_moved[44*(5*i+k-1)+:44] = f_continues[2+i] ? f_column : 0;
        if (f_finished == i) f_high = f_high | WIDTH'(f_column) << 48 * (k - 1) + 16 * DIGIT[8*i+:8] + 24 * TILE[8*i+:8];
      end
    end
    f_addend = 101'(f_lowest[44*i+:44]) << 16 * DIGIT[8*i+:8] + 24 * TILE[8*i+:8];
    if (i == 5 && f_continues[9]) f_addend[52:0] = low_copy_0[100:48];
    f_new_earlier[101*i+:101] = f_earlier[101*i+:101] + f_addend;
  end
end

wire [$bits(f_new_a)+$bits(f_b)+$bits(f_products)+$bits(f_moved)+$bits(f_lowest)+$bits(f_earlier)-1:0] f_lines =
  {f_a, f_b, f_products, f_moved, f_lowest, low_copy_0, f_earlier[101+:505]};
reg [$bits(f_lines)-1:0] f_due_lines;
reg [WIDTH-1:0] f_due_a;
reg [100:0] f_due_spill;
reg [STAGES:1] f_due_continues;
always @(posedge CLK) begin
  f_due_lines <= {f_new_a, f_new_b, f_new_products, f_new_moved, f_new_lowest, f_new_earlier};
  f_due_a <= !occupied ? start_a : restOfA >> 48;
  f_limbs <= {f_limbs, restOfA[47:0]};
  f_due_spill <= f_since[15] ? low_copy_0 >> 48 : 0;
  f_due_continues <= f_continues;
end

// Only a product's later steps build on the sums before them. Line i's high columns leave in cycle 8 + i.
wire holds = occupied == |f_since[5:1] && !(occupied && ready) && f_continues[STAGES:1] == f_due_continues
  && (f_since[13:8] == 0 ? f_finished == 7 : f_since[13:8] & f_since[13:8] - 1 || f_since[13:8] == 1 << f_finished);
wire f_multiplied = f_lines == f_due_lines && restOfA == f_due_a && f_spill == f_due_spill;
