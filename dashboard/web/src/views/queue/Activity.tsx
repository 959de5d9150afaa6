import { Link } from "wouter";
import { useJobs, useSweeps } from "../../api/queue";
import type { Sweep } from "../../api/types";
import { count } from "../../lib/format";
import { unfinished } from "../../model/jobs";
import { Card } from "../../ui/Card";
import { Notice } from "../../ui/Notice";
import { JobItem } from "./JobItem";
import { SweepProgress } from "./SweepProgress";

/** A longer sweep shows only its running jobs. */
const MOST_JOBS = 4;

function Running({ sweep }: { sweep: Sweep }) {
  const jobs = useJobs(sweep.id).data ?? [];
  const shown = jobs.length <= MOST_JOBS ? jobs : jobs.filter(({ state }) => state === "running");
  return (
    <Card
      title={`Measuring: ${sweep.spec.name}`}
      note="Each result appears here as soon as its job is done."
      actions={<Link href={`/queue?sweep=${sweep.id}`}>Open the queue</Link>}
    >
      <SweepProgress sweep={sweep} />
      <ul className="plain-list" aria-label="Jobs">
        {shown.map((job) => (
          <JobItem key={job.id} job={job} />
        ))}
      </ul>
    </Card>
  );
}

/** The queue as seen from a view of results: the sweep being worked on, or the failures of the last one. */
export function Activity() {
  const sweeps = useSweeps().data ?? [];
  const running = sweeps.findLast((sweep) => unfinished(sweep) > 0);
  if (running) return <Running sweep={running} />;
  const [last] = sweeps;
  if (!last?.counts.failed) return null;
  return (
    <Notice tone="warn">
      {count(last.counts.failed, "job")} of the last sweep failed.{" "}
      <Link href={`/queue?sweep=${last.id}`}>See why, and retry</Link>
    </Notice>
  );
}
