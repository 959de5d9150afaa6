import { Fragment, type ReactNode } from "react";
import { MISSING } from "../lib/format";

export function Facts({ items }: { items: readonly (readonly [string, ReactNode])[] }) {
  return (
    <dl className="facts">
      {items.map(([name, value], index) => (
        <Fragment key={index}>
          <dt>{name}</dt>
          <dd>{value ?? MISSING}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
