import { METRICS, type MetricKey } from "../model/metrics";
import { type PaperRow, paperArea } from "../model/papers";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { type Column, DataTable } from "../ui/DataTable";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import type { PapersLayer } from "./usePapers";

function figure(key: MetricKey): Column<PaperRow> {
  return { id: key, ...METRICS[key], value: (row) => row[key] };
}

const COLUMNS: Column<PaperRow>[] = [
  { id: "paper", label: "Paper", value: (row) => `${row.paper}, ${row.source}` },
  { id: "design", label: "Design", value: (row) => row.design },
  { id: "device", label: "Device", value: (row) => row.device },
  { id: "engines", label: "Engines", unit: "", value: (row) => row.engines },
  ...(["latency_us", "cycles", "fmax_mhz", "dsps"] as const).map(figure),
  { id: "area", label: "Area", unit: "", cell: paperArea },
  {
    id: "note",
    label: "Notes",
    cell: ({ note, inconsistent = [] }) => (
      <span className="prose muted">
        {note} {inconsistent.length > 0 && <Badge tone="warn">inconsistent</Badge>} {inconsistent.join(" ")}
      </span>
    ),
  },
];

export function PapersTable({ layer: { shown, query, rows } }: { layer: PapersLayer }) {
  if (!shown) return null;
  return (
    <Card
      title="Papers’ figures"
      note="As printed, from each paper’s own tools and device. Area is drawn beside ours only where both count LUT6s. The budget and timing filters do not apply."
    >
      <Loaded query={query} what="the papers’ figures">
        {({ papers }) =>
          rows.length === 0 ? (
            <p className="muted">No paper reports a figure for this selection.</p>
          ) : (
            <>
              <DataTable label="Papers’ figures" name="papers" rows={rows} columns={COLUMNS} />
              <Facts
                items={papers
                  .filter(({ key }) => rows.some(({ paper }) => paper === key))
                  .map(({ key, citation }) => [key, citation])}
              />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
