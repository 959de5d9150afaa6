import type { Result } from "../../api/types";
import { unique } from "../../lib/collections";
import { formatNumber } from "../../lib/format";
import { flowName, sourceOf } from "../../model/describe";
import { METRICS, METRIC_KEYS, type MetricKey, ranked, unitOf } from "../../model/metrics";
import { ExportButtons } from "../../results/ExportButtons";
import { MetricCharts } from "../../results/MetricCharts";
import { RunLink } from "../../results/RunLink";
import { Card } from "../../ui/Card";
import { Matrix } from "../../ui/Matrix";
import { Notice } from "../../ui/Notice";
import { differences } from "./differences";

/** Why the runs may not be ranked, if they may not. */
function mismatch(runs: readonly Result[]): string | undefined {
  const flows = unique(runs.map(flowName));
  if (flows.length > 1) return `These runs come from different flows: ${flows.join(", ")}.`;
  if (unique(runs.map(({ curve, bits }) => curve ?? bits)).length > 1)
    return "These runs differ in curve or in what an op is.";
}

export function SideBySide({ runs }: { runs: Result[] }) {
  const warning = mismatch(runs);
  const headings = runs.map((run) => <RunLink row={run} />);
  const differing = differences(runs);

  function cells(key: MetricKey) {
    const best = ranked(runs, key)[0]?.[key];
    const contest = !warning && unique(runs.map((run) => run[key])).length > 1;
    return runs.map(({ [key]: value }) => {
      if (value == null || !contest) return formatNumber(value);
      if (value === best) return <strong>{formatNumber(value)}</strong>;
      return (
        <>
          {formatNumber(value)}{" "}
          {best ? <span className="muted small">×{(value / best).toFixed(2)}</span> : null}
        </>
      );
    });
  }

  return (
    <>
      {warning && <Notice tone="warn">{warning} Their figures are listed, but not ranked.</Notice>}
      <Card title="Settings that differ">
        {differing.length > 0 ? (
          <Matrix
            label="Settings that differ"
            headings={headings}
            rows={differing.map(([name, values]) => [
              name,
              values.map(
                (value) =>
                  value && (
                    <span className="clipped" title={value}>
                      {value}
                    </span>
                  ),
              ),
            ])}
          />
        ) : (
          <p className="muted">Every setting is the same.</p>
        )}
      </Card>
      <MetricCharts metrics={["cycles", "luts", "latency_us", "ops_per_s_per_klut"]} rows={runs} />
      <Card
        title="Figures"
        note={`${sourceOf(runs)}.${warning ? "" : " The best is bold, and the others give their ratio to it."}`}
        actions={<ExportButtons rows={() => runs} />}
      >
        <Matrix
          label="Figures"
          headings={headings}
          rows={METRIC_KEYS.map((key) => [`${METRICS[key].label} (${unitOf(key, runs)})`, cells(key)])}
        />
      </Card>
    </>
  );
}
