import type { PathStep, Result } from "../../api/types";
import { flowName } from "../../model/describe";
import { Card } from "../../ui/Card";
import { type Column, DataTable } from "../../ui/DataTable";

const COLUMNS: Column<PathStep & { delay: number }>[] = [
  { id: "arrival", label: "Arrival", unit: "ns", cell: (step) => step.arrival_ns.toFixed(3) },
  { id: "delay", label: "Step", unit: "ns", cell: (step) => step.delay.toFixed(3) },
  { id: "kind", label: "Kind", cell: (step) => step.kind },
  { id: "cell", label: "Cell", cell: (step) => <code>{step.cell}</code> },
];

export function CriticalPath({ result }: { result: Result }) {
  const { critical_path: path = [] } = result.detail;
  if (path.length === 0) return null;
  const steps = path.map((step, index) => ({
    ...step,
    delay: step.arrival_ns - (path[index - 1]?.arrival_ns ?? 0),
  }));
  return (
    <Card
      title="Critical path"
      note={`What sets the clock, from start to end, in the flow ${flowName(result)}.`}
    >
      <DataTable label="Critical path" name="path" rows={steps} columns={COLUMNS} />
    </Card>
  );
}
