// Made-up results, for tests and the drawing benchmark. They are never shown as measurements.
import type { Result, Row } from "../src/api/types";

export type Exported = Omit<Result, "id" | "origin" | "reports">;

/** A result whose derived figures follow from the cycles, clock and area given. */
export function synthetic(given: Partial<Exported> = {}): Exported {
  const {
    multiplier = "qpipe",
    engines = 1,
    cycles = 100_000,
    fmax_mhz = 200,
    luts = 8000,
    dsps = 40,
  } = given;
  const {
    kind = "engine",
    design = `${multiplier}-x1-256`,
    curve = "P-256",
    method = "window",
    flow = "xc7",
  } = given;
  const ops = fmax_mhz && (1e6 * fmax_mhz * engines) / cycles;
  const per = (amount: number | null) => (ops && amount ? ops / amount : null);
  return {
    ...{ kind, design, multiplier, engines, curve, method, flow, cycles, fmax_mhz, luts, dsps },
    lanes: 1,
    bits: 256,
    coords: "jacobian",
    constant_time: method !== "double-add",
    interval: cycles / engines,
    verified: 4,
    ffs: luts,
    brams: luts && 2,
    flow_label: flow === "xc7" ? "logic only" : null,
    latency_us: fmax_mhz && cycles / fmax_mhz,
    ops_per_s: ops,
    ops_per_s_per_klut: per(luts && luts / 1000),
    ops_per_s_per_dsp: per(dsps),
    measured_at: "2024-01-01T00:00:00Z",
    request: { kind, design, curve, flow },
    provenance: { commit: null, verilog_hash: null, tools: {}, flags: {}, seed: 1, command: "synthetic" },
    detail: {},
    ...given,
  };
}

export const UNSYNTHESISED = { flow: "none", fmax_mhz: null, luts: null, dsps: null };

/** A synthetic result as the API would give it. */
export function stored(given: Partial<Exported & Pick<Row, "id" | "origin">> = {}): Result {
  return { id: 1, origin: "measured", reports: [], ...synthetic(given) };
}

export function exportOf(results: Exported[], host_results: unknown[] = []): Buffer {
  const head = { format: "curvebench-results", version: 1, exported_at: "2024-01-01T00:00:00Z" };
  return Buffer.from(JSON.stringify({ ...head, results, host_results }));
}
