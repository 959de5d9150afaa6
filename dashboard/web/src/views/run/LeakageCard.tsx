import { useLeakage } from "../../api/results";
import type { Result } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import { formatNumber, sentences } from "../../lib/format";
import { opName } from "../../model/operations";
import { ErrorNotice } from "../../ui/Notice";
import { THRESHOLD, leakageChart } from "./leakageChart";

/** Shown once `curvebench leakage` has tested the run's design, operation, curve and protection. */
export function LeakageCard({ result }: { result: Result }) {
  const { data: test, error } = useLeakage(result.id);
  if (!test) return <ErrorNotice error={error} />;
  const note = sentences(
    `Welch’s test of a fixed key against random ones, on the simulated toggles of ${formatNumber(test.traces)}`,
    `${opName({ op: test.op })}s with the default ${test.protect ? "protected" : "unprotected"} program.`,
    `Cycles over ${THRESHOLD} (dashed) in both halves of the traces: ${formatNumber(test.leaking_cycles)}.`,
    `Left out, since they hold the result: ${test.left_out.join("; ")}.`,
    `Measured on ${test.measured_at.slice(0, 10)}.`,
  );
  const source = `${test.design} on ${test.curve}`;
  return <ChartCard title="Leakage" note={note} source={source} draw={leakageChart(test)} />;
}
