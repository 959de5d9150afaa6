import { ChartCard } from "../../charts/ChartCard";
import { sourceOf } from "../../model/describe";
import { unitOf } from "../../model/metrics";
import { PAPERS_CAVEAT, type PaperRow } from "../../model/papers";
import { type Rate, scalingChart } from "./scalingChart";
import type { Series } from "./series";

const PER_CYCLE: Rate = {
  unit: "ops per million cycles",
  ours: ({ interval }) => (interval ? 1e6 / interval : null),
};

export function Scaling({ series, papers }: { series: Series[]; papers: PaperRow[] }) {
  const rows = series.flatMap(([, runs]) => runs);
  const chart = (title: string, note: string, rate: Rate) => (
    <ChartCard title={title} note={note} source={sourceOf(rows)} draw={scalingChart(series, papers, rate)} />
  );
  if (rows.every((row) => row.ops_per_s === null)) {
    return chart(
      "Throughput",
      "This flow gives no clock and no area, so throughput is per cycle.",
      PER_CYCLE,
    );
  }
  return (
    <div className="columns">
      {chart("Throughput", "A straight line through zero is perfect scaling.", {
        unit: unitOf("ops_per_s", rows),
        ours: (row) => row.ops_per_s,
      })}
      {chart(
        "Throughput per kLUT",
        `A level line is perfect scaling. ${papers.length > 0 ? PAPERS_CAVEAT : ""}`,
        {
          unit: unitOf("ops_per_s_per_klut", rows, papers.length > 0),
          ours: (row) => row.ops_per_s_per_klut,
          theirs: (row) => row.ops_per_s_per_klut,
        },
      )}
    </div>
  );
}
