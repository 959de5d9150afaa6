import { useExport } from "../api/results";
import type { ExportFormat, Row } from "../api/types";
import { ErrorNotice } from "../ui/Notice";

const FORMATS: readonly [ExportFormat, string][] = [
  ["csv", "CSV"],
  ["json", "JSON"],
  ["latex", "LaTeX"],
];

export function ExportButtons({ rows }: { rows: () => readonly Pick<Row, "id">[] }) {
  const save = useExport();
  return (
    <div className="row">
      <span className="muted small">Export</span>
      {FORMATS.map(([format, label]) => (
        <button
          key={format}
          className="button compact"
          aria-label={`Export as ${label}`}
          disabled={save.isPending}
          onClick={() => save.mutate({ format, ids: rows().map(({ id }) => id) })}
        >
          {label}
        </button>
      ))}
      <ErrorNotice error={save.error} />
    </div>
  );
}
