import { formatNumber } from "../lib/format";

export interface Stat {
  label: string;
  value: number | null | undefined;
  unit: string;
  /** Stands in for the unit when there is no value. */
  missing?: string;
}

export function Stats({ items }: { items: readonly Stat[] }) {
  return (
    <dl className="stats">
      {items.map(({ label, value, unit, missing = "not measured" }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {formatNumber(value)} <small>{value == null ? missing : unit}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
