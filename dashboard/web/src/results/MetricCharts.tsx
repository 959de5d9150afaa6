import type { Row } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import { sourceOf } from "../model/describe";
import { METRICS, type MetricKey, direction } from "../model/metrics";
import { PAPERS_CAVEAT, type PaperRow } from "../model/papers";
import { metricBars } from "./metricBars";

interface Props {
  metrics: readonly MetricKey[];
  rows: readonly Row[];
  papers?: readonly PaperRow[];
}

/** A bar chart for each figure, side by side, with the runs in the same order in all. */
export function MetricCharts({ metrics, rows, papers = [] }: Props) {
  const source = papers.length > 0 ? `${PAPERS_CAVEAT} Ours: ${sourceOf(rows)}` : sourceOf(rows);
  return (
    <>
      <div className={`columns ${metrics.length === 4 ? "four" : "three"}`}>
        {metrics.map((key) => (
          <ChartCard
            key={key}
            title={METRICS[key].label}
            note={direction(key)}
            source={source}
            draw={metricBars(key, rows, papers)}
          />
        ))}
      </div>
      {papers.length > 0 && <p className="muted small">{PAPERS_CAVEAT}</p>}
    </>
  );
}
