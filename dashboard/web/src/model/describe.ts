import type { Row } from "../api/types";
import { formatQuantity } from "../lib/format";

export const VARIABLE_TIME = "variable-time";

export const ORIGINS: Record<Row["origin"], string> = {
  measured: "Measured here",
  reference: "Reference",
  imported: "Imported",
};

interface Program {
  coords?: string | null;
  method?: string | null;
  randomise?: boolean;
}

export function methodName(method: string): string {
  return method === "double-add" ? `${method} (${VARIABLE_TIME})` : method;
}

export function programName({ coords, method, randomise }: Program): string {
  return `${coords ?? "mixed coordinates"}${randomise ? ", randomised" : ""} · ${methodName(method ?? "mixed methods")}`;
}

export function flowName({ flow, flow_label }: Pick<Row, "flow" | "flow_label">): string {
  return `${flow} (${flow_label ?? "cycles only"})`;
}

/** What a run's design was doing: its program, or its width if it is a bare multiplier. */
export function workload(row: Row): string {
  return row.kind === "multiplier" ? `bare multiplier, ${row.bits} bits` : programName(row);
}

/** The name that a run takes its colour from. */
export function seriesName(row: Row): string {
  return row.multiplier ?? row.design;
}

export function runHref(id: number): string {
  return `/runs/${id}`;
}

/** The lines of a hover label. */
export function settingsOf(row: Row): string[] {
  return [
    row.design,
    workload(row),
    ...(row.curve ? [`Curve: ${row.curve}`] : []),
    `Flow: ${flowName(row)}`,
    `Clock: ${formatQuantity(row.fmax_mhz, "MHz")}`,
    `${ORIGINS[row.origin]}, ${row.link === "board" ? "on a board" : "in simulation"}`,
  ];
}

/** The caption of an exported chart. */
export function sourceOf(rows: readonly Row[]): string {
  const list = (name: (row: Row) => string) => [...new Set(rows.map(name))].join(", ");
  return `${list((row) => row.curve ?? `${row.bits} bits`)}; flow ${list(flowName)}`;
}

/** The caption of an exported chart of one run. */
export function sourceOfRun(row: Row): string {
  return `${row.design}, ${workload(row)}, ${sourceOf([row])}`;
}
