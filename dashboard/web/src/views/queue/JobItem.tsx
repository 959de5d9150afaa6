import { Link } from "wouter";
import { useJobAction } from "../../api/queue";
import type { Job } from "../../api/types";
import { formatDuration } from "../../lib/format";
import { useUrlState } from "../../lib/useUrlState";
import { runHref } from "../../model/describe";
import { isActive, requestSettings } from "../../model/jobs";
import { Badge, type Tone } from "../../ui/Badge";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { JobLog } from "./JobLog";

const TONES: Partial<Record<Job["state"], Tone>> = { running: "info", done: "good", failed: "bad" };

function remark({ state, step, reused, attempts = 0, started_at, finished_at }: Job): string {
  if (state === "running") return `${step ?? "starting"}${attempts > 1 ? ` (attempt ${attempts})` : ""}`;
  if (reused) return "reused an earlier result";
  return started_at && finished_at
    ? `after ${formatDuration(Date.parse(finished_at) - Date.parse(started_at))}`
    : "";
}

export function JobItem({ job }: { job: Job }) {
  const url = useUrlState();
  const act = useJobAction(job.id);
  const logOpen = url.number("log") === job.id;
  const button = (action: "cancel" | "retry" | "delete", label: string) => (
    <button className="button compact" disabled={act.isPending} onClick={() => act.mutate(action)}>
      {label}
    </button>
  );
  return (
    <li className="job">
      <div>
        <strong>{job.request.design}</strong>
        <div className="muted small">{requestSettings(job.request)}</div>
      </div>
      <div>
        <Badge tone={TONES[job.state]}>{job.state}</Badge> <span className="muted small">{remark(job)}</span>
        {job.state === "running" && (
          <progress aria-label={job.step ?? "Progress"} value={job.fraction ?? undefined} />
        )}
      </div>
      <div className="row">
        {job.result_id !== null && (
          <Link className="button compact" href={runHref(job.result_id)}>
            Result
          </Link>
        )}
        {isActive(job) && button("cancel", "Cancel")}
        {(job.state === "failed" || job.state === "cancelled") && button("retry", "Retry")}
        <button
          className="button compact"
          aria-expanded={logOpen}
          onClick={() => url.set({ log: !logOpen && job.id })}
        >
          Log
        </button>
        {!isActive(job) && button("delete", "Delete")}
      </div>
      {(job.error || act.error || logOpen) && (
        <div className="wide stack tight">
          {job.error && <Notice tone={job.state === "failed" ? "bad" : "warn"}>{job.error.message}</Notice>}
          <ErrorNotice error={act.error} />
          {logOpen && <JobLog job={job} />}
        </div>
      )}
    </li>
  );
}
