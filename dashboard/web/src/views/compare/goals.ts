import type { MetricKey } from "../../model/metrics";

/** What "best" may mean. */
export const GOALS = {
  latency_us: "Lowest latency",
  ops_per_s: "Highest throughput",
  ops_per_s_per_klut: "Most ops/s per kLUT",
  ops_per_s_per_dsp: "Most ops/s per DSP",
  luts: "Fewest LUTs",
  cycles: "Fewest cycles",
} satisfies { [Key in MetricKey]?: string };

export type Goal = keyof typeof GOALS;

export const GOAL_KEYS = Object.keys(GOALS) as Goal[];
