import type { PublishedFigure } from "../api/types";
import { formatQuantity } from "../lib/format";
import type { Figures } from "./metrics";

/** A paper's row, with the figures that compare with ours under our names. */
export type PaperRow = PublishedFigure & Figures;

export const PAPERS_CAVEAT =
  "Grey marks are the papers’ own figures, from other tools and devices, and are not ranked with ours.";

/** Area compares only between Xilinx's six-input LUTs, which our flow counts if `xilinx`. */
export function paperRow(figure: PublishedFigure, xilinx: boolean): PaperRow {
  const comparable = xilinx && figure.area_unit === "LUT6";
  return {
    ...figure,
    luts: comparable ? figure.area : null,
    ops_per_s_per_klut: comparable ? figure.ops_per_s_per_klut : null,
  };
}

export function paperName({ paper, design }: PublishedFigure): string {
  return `${paper}: ${design}`;
}

export function paperArea({ area, area_unit }: PublishedFigure): string {
  return area == null ? "not stated" : formatQuantity(area, area_unit ?? "");
}

/** The lines of a hover label. */
export function paperSettings(figure: PublishedFigure): string[] {
  return [
    paperName(figure),
    `As published, ${figure.source}`,
    `Device: ${figure.device}`,
    `Curve: ${figure.curve ?? `any of ${figure.bits} bits`}`,
    `Area: ${paperArea(figure)}`,
    ...(figure.fmax_mhz == null ? [] : [`Clock: ${formatQuantity(figure.fmax_mhz, "MHz")}`]),
    ...(figure.note ? [figure.note] : []),
    ...(figure.inconsistent ?? []).map((text) => `Inconsistent: ${text}`),
  ];
}
