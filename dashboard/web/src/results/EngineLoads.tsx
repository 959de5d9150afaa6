import type { ReactNode } from "react";
import type { Result } from "../api/types";
import { bars } from "../charts/bars";
import { ChartCard } from "../charts/ChartCard";
import { seriesColour } from "../charts/colours";
import { count, formatQuantity } from "../lib/format";
import { sourceOfRun } from "../model/describe";
import { multiplierOf } from "../model/names";
import { Card } from "../ui/Card";

const TITLE = "Load of each engine";

export function EngineLoads({ result, controls }: { result: Result; controls?: ReactNode }) {
  const { loads = [] } = result.detail;
  if (loads.length === 0) {
    return (
      <Card title={TITLE}>
        {controls}
        <p className="muted">This result holds no counters.</p>
      </Card>
    );
  }
  const items = loads.map(({ engine, jobs, busy_cycles: busy, idle_cycles: idle }, index) => ({
    label: `${index}: ${engine}`,
    detail: count(jobs, "job"),
    value: busy + idle > 0 ? (100 * busy) / (busy + idle) : null,
    colour: seriesColour(multiplierOf(engine)),
    hover: [
      engine,
      count(jobs, "job"),
      `Busy: ${formatQuantity(busy, "cycles")}`,
      `Idle: ${formatQuantity(idle, "cycles")}`,
    ],
  }));
  return (
    <ChartCard
      title={TITLE}
      note="From the hardware’s counters, over the measured batch."
      source={sourceOfRun(result)}
      draw={bars(items, "% of cycles busy")}
      controls={controls}
    />
  );
}
