import { expect, test } from "vitest";
import { ROUTE, operation, stored, storedAll } from "../../testing/synthetic";
import { declareOperations } from "../api/operations";
import { scalingSeries } from "../views/clusters/series";
import { compareLink } from "./compareLink";
import { programName, sourceOf } from "./describe";
import { requestSettings } from "./jobs";
import { latest } from "./latest";
import { launchHref } from "./launchLink";
import { unitOf } from "./metrics";
import { protectionCosts } from "./protection";
import { type Asked, CURVE, scopeOf } from "./scope";

declareOperations([
  operation("mul", "scalar multiplication", "op"),
  operation("sign", "ECDSA signature", "signature"),
  operation("x25519", "X25519 exchange", "exchange"),
  operation("x448", "X448 exchange", "exchange"),
]);

const ROWS = storedAll([
  {},
  { op: "sign", cycles: 50_000 },
  { op: "sign", protect: true, cycles: 150_000 },
  { op: "x25519", curve: "Curve25519", coords: null, method: null },
]);

test("runs that differ in operation or protection never stand in for each other", () => {
  expect(latest(ROWS)).toHaveLength(4);
});

test.each<[Partial<Asked>, number[]]>([
  [{}, [1]],
  [{ op: "sign" }, [3]],
  [{ op: "sign", protect: false }, [2]],
  [{ op: "sign", protect: true }, [3]],
  [{ op: "x25519" }, [4]],
  [{ protect: true }, [3]],
  [{ op: "mul", protect: true }, []],
  [{ op: "constructor" }, []],
])("the scope %j ranks %j", (asked, ids) => {
  const scope = scopeOf(ROWS, CURVE, { value: null, flow: null, device: null, origin: null, ...asked });
  expect(scope.rows.map(({ id }) => id)).toEqual(ids);
});

test("units and captions follow the operation", () => {
  const [signed, guarded] = [ROWS.slice(1, 2), ROWS.slice(2, 3)];
  expect(unitOf("ops_per_s_per_dsp", signed)).toBe("signatures/s/DSP, logic only");
  expect(unitOf("interval", signed)).toBe("cycles/signature");
  expect(unitOf("interval", ROWS)).toBe("cycles/op");
  expect(sourceOf(guarded)).toBe("P-256; protected ECDSA signature; flow xc7 (logic only)");
  expect(ROWS.map(programName)).toEqual([
    "jacobian · window",
    "ECDSA signature · jacobian · window",
    "protected ECDSA signature · jacobian · window",
    "X25519 exchange",
  ]);
  expect(requestSettings({ kind: "engine", design: "e", op: "x448", protect: true, flow: "none" })).toBe(
    "protected X448 exchange · default program · flow none",
  );
});

test("links carry the operation and its protection", () => {
  const run = stored({ op: "sign", protect: true });
  expect(compareLink(run)).toContain("op=sign&protect=true");
  expect(compareLink(stored({ op: "sign" }))).toContain("op=sign&protect=false");
  expect(launchHref(run.request)).toContain("ops=sign&protect=true");
  expect(compareLink(stored({ op: "mul" })) + launchHref(stored({ op: "mul" }).request)).not.toMatch(
    /op|protect/,
  );
});

test("a cluster's series starts at the lone engine that did the same work", () => {
  const cluster = stored({ id: 9, op: "sign", kind: "cluster", design: "2*qpipe-x1-256", engines: 2 });
  expect(scalingSeries([...ROWS, cluster]).map(([, runs]) => runs.map(({ id }) => id))).toEqual([[2, 9]]);
});

test("protection is held against the same design's fastest constant-time run, in any flow", () => {
  const rows = storedAll([
    { op: "ecdh", cycles: 100 },
    { op: "ecdh", cycles: 120, coords: "coz" },
    { op: "ecdh", cycles: 80, method: "double-add" },
    { op: "ecdh", cycles: 50, curve: "P-192" },
    { op: "ecdh", cycles: 150, protect: true, ...ROUTE },
    { op: "sign", cycles: 90, protect: true },
    { op: "ecdh", cycles: 70, multiplier: "rns" },
  ]);
  expect(protectionCosts(rows).map(({ plain, guarded, ratio }) => [plain.id, guarded.id, ratio])).toEqual([
    [1, 5, 1.5],
  ]);
});
