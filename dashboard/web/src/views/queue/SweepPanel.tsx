import { Link } from "wouter";
import { useJobs, useSweepAction } from "../../api/queue";
import type { Job, Sweep } from "../../api/types";
import { formatTime } from "../../lib/format";
import { useUrlState } from "../../lib/useUrlState";
import { resultsHref, retryable, unfinished } from "../../model/jobs";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { ErrorNotice } from "../../ui/Notice";
import { Pager, paged } from "../../ui/Pager";
import { JobItem } from "./JobItem";
import { SweepProgress } from "./SweepProgress";

function JobList({ jobs }: { jobs: Job[] }) {
  const url = useUrlState();
  const { items, page, pages } = paged(jobs, url.number("page"));
  return (
    <>
      <ul className="plain-list" aria-label="Jobs">
        {items.map((job) => (
          <JobItem key={job.id} job={job} />
        ))}
      </ul>
      <Pager page={page} pages={pages} onChange={(next) => url.set({ page: next })} />
    </>
  );
}

export function SweepPanel({ sweep }: { sweep: Sweep }) {
  const url = useUrlState();
  const jobs = useJobs(sweep.id);
  const act = useSweepAction(sweep.id);
  const done = jobs.data?.find(({ state }) => state === "done");

  function remove() {
    if (!confirm("Delete this sweep? Its jobs stop and their logs go. Results stay.")) return;
    url.set({ sweep: null });
    act.mutate("delete");
  }

  const actions = (
    <>
      {done && (
        <Link className="button primary" href={resultsHref(done.request)}>
          See the charts
        </Link>
      )}
      {unfinished(sweep) > 0 && (
        <button className="button" disabled={act.isPending} onClick={() => act.mutate("cancel")}>
          Cancel sweep
        </button>
      )}
      {retryable(sweep) > 0 && (
        <button className="button" disabled={act.isPending} onClick={() => act.mutate("retry")}>
          Retry unfinished
        </button>
      )}
      <button className="button danger" disabled={act.isPending} onClick={remove}>
        Delete sweep
      </button>
    </>
  );
  return (
    <Card
      title={sweep.spec.name ?? `Sweep ${sweep.id}`}
      note={`Launched ${formatTime(sweep.created_at)}`}
      actions={actions}
    >
      <ErrorNotice error={act.error} />
      <SweepProgress sweep={sweep} />
      <Loaded query={jobs} what="the jobs">
        {(list) => <JobList jobs={list} />}
      </Loaded>
    </Card>
  );
}
