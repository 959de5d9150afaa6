import type { Result } from "../../api/types";
import { flowName } from "../../model/describe";
import { Card } from "../../ui/Card";
import { type Column, DataTable } from "../../ui/DataTable";
import { type Stage, pathStages } from "./pathStages";

const COLUMNS: Column<Stage>[] = [
  { id: "arrival", label: "Arrival", unit: "ns", cell: (step) => step.arrival_ns.toFixed(3) },
  { id: "delay", label: "Delay", unit: "ns", cell: (step) => step.delay_ns.toFixed(3) },
  { id: "kind", label: "Kind", cell: ({ cells, kind }) => (cells > 1 ? `${cells} × ${kind}` : kind) },
  { id: "cell", label: "Cell", cell: (step) => <code>{step.cell}</code> },
];

export function CriticalPath({ result }: { result: Result }) {
  const { critical_path: path = [] } = result.detail;
  if (path.length === 0) return null;
  return (
    <Card
      title="Critical path"
      note={`What sets the clock, from start to end, in the flow ${flowName(result)}.`}
    >
      <DataTable label="Critical path" name="path" rows={pathStages(path)} columns={COLUMNS} />
    </Card>
  );
}
