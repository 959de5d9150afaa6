import type { Row } from "../../api/types";
import { unique } from "../../lib/collections";
import { count, formatPercent, formatQuantity } from "../../lib/format";
import { RESOURCE_NAMES } from "../../model/budget";
import { programName } from "../../model/describe";
import { METRICS, type MetricKey } from "../../model/metrics";
import { metricStats } from "../../results/metricStats";
import { RunLink } from "../../results/RunLink";
import { TimingBadge } from "../../results/TimingBadge";
import { Badge } from "../../ui/Badge";
import { Notice } from "../../ui/Notice";
import { Stats } from "../../ui/Stats";
import { GOALS } from "./goals";
import type { Comparison } from "./useComparison";

const HEADLINE: readonly MetricKey[] = ["latency_us", "cycles", "fmax_mhz", "luts", "dsps"];

/** Names the best design that fits. */
export function Answer({ comparison }: { comparison: Comparison }) {
  const { scope, device, budget, goal, overBudget } = comparison;
  const rows = comparison.rows.filter((row) => row[goal] !== null);
  const [best] = rows;
  if (!best)
    return (
      <Notice tone="warn">
        None of these runs has a figure for “{GOALS[goal]}”. Choose another goal or flow.
      </Notice>
    );

  const runnerUp = rows.find((row) => row.design !== best.design);
  const safe = best.constant_time ? undefined : rows.find((row) => row.constant_time);
  const within = budget.length === 0 ? "" : ` that fits ${device?.name ?? "the budget"}`;
  const use = budget
    .filter(([, limit]) => limit > 0)
    .map(
      ([key, limit]) =>
        `${formatPercent((best[key] ?? 0) / limit)} of ${formatQuantity(limit, RESOURCE_NAMES[key])}`,
    );
  const mention = (lead: string, row: Row) => (
    <>
      {lead}: <RunLink row={row} />, {programName(row)}, {formatQuantity(row[goal], METRICS[goal].unit)}.{" "}
    </>
  );

  return (
    <section className="answer" aria-label="Best design" aria-live="polite">
      <div>
        <h2>
          {GOALS[goal]} on {scope.value}
          {within}
        </h2>
        <div className="winner">
          <RunLink row={best} />
        </div>
        <div className="row">
          <strong>{programName(best)}</strong>
          <TimingBadge row={best} />
          {best.origin === "imported" && <Badge>imported</Badge>}
        </div>
      </div>
      <Stats items={metricStats(best, unique([goal, ...HEADLINE]))} />
      <p className="muted small">
        Best of {count(rows.length, "run")}. {use.length > 0 && `It takes ${use.join(", ")}. `}
        {safe && mention("In constant time", safe)}
        {runnerUp && mention("Next design", runnerUp)}
        {overBudget > 0 && `Over budget, and left out: ${count(overBudget, "run")}.`}
      </p>
    </section>
  );
}
