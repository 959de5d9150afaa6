import { firstOfEach } from "../../lib/collections";
import { useUrlState } from "../../lib/useUrlState";
import { ranked } from "../../model/metrics";
import type { PaperRow } from "../../model/papers";
import { MetricCharts } from "../../results/MetricCharts";
import { Segmented } from "../../ui/Segmented";
import { GOALS } from "./goals";
import type { Comparison } from "./useComparison";

const MOST_BARS = 10;
const RESOURCES = [
  { value: "klut", label: "per kLUT" },
  { value: "dsp", label: "per DSP" },
] as const;

/** The four bar charts. With too many runs for them, each design is shown with its best program. */
export function Leaders({
  comparison: { rows, goal },
  papers,
}: {
  comparison: Comparison;
  papers: PaperRow[];
}) {
  const url = useUrlState();
  const per = url.oneOf("per", ["klut", "dsp"], goal === "ops_per_s_per_dsp" ? "dsp" : "klut");
  const crowded = rows.length > MOST_BARS;
  const shown = crowded ? firstOfEach(rows, (row) => row.design).slice(0, MOST_BARS) : rows;
  const published = firstOfEach(ranked(papers, goal), ({ paper, device }) => `${paper} ${device}`);
  return (
    <>
      <div className="row spread">
        <p className="muted grow">
          {crowded ? `The top ${shown.length} designs, each with its best program,` : "Every run,"} in order
          of the goal: {GOALS[goal].replace(/^./, (letter) => letter.toLowerCase())}. An op is one scalar
          multiplication.{published.length > 0 && " Then each paper’s best on each device."}
        </p>
        <Segmented
          label="Throughput"
          value={per}
          options={RESOURCES}
          onChange={(value) => url.set({ per: value })}
        />
      </div>
      <MetricCharts
        metrics={["cycles", "luts", "latency_us", `ops_per_s_per_${per}`]}
        rows={shown}
        papers={published}
      />
    </>
  );
}
