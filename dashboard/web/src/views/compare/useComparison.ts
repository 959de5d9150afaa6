import { useMemo } from "react";
import { useCountsXilinxCells } from "../../api/catalogue";
import type { Device, Row } from "../../api/types";
import { useUrlState } from "../../lib/useUrlState";
import { budgetOf, fits } from "../../model/budget";
import { ranked } from "../../model/metrics";
import { CURVE, useScope } from "../../results/useScope";
import { GOAL_KEYS } from "./goals";

/** Applies the URL's filters, and ranks what is left by its goal. */
export function useComparison(results: readonly Row[], devices: readonly Device[]) {
  const url = useUrlState();
  const withClusters = url.flag("clusters");
  const designs = useMemo(
    () => results.filter(({ kind }) => kind === "engine" || (withClusters && kind === "cluster")),
    [results, withClusters],
  );
  const scope = useScope(designs, CURVE);
  const device = devices.find(({ name }) => name === url.text("device"));
  const xilinx = useCountsXilinxCells();
  const [luts, dsps, constantTime] = [url.number("luts"), url.number("dsps"), url.flag("constant-time")];
  const goal = url.oneOf(
    "goal",
    GOAL_KEYS,
    scope.rows.some((row) => row.latency_us !== null) ? "latency_us" : "cycles",
  );

  return useMemo(() => {
    const budget = budgetOf(device, { luts, dsps });
    const timely = (row: Row) => row.constant_time || !constantTime;
    const kept = (rows: Row[]) =>
      ranked(
        rows.filter((row) => timely(row) && (!device || xilinx(row.flow)) && fits(row, budget)),
        goal,
      );
    const rows = kept(scope.rows);
    const overBudget = scope.rows.filter(timely).length - rows.length;
    return { scope, device, budget, goal, rows, all: kept(scope.all), overBudget };
  }, [scope, device, xilinx, luts, dsps, constantTime, goal]);
}

export type Comparison = ReturnType<typeof useComparison>;
