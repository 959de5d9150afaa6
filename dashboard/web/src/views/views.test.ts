import { describe, expect, test } from "vitest";
import { stored } from "../../testing/synthetic";
import { scalingSeries } from "./clusters/series";
import { choicesOf } from "./launch/options";
import type { Sets } from "./launch/useDraft";
import { pathStages } from "./run/pathStages";
import { stackSlots } from "./run/timelineChart";
import { differences } from "./sideBySide/differences";

test("side by side lists only what differs, even if one run lacks it", () => {
  const base = stored();
  const other = stored({ coords: "coz", provenance: { ...base.provenance, tools: { yosys: "0.69" } } });
  expect(differences([base, other])).toEqual([
    ["Coordinates", ["jacobian", "coz"]],
    ["Version of yosys", [null, "0.69"]],
  ]);
});

test("a scaling series starts at the lone engine that ran the same program", () => {
  const cluster = (engines: number) =>
    stored({ kind: "cluster", design: `${engines}*qpipe-x1-256`, engines });
  const rows = [cluster(10), stored({ coords: "coz" }), cluster(2), stored({ multiplier: "ssmm" }), stored()];
  expect(scalingSeries(rows).map(([name, runs]) => [name, runs.map(({ engines }) => engines)])).toEqual([
    ["qpipe-x1-256, jacobian · window", [1, 2, 10]],
  ]);
});

test("operations that overlap on a track get levels of their own", () => {
  const slots = [0, 29, 35].map((start) => ({ track: "lane", op: "mul", start, cycles: 35 }));
  const placed = stackSlots([...slots, { track: "adder", op: "add", start: 0, cycles: 1 }]);
  expect(placed.map(({ level, levels }) => `${level} of ${levels}`)).toEqual([
    "0 of 2",
    "1 of 2",
    "0 of 2",
    "0 of 1",
  ]);
});

test("a carry chain is one stage of the critical path", () => {
  const path = ["FF", "CARRY4", "CARRY4", "CARRY4", "LUT"].map((kind, index) => ({
    kind,
    cell: "lane",
    arrival_ns: 2 ** index,
  }));
  expect(pathStages(path).map(({ cells, delay_ns }) => [cells, delay_ns])).toEqual([
    [1, 1],
    [3, 7],
    [1, 8],
  ]);
});

describe("launch choices", () => {
  const offer = {
    engines: [256, 521].map((bits) => ({ name: `e${bits}`, multiplier: "m", lanes: 1, bits, divider: true })),
    clusters: [{ name: "wide", engines: ["e521"] }],
    curves: [256, 384].map((bits) => ({ name: `P-${bits}`, bits })),
    coords: ["jacobian", "coz"],
    methods: ["ladder", "window"],
    programs: [{ coords: "coz", method: "window", constant_time: null, reason: "ladder only" }],
    multipliers: [],
    flows: [],
  };
  const nothing = {
    engines: [],
    clusters: [],
    multipliers: [],
    bits: [],
    curves: [],
    coords: [],
    methods: [],
    flows: [],
    randomise: [],
  };
  const disabled = (sets: Partial<Sets>) =>
    Object.values(choicesOf(offer, { ...nothing, ...sets }))
      .flat()
      .flatMap(({ value, impossible }) => (impossible ? [value] : []));

  test.each<[Partial<Sets>, string[]]>([
    [{}, []],
    [{ coords: ["coz"] }, ["window"]],
    [{ methods: ["window"] }, ["coz"]],
    [{ coords: ["coz", "jacobian"] }, []],
    [{ engines: ["e256"] }, ["P-384"]],
    [{ engines: ["e256"], clusters: ["wide"] }, []],
  ])("%j disables %j", (sets, expected) => {
    expect(disabled(sets)).toEqual(expected);
  });
});
