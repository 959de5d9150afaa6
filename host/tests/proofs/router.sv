// Goes inside mkRouter_N: any host, any engines that keep their contract, and the claims.
// f_tag is any tag, so what holds for it holds for all.

localparam N = $bits(requests_target);

// Where a stream stands: before a header, before a tag word, or with `left` words of payload to come.
localparam HEADER = 0, TAG = 1, PAYLOAD = 2, AT = 46;
`define PHASE(at) at[45:44]
`define LEFT(at) at[43:32]
`define KIND(at) at[31:28]
function [AT-1:0] f_after(input [AT-1:0] at, input [31:0] word);
  case (`PHASE(at))
    HEADER: f_after = {2'd1, word[27:16], word};
    TAG: f_after = `LEFT(at) == 0 ? 0 : {2'd2, at[43:0]};
    default: f_after = `LEFT(at) == 1 ? 0 : {2'd2, `LEFT(at) - 12'd1, at[31:0]};
  endcase
endfunction

function [15:0] f_spread(input [15:0] x, input integer n);
  f_spread = x ^ x << n ^ x >> 16 - n;
endfunction
function f_sound(input [31:0] header, input [31:0] word);
  f_sound = word[31:16] == (
    f_spread(header[31:16], 1) ^ f_spread(header[15:0], 3) ^ f_spread(word[15:0], 5) ^ 16'hc3a5);
endfunction

(* anyconst *) reg [15:0] f_tag;
function f_tagged(input [AT-1:0] at, input [31:0] word);
  f_tagged = `PHASE(at) == TAG && word[15:0] == f_tag;
endfunction

reg f_live = 0;
always @(posedge CLK) f_live <= 1;
always @* assume (RST_N == f_live);

// ---- The host sends sound heads, of any kind and length, and no tag that still awaits its response.

wire f_puts = EN_host_link_request_put, f_gets = EN_host_link_response_get;
reg [AT-1:0] f_in = 0, f_out = 0;
reg f_open = 0;
reg [3:0] f_kind;
wire f_asks = f_puts && f_tagged(f_in, host_link_request_put);
wire f_hears = f_gets && f_tagged(f_out, host_link_response_get);
always @(posedge CLK) begin
  if (f_puts) f_in <= f_after(f_in, host_link_request_put);
  if (f_gets) f_out <= f_after(f_out, host_link_response_get);
  if (f_asks) f_kind <= `KIND(f_in);
  f_open <= f_asks || (f_open && !f_hears);
end
always @* begin
  if (f_puts) assume (f_live && RDY_host_link_request_put);
  if (f_gets) assume (f_live && RDY_host_link_response_get);
  if (f_puts && `PHASE(f_in) == TAG) assume (f_sound(f_in[31:0], host_link_request_put));
  if (f_asks) assume (!f_open);
end

// ---- An engine of one context takes a whole request, and then gives one response with its kind and tag, at any pace.

wire [N-1:0] f_takes = @EN_ports_#_link_request_get, f_offered = @RDY_ports_#_link_request_get;
wire [N-1:0] f_gives = @EN_ports_#_link_response_put, f_wanted = @RDY_ports_#_link_response_put;
wire [32*N-1:0] f_requests = @ports_#_link_request_get, f_responses = @ports_#_link_response_put;
wire [6*N-1:0] f_status = @ports_#_watch_status;
wire [N-1:0] f_prompt;

genvar i;
for (i = 0; i < N; i = i + 1) begin : f_engine
  wire [31:0] request = f_requests[32*i+:32], response = f_responses[32*i+:32];
  wire free, idle, busy, replying, expecting, derailed;
  assign {free, idle, busy, replying, expecting, derailed} = f_status[6*i+:6];
  reg [AT-1:0] taken = 0, given = 0;
  reg holds = 0, waiting = 0, ours;
  reg [3:0] kind;
  always @(posedge CLK) begin
    if (f_takes[i]) taken <= f_after(taken, request);
    if (f_takes[i] && `PHASE(taken) == TAG) {kind, ours} <= {`KIND(taken), request[15:0] == f_tag};
    if (f_gives[i]) given <= f_after(given, response);
    holds <= f_takes[i] || (holds && !(f_gives[i] && f_after(given, response) == 0));
    waiting <= replying && !(f_gives[i] && f_after(given, response) == 0);
  end
  wire owes = holds && taken == 0;
  always @* begin
    if (f_takes[i]) assume (f_live && f_offered[i]);
    assume (idle == free && !derailed);
    if (free) assume (!holds);
    if (expecting) assume (taken != 0);
    if (replying) assume (owes);
    if (waiting) assume (replying);
    if (f_gives[i]) assume (replying && f_wanted[i]);
    if (`PHASE(given) == HEADER) assume (response[31:28] == kind && response[27:16] != 12'hfff);
    if (`PHASE(given) == TAG) assume ((response[15:0] == f_tag) == ours);
    // No request reaches an engine that still owes a response.
    if (f_live && f_offered[i]) assert (!owes);
  end
  assign f_prompt[i] = f_takes[i] == f_offered[i] && free == !holds && replying == owes
    && f_gives[i] == (replying && f_wanted[i]);
end

// ---- The claims

// The cycles on end in which no word has entered or left a queue, though nobody kept the router waiting.
reg [2:0] f_still = 0;
wire f_helped = &f_prompt && f_gets == RDY_host_link_response_get
  && (f_in == 0 || f_puts == RDY_host_link_request_put);
wire f_moves = requests_inbox_full_D_IN != requests_inbox_full || requests_ahead_full_D_IN != requests_ahead_full
  || responses_heard_full_D_IN != responses_heard_full || responses_outbox_full_D_IN != responses_outbox_full;
always @(posedge CLK) f_still <= f_open && f_helped && !f_moves ? f_still + 1 : 0;

always @* if (f_live) begin
  // At most once, and only what was asked.
  if (f_hears) assert (f_open && `KIND(f_out) == f_kind);
  // At least once: until then the router is neither idle nor stuck.
  if (f_open) assert (!host_idle);
  assert (f_still <= 4);
  // Nothing that is allowed raises the alarm.
  assert (!alarm);
end
