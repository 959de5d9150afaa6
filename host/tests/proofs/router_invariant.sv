// Follows router.sv: what makes its claims inductive. Nothing here is assumed.

function f_valid(input [AT-1:0] at);
  f_valid = at == 0 || (`PHASE(at) == TAG && `LEFT(at) == at[27:16]) || (`PHASE(at) == PAYLOAD && `LEFT(at) != 0);
endfunction
// What a router's count holds at that place in a message, if `word` is the next.
function [12:0] f_count(input [AT-1:0] at, input [31:0] word);
  f_count = `PHASE(at) == HEADER ? ~{1'b0, word[27:16]} : (`PHASE(at) == PAYLOAD) - `LEFT(at);
endfunction

// ---- Requests: where the stream stands behind each of the two queues.

reg [AT-1:0] f_ahead = 0;
wire f_passing = requests_target != 0 || requests_dropping;
wire f_passes = |f_takes || (requests_dropping && requests_ahead_full);
always @(posedge CLK) if (f_live && f_passes) f_ahead <= f_after(f_ahead, requests_ahead_held);
wire [AT-1:0] f_inbox = requests_ahead_full ? f_after(f_ahead, requests_ahead_held) : f_ahead;
wire f_judged = !requests_inspecting && !requests_judging;

always @* if (f_live) begin
  assert (f_valid(f_ahead) && !requests_lost);
  assert (f_in == (requests_inbox_full ? f_after(f_inbox, requests_inbox_held) : f_inbox));
  if (requests_inbox_full && `PHASE(f_inbox) == TAG) assert (f_sound(f_inbox[31:0], requests_inbox_held));
  assert ($onehot({requests_inspecting, requests_judging, requests_choosing, requests_gathering,
    requests_waiting, requests_done, requests_dropping, requests_target}));
  if (!f_passing) assert (f_ahead == 0);
  if (!requests_inspecting && f_ahead == 0) assert (requests_ahead_full && requests_inbox_full);
  if (`PHASE(f_ahead) == TAG) assert (requests_ahead_full || requests_inbox_full);
  if (requests_passed) assert (!requests_ahead_full);
  if (f_judged) assert (13'(requests_count + requests_passed) == f_count(f_ahead, requests_ahead_held));
  if (requests_judging) assert (&requests_agrees && !(requests_hello && requests_counters));
  if (requests_judging && requests_deliverable) assert (!requests_counters);
  if (requests_choosing || (requests_judging && requests_deliverable)) assert (requests_ahead_held[N-1:0] != 0);
  if (f_judged) assert (!(requests_greeting && requests_report));
end

// ---- Responses: where the stream stands before and behind `heard`, and before the outbox.

reg [AT-1:0] f_relayed = 0;
wire f_relays = responses_relaying && responses_heard_full && !responses_outbox_full;
always @(posedge CLK) if (f_live && f_relays) f_relayed <= f_after(f_relayed, responses_heard_held);
wire [AT-1:0] f_heard = responses_heard_full ? f_after(f_relayed, responses_heard_held) : f_relayed;
wire [AT-1:0] f_sent = responses_outbox_full ? f_after(f_out, responses_outbox_held) : f_out;
wire f_unbegun = f_relayed == 0 && !responses_heard_full;
wire f_just_header = responses_fresh && `PHASE(f_relayed) == TAG;

always @* if (f_live) begin
  assert (!responses_alarming);
  assert (f_valid(f_relayed) && f_valid(f_out) && f_relayed[27:16] != 12'hfff && f_heard[27:16] != 12'hfff);
  assert ($onehot({responses_choosing, responses_measuring, responses_relaying, responses_closing,
    responses_trailing}));
  if (responses_measuring || responses_relaying) assert ($onehot(responses_source));
  else assert (responses_source == 0 && !responses_heard_full);
  if (!responses_relaying) assert (f_relayed == 0);
  if (responses_fresh) assert (responses_outbox_full && !responses_heard_full && !responses_measuring);
  if (responses_trailing) assert (!responses_outbox_full);
  if (responses_relaying) begin
    assert (13'(responses_count + responses_fresh) == f_count(f_relayed, responses_heard_held));
    if (f_relayed == 0)
      assert (responses_heard_full && responses_atHeader && responses_lengthens == (f_heard[27:16] != 0));
    else
      assert (responses_trailed == (`LEFT(f_relayed) != 0) && responses_atHeader == f_just_header
        && responses_lengthens == (f_just_header && responses_trailed));
  end
  if (responses_closing) assert (!responses_atHeader && !responses_lengthens);
  if (`PHASE(f_relayed) == TAG) assert (responses_atTag || responses_fresh);
  else if (responses_atTag) assert (responses_fresh && (responses_relaying || responses_closing));
  if (f_relayed != 0)
    assert (`PHASE(f_sent) == `PHASE(f_relayed) && `KIND(f_sent) == `KIND(f_relayed)
      && `LEFT(f_sent) == `LEFT(f_relayed) + responses_trailed);
  else if (responses_trailing || (responses_closing && responses_trailed))
    assert (`PHASE(f_sent) == PAYLOAD && `LEFT(f_sent) == 1);
  else assert (f_sent == 0);
end

// ---- The router's own answer

localparam TURNS = $bits(turn);
wire [11:0] f_length = requests_report ? TURNS - 4 : requests_greeting ? 2 : 0;
always @* if (f_live) begin
  assert ($onehot(turn));
  if (!turn[0]) assert (requests_waiting && responses_source[N] && `KIND(f_heard) == requests_ahead_held[31:28]);
  if (turn[0] && responses_source[N]) assert (f_heard == 0 && (requests_waiting || !f_unbegun));
  if (turn[1]) assert (`PHASE(f_heard) == TAG && `LEFT(f_heard) == f_length);
end
for (i = 2; i < TURNS; i = i + 1)
  always @* if (f_live && turn[i])
    assert (`PHASE(f_heard) == PAYLOAD && `LEFT(f_heard) == (i < 4 ? 4 : TURNS) - i
      && (i < 4 ? requests_greeting : requests_report));

// ---- The engines, as the router sees them a cycle late

wire [6*N-1:0] f_seen = @status_#;
wire [N-1:0] f_in_engine, f_owes;
for (i = 0; i < N; i = i + 1) begin
  assign f_owes[i] = f_engine[i].owes;
  assign f_in_engine[i] = f_engine[i].holds && f_engine[i].ours
    && `PHASE(f_engine[i].taken) != TAG && `PHASE(f_engine[i].given) != PAYLOAD;
  always @* if (f_live) begin
    assert (f_engine[i].taken == (requests_target[i] ? f_ahead : 0));
    assert (f_engine[i].given == (responses_source[i] ? f_heard : 0));
    if (requests_target[i]) assert (f_engine[i].holds == (f_ahead != 0));
    if (f_engine[i].holds && f_seen[6*i+5]) assert (`PHASE(f_engine[i].taken) == TAG && requests_passed);
    assert (f_seen[6*i+5] == f_seen[6*i+4] && !f_seen[6*i]);
    if (f_seen[6*i+1]) assert (requests_target[i] || requests_passed);
    if (f_engine[i].given != 0) assert (f_engine[i].waiting);
    if (f_engine[i].waiting) assert (f_seen[6*i+2]);
    if (f_engine[i].waiting) assert (f_engine[i].owes);
    if (f_engine[i].given != 0) assert (f_engine[i].owes && `KIND(f_engine[i].given) == f_engine[i].kind);
    if (responses_source[i] ? f_unbegun : f_seen[6*i+2]) assert (f_engine[i].waiting);
    if (f_still != 0) assert (f_seen[6*i+5] == !f_engine[i].holds && f_seen[6*i+2] == f_owes[i]);
    if (f_in_engine[i]) assert (f_engine[i].kind == f_kind);
  end
end

// ---- An open tag is in exactly one place, beside its kind, and any other in none.

wire f_unanswered = !requests_done && !requests_dropping && (turn[0] || turn[1]);
wire f_in_inbox = requests_inbox_full && f_tagged(f_inbox, requests_inbox_held) && f_unanswered;
wire f_in_ahead = requests_ahead_full && f_tagged(f_ahead, requests_ahead_held) && f_unanswered;
wire f_in_heard = responses_heard_full && f_tagged(f_relayed, responses_heard_held);
wire f_in_outbox = responses_outbox_full && f_tagged(f_out, responses_outbox_held);
wire [N+3:0] f_places = {f_in_inbox, f_in_ahead, f_in_engine, f_in_heard, f_in_outbox};

always @* if (f_live) begin
  assert (f_open ? $onehot(f_places) : f_places == 0);
  if (f_in_inbox) assert (`KIND(f_inbox) == f_kind);
  if (f_in_ahead) assert (`KIND(f_ahead) == f_kind);
  if (f_in_heard) assert (`KIND(f_relayed) == f_kind);
  if (f_in_outbox) assert (`KIND(f_out) == f_kind);
end

// ---- How long all can have stood still, in each state.

always @* if (f_live) begin
  if (!f_open || responses_outbox_full || responses_closing || requests_done) assert (f_still == 0);
  if (responses_measuring && responses_heard_full) assert (f_still == 0);
  if (requests_inspecting && requests_inbox_full && requests_ahead_full) assert (f_still == 0);
  if (responses_trailing || responses_relaying || requests_judging || requests_dropping) assert (f_still <= 1);
  if (f_owes != 0) assert (f_still <= (responses_choosing ? 1 : 2));
  if (requests_choosing || requests_gathering) assert (f_still <= 2);
  if (responses_choosing) assert (f_still <= 3);
end
