import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Link } from "wouter";
import { resultQuery } from "../../api/results";
import { unique } from "../../lib/collections";
import { useUrlState } from "../../lib/useUrlState";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { SideBySide } from "./SideBySide";

export function SideBySidePage() {
  const client = useQueryClient();
  const ids = unique(useUrlState().list("run").map(Number)).filter(Number.isInteger);
  const runs = useQuery({
    queryKey: ["side-by-side", ids],
    queryFn: () => Promise.all(ids.map((id) => client.fetchQuery(resultQuery(id)))),
  });
  return (
    <Page title="Side by side" lead="What differs between the chosen runs, and what it earns.">
      {ids.length < 2 ? (
        <Empty
          title="Pick two or more runs"
          actions={
            <Link className="button primary" href="/">
              Go to Compare
            </Link>
          }
        >
          Tick them in any table of results.
        </Empty>
      ) : (
        <Loaded query={runs} what="the runs">
          {(loaded) => <SideBySide runs={loaded} />}
        </Loaded>
      )}
    </Page>
  );
}
