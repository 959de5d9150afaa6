import { useReport } from "../../api/results";
import type { Result } from "../../api/types";
import { download } from "../../lib/download";
import { useUrlState } from "../../lib/useUrlState";
import { Card } from "../../ui/Card";
import { Select } from "../../ui/fields";
import { Loaded } from "../../ui/Loaded";

function Report({ id, name }: { id: number; name: string }) {
  return (
    <Loaded query={useReport(id, name)} what={name}>
      {(text) => (
        <>
          <pre tabIndex={0} role="group" aria-label={name}>
            {text}
          </pre>
          <div>
            <button className="button compact" onClick={() => download(name, new Blob([text]))}>
              Download the report
            </button>
          </div>
        </>
      )}
    </Loaded>
  );
}

export function Reports({ result: { id, reports, origin } }: { result: Result }) {
  const url = useUrlState();
  const [first] = reports;
  const name = first && url.oneOf("report", reports, first);
  return (
    <Card title="Raw reports" note="As the tools wrote them.">
      {name ? (
        <>
          <Select
            label="Report"
            value={name}
            options={reports.map((value) => ({ value, label: value }))}
            onChange={(report) => url.set({ report })}
          />
          <Report id={id} name={name} />
        </>
      ) : (
        <p className="muted">
          {origin === "reference"
            ? "Reference results ship without reports. Run this one’s command to get them."
            : "This result holds no report."}
        </p>
      )}
    </Card>
  );
}
