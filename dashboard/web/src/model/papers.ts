import type { PublishedFigure } from "../api/types";
import { firstOfEach, unique } from "../lib/collections";
import { formatQuantity } from "../lib/format";
import { type Figures, type MetricKey, ranked } from "./metrics";
import { opName, otherWork } from "./operations";

/** A paper's row, with the figures that compare with ours under our names. */
export type PaperRow = PublishedFigure & Figures;

/** Empty if there are no papers to speak of. */
export function papersCaveat(papers: readonly PublishedFigure[]): string {
  if (papers.length === 0) return "";
  return `Grey marks are the papers’ own figures, from other tools and devices, and are not ranked with ours. ${clocksNote(papers)}`;
}

export function clocksNote(papers: readonly PublishedFigure[]): string {
  const timed = papers.filter((row) => (row.fmax_mhz ?? row.latency_us ?? row.ops_per_s) != null);
  if (timed.length === 0) return "They give cycles, and no clock.";
  const silent = unique(timed.filter((row) => !row.routed).map(({ paper }) => paper));
  const doubt =
    silent.length > 0 ? `, as far as they say: the stage is not stated by ${silent.join(" or ")}` : "";
  return `The papers’ clocks are routed${doubt}.`;
}

/** The figures in the paper's own unit of area. Each of its engines runs one op at a time, which gives its throughput. */
function ownFigures(figure: PublishedFigure): PaperRow {
  const { kind, engines = 1, latency_us, area, dsps, ops_per_s_per_klut } = figure;
  const ops = figure.ops_per_s ?? (kind !== "multiplier" && latency_us ? (1e6 * engines) / latency_us : null);
  const per = (amount: number | null | undefined) => (ops && amount ? ops / amount : null);
  return {
    ...figure,
    luts: area,
    ops_per_s: ops,
    ops_per_s_per_klut: ops_per_s_per_klut ?? per(area && area / 1000),
    ops_per_s_per_dsp: per(dsps),
  };
}

/** Area compares only between Xilinx's six-input LUTs, which our flow counts if `xilinx`. */
export function paperRow(figure: PublishedFigure, xilinx: boolean): PaperRow {
  const comparable = xilinx && figure.area_unit === "LUT6";
  return { ...ownFigures(figure), ...(!comparable && { luts: null, ops_per_s_per_klut: null }) };
}

/** Each paper's best on each device. Rows of one device share a unit of area, so it counts even where ours differs. */
export function bestOfEachPaper(papers: readonly PaperRow[], goal: MetricKey): PaperRow[] {
  const own = papers.map((row) => ({ ...ownFigures(row), row }));
  const best = firstOfEach(ranked(own, goal), ({ paper, device }) => `${paper} ${device}`);
  return ranked(
    best.map(({ row }) => row),
    goal,
  );
}

export function paperName({ paper, design }: PublishedFigure): string {
  return `${paper}: ${design}`;
}

export const NOT_STATED = "not stated";

export function paperArea({ area, area_unit }: PublishedFigure): string {
  return area == null ? NOT_STATED : formatQuantity(area, area_unit ?? "");
}

/** The device, its speed grade and the tool. */
export function paperPlatform({ device, speed_grade, tool, fmax_mhz, area }: PublishedFigure): string {
  // Cycles alone owe nothing to a grade or a tool.
  if (!speed_grade && !tool && fmax_mhz == null && area == null) return device;
  if (!speed_grade && !tool) return `${device}, grade and tool ${NOT_STATED}`;
  return `${device}, grade ${speed_grade ?? NOT_STATED}, ${tool ?? `tool ${NOT_STATED}`}`;
}

/** The lines of a hover label. */
export function paperSettings(figure: PublishedFigure): string[] {
  const stage = figure.routed ? "routed" : `stage ${NOT_STATED}`;
  return [
    paperName(figure),
    `As published, ${figure.source}`,
    `Device: ${paperPlatform(figure)}`,
    ...(otherWork(figure) ? [`Operation: ${opName(figure)}`] : []),
    `Curve: ${figure.curve ?? `any of ${figure.bits} bits`}`,
    `Area: ${paperArea(figure)}`,
    ...(figure.fmax_mhz == null ? [] : [`Clock: ${formatQuantity(figure.fmax_mhz, "MHz")}, ${stage}`]),
    ...(figure.note ? [figure.note] : []),
    ...(figure.inconsistent ?? []).map((text) => `Inconsistent: ${text}`),
  ];
}
