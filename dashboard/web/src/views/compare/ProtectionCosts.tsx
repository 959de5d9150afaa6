import { useMemo } from "react";
import { Link } from "wouter";
import type { Row } from "../../api/types";
import { formatNumber } from "../../lib/format";
import { runHref } from "../../model/describe";
import { MUL, opName, opOf } from "../../model/operations";
import { type Cost, protectionCosts } from "../../model/protection";
import { RunLink } from "../../results/RunLink";
import { Card } from "../../ui/Card";
import { type Column, DataTable } from "../../ui/DataTable";
import type { Comparison } from "./useComparison";

const TITLE = "The cost of protection";

const COLUMNS: Column<Cost>[] = [
  {
    id: "design",
    label: "Design",
    value: ({ plain }) => plain.design,
    cell: ({ plain }) => <RunLink row={plain} marks="design" />,
  },
  { id: "op", label: "Operation", value: ({ plain }) => opName(plain) },
  { id: "plain", label: "Unprotected", unit: "cycles", value: ({ plain }) => plain.cycles },
  {
    id: "guarded",
    label: "Protected",
    unit: "cycles",
    value: ({ guarded }) => guarded.cycles,
    cell: ({ guarded }) => <Link href={runHref(guarded.id)}>{formatNumber(guarded.cycles)}</Link>,
  },
  {
    id: "ratio",
    label: "Cost",
    unit: "times",
    value: ({ ratio }) => ratio,
    cell: ({ ratio }) => `×${ratio.toFixed(2)}`,
  },
];

/** For the scope's operation. The first view has those of every operation on its curve. */
export function ProtectionCosts({ comparison: { designs, scope, passes } }: { comparison: Comparison }) {
  const { op, value, origin, name } = scope;
  const costs = useMemo(() => {
    const inScope = (row: Row) =>
      row.curve_id === value && (op === MUL || opOf(row) === op) && (!origin || row.origin === origin);
    return protectionCosts(designs.filter((row) => inScope(row) && passes(row)));
  }, [designs, passes, op, value, origin]);
  if (costs.length === 0) return null;
  return (
    <Card
      title={TITLE}
      note={`Each design’s fastest constant-time run on ${name}, with and without blinding and masking. Protection changes the program and not the hardware, so latency grows by the same factor in every flow.`}
    >
      <DataTable label={TITLE} name="protection" rows={costs} columns={COLUMNS} />
    </Card>
  );
}
