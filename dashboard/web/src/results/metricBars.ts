import type { Row } from "../api/types";
import { type Bar, bars } from "../charts/bars";
import { PAPER_COLOUR, seriesColour } from "../charts/colours";
import type { Draw } from "../charts/figure";
import { formatQuantity } from "../lib/format";
import { flowName, programName, runHref, seriesName, settingsOf } from "../model/describe";
import { type Figures, METRICS, type MetricKey, unitOf } from "../model/metrics";
import { type PaperRow, paperArea, paperName, paperSettings } from "../model/papers";
import { whyMissing } from "./metricStats";

export function figureLine(row: Figures, key: MetricKey): string {
  return `${METRICS[key].label}: ${formatQuantity(row[key], METRICS[key].unit)}`;
}

function paperBar(row: PaperRow, key: MetricKey): Bar {
  const otherUnit = key === "luts" && row.area != null;
  return {
    label: paperName(row),
    detail: row.device,
    value: row[key] ?? null,
    colour: PAPER_COLOUR,
    hatched: true,
    missing: otherUnit ? paperArea(row) : "no figure",
    hover: paperSettings(row),
  };
}

/** One figure of our runs, then of the papers'. Where runs differ in curve, width or flow, each bar says which it has. */
export function metricBars(key: MetricKey, rows: readonly Row[], papers: readonly PaperRow[]): Draw {
  const differing = [(row: Row) => row.curve ?? `${row.bits} bits`, flowName].filter(
    (name) => new Set(rows.map(name)).size > 1,
  );
  const ours = rows.map((row): Bar => ({
    label: row.design,
    detail: [...(row.kind === "multiplier" ? [] : [programName]), ...differing]
      .map((name) => name(row))
      .join(" · "),
    value: row[key] ?? null,
    colour: seriesColour(seriesName(row)),
    missing: whyMissing(row, key),
    hover: [...settingsOf(row), figureLine(row, key)],
    href: runHref(row.id),
  }));
  return bars([...ours, ...papers.map((row) => paperBar(row, key))], unitOf(key, rows, papers.length > 0));
}
