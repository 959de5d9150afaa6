import type { Row } from "../api/types";
import { firstOfEach } from "../lib/collections";

function settings({ kind, design, bits, curve, coords, method, randomise, flow, link }: Row): string {
  return JSON.stringify([kind, design, bits, curve, coords, method, randomise, flow, link]);
}

/** Keeps the most recent measurement of each combination of settings. */
export function latest(rows: readonly Row[]): Row[] {
  const dated = rows.map((row) => ({ row, at: Date.parse(row.measured_at) }));
  dated.sort((a, b) => b.at - a.at || b.row.id - a.row.id);
  return firstOfEach(
    dated.map(({ row }) => row),
    settings,
  );
}
