import type { Row } from "../api/types";
import { MUL, leadsProtected } from "./operations";

type Placed = Pick<
  Row,
  "id" | "kind" | "bits" | "curve_id" | "flow" | "device" | "origin" | "op" | "protect" | "old_delays"
>;

const VIEWS = { engine: "/", cluster: "/clusters", multiplier: "/multipliers" };

/** The view of a row's kind, with the filters under which it lists the row among those of its origin. */
export function scopeLink(row: Placed): string {
  const { kind, bits, curve_id, flow, device, origin, op = MUL, protect, old_delays } = row;
  const query = new URLSearchParams({
    ...(kind === "multiplier" ? { bits: `${bits}` } : { curve: curve_id ?? "" }),
    ...((op !== MUL || protect) && { op }),
    ...((protect || leadsProtected(op)) && { protect: `${!!protect}` }),
    flow,
    ...(device && { device }),
    ...(old_delays && { "old-delays": "true" }),
    origin,
  });
  return `${VIEWS[kind]}?${query}`;
}

/** The same, with the row itself marked in the table, even if a later run or another seed stands in for it. */
export function compareLink(row: Placed): string {
  return `${scopeLink(row)}&show=${row.id}`;
}
