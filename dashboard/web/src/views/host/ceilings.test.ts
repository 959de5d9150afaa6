import { expect, test } from "vitest";
import { stored } from "../../../testing/synthetic";
import type { HostBatch, HostResult } from "../../api/types";
import { accessesOf, ceilings, fullest, limit, routeOf } from "./ceilings";

const BATCH = {
  ...{ batch: 8, busy_share: 0.5, cycles_per_op: 10_000, host_cpu_us_per_op: 25 },
  ...{ words_per_op: 200, sent_words_per_op: 80, bus_accesses_per_word: 1.05 },
} as HostBatch;
const over = (link: string, batches = [BATCH]) =>
  ({ batches, provenance: { ...stored().provenance, flags: { over: link } } }) as unknown as HostResult;

test("each ceiling follows from its own count, and the lowest limits", () => {
  const all = ceilings(BATCH, 100, 200, 100);
  expect(all.map(({ opsPerS }) => Math.round(opsPerS ?? 0))).toEqual([20_000, 50_000, 40_000]);
  const limits = [all, ceilings(BATCH, 100, 200, 1000), ceilings(BATCH, 400, 200, 100)].map(limit);
  expect(limits.map((each) => each?.part)).toEqual(["engines", "link", "host’s processor"]);
});

test("a zero or a missing count gives no ceiling and no limit", () => {
  for (const all of [
    ceilings(BATCH, 0, 200, 100),
    ceilings(BATCH, 100, null, 100),
    ceilings(BATCH, 100, 200, 0),
  ])
    expect(limit(all)).toBeUndefined();
});

test("counted accesses stand only for the bus that they were counted on", () => {
  const links = ["serial", "axi", "portals"] as const;
  expect(links.map((link) => accessesOf(over("portals"), BATCH, link))).toEqual([120, 240, 210]);
  expect(links.map((link) => accessesOf(over("AXI"), BATCH, link))).toEqual([120, 210, 300]);
});

test("the ceilings come from the largest batch, and an old run has none", () => {
  expect(fullest(over("", [{ ...BATCH, batch: 1 }, BATCH]))).toBe(BATCH);
  expect(fullest(over("", [{ ...BATCH, busy_share: null }]))).toBeUndefined();
});

test("the clock is the slowest sound route of the design, or else of its engine", () => {
  const route = (fmax_mhz: number, more = {}) => stored({ flow: "xc7-routed", fmax_mhz, ...more });
  const unsound = [
    route(10, { hold_slack_ns: -1 }),
    route(20, { origin: "imported" }),
    route(30, { flow: "xc7" }),
  ];
  const rows = [...unsound, route(150), route(90), route(120, { design: "2*qpipe-x1-256" })];
  const clocks = ["2*qpipe-x1-256", "6*qpipe-x1-256", "mixed-256"].map(
    (each) => routeOf(each, rows)?.fmax_mhz,
  );
  expect(clocks).toEqual([120, 90, undefined]);
});
