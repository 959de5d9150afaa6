import { Link } from "wouter";
import type { Row } from "../api/types";
import { toggled } from "../lib/collections";
import { count, formatTime } from "../lib/format";
import { useUrlState } from "../lib/useUrlState";
import { ORIGINS, sourceOf, workload } from "../model/describe";
import { METRICS, type MetricKey, unitOf } from "../model/metrics";
import { Card } from "../ui/Card";
import { type Column, DataTable } from "../ui/DataTable";
import { ExportButtons } from "./ExportButtons";
import { UrlToggle } from "./Filters";
import { RunLink } from "./RunLink";

interface Props {
  /** The latest measurement of each combination of settings, and every one. */
  rows: Row[];
  all: Row[];
  metrics: readonly MetricKey[];
}

export function ResultsTable({ rows: latest, all, metrics }: Props) {
  const url = useUrlState();
  const chosen = url.list("run");
  const repeats = all.length - latest.length;
  const rows = url.flag("repeats") ? all : latest;

  const columns: Column<Row>[] = [
    {
      id: "choose",
      label: "Pick",
      cell: (row) => (
        <input
          type="checkbox"
          aria-label={`Pick ${row.design}, ${workload(row)}`}
          checked={chosen.includes(`${row.id}`)}
          onChange={() => url.set({ run: toggled(chosen, `${row.id}`) })}
        />
      ),
    },
    { id: "design", label: "Design", value: (row) => row.design, cell: (row) => <RunLink row={row} /> },
    {
      id: "program",
      label: "Workload",
      value: workload,
      cell: (row) => <span className={row.constant_time ? undefined : "caution"}>{workload(row)}</span>,
    },
    ...metrics.map((key) => ({
      id: key,
      label: METRICS[key].label,
      unit: unitOf(key, rows),
      value: (row: Row) => row[key],
    })),
    {
      id: "origin",
      label: "Origin",
      value: (row) => row.origin,
      cell: (row) => (
        <span className="muted" title={formatTime(row.measured_at)}>
          {ORIGINS[row.origin]}
          {row.link === "board" && ", board"}
        </span>
      ),
    },
  ];

  const toolbar = (sorted: () => Row[]) => (
    <div className="row spread">
      <div className="row">
        {chosen.length < 2 ? (
          <span className="muted small">Pick two or more runs to see them side by side.</span>
        ) : (
          <Link
            className="button primary"
            href={`/side-by-side?${new URLSearchParams(chosen.map((id) => ["run", id]))}`}
          >
            See {chosen.length} runs side by side
          </Link>
        )}
        {chosen.length > 0 && (
          <button className="button compact" onClick={() => url.set({ run: null })}>
            Clear picks
          </button>
        )}
      </div>
      {repeats > 0 && <UrlToggle name="repeats" label={`List ${count(repeats, "earlier measurement")}`} />}
      <ExportButtons rows={sorted} />
    </div>
  );

  return (
    <Card
      title="Results"
      note={`${count(rows.length, "run")} on ${sourceOf(rows)}. A dash is a figure that does not exist or was not measured.`}
    >
      <DataTable label="Results" name="table" rows={rows} columns={columns} toolbar={toolbar} />
    </Card>
  );
}
