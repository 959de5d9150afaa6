// One LUT, and a wire and a constant that only pass through.
module mkStage (input a, input b, output y, output same, output zero);
  assign y = a ^ b;
  assign same = b;
  assign zero = 0;
endmodule
