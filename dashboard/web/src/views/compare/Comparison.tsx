import type { Device, Row } from "../../api/types";
import { count } from "../../lib/format";
import { METRIC_KEYS } from "../../model/metrics";
import { NoMatch } from "../../results/NoMatch";
import { PapersTable } from "../../results/PapersTable";
import { ResultsTable } from "../../results/ResultsTable";
import { usePapers } from "../../results/usePapers";
import { Answer } from "./Answer";
import { CompareFilters } from "./CompareFilters";
import { Leaders } from "./Leaders";
import { TradeOffs } from "./TradeOffs";
import { useComparison } from "./useComparison";

const COLUMNS = METRIC_KEYS.filter((key) => key !== "interval");

export function Comparison({ results, devices }: { results: Row[]; devices: Device[] }) {
  const comparison = useComparison(results, devices);
  const { scope, rows, all, overBudget } = comparison;
  const papers = usePapers(["engine"], scope);
  return (
    <>
      <CompareFilters comparison={comparison} devices={devices} />
      {rows.length === 0 ? (
        <NoMatch>
          {overBudget > 0
            ? `Over the budget, or with no area measured in this device’s cells: ${count(overBudget, "run")}.`
            : `No engine has been measured on ${scope.value} with the flow ${scope.flow} and these filters.`}
        </NoMatch>
      ) : (
        <>
          <Answer comparison={comparison} />
          <Leaders comparison={comparison} papers={papers.rows} />
          <TradeOffs comparison={comparison} papers={papers.rows} />
          <ResultsTable rows={rows} all={all} metrics={COLUMNS} />
        </>
      )}
      <PapersTable layer={papers} />
    </>
  );
}
