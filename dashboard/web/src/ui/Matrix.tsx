import type { ReactNode } from "react";
import { MISSING } from "../lib/format";
import { ScrollingTable } from "./ScrollingTable";

interface Props {
  label: string;
  headings: readonly ReactNode[];
  rows: readonly (readonly [name: string, cells: readonly ReactNode[]])[];
}

/** A table with a column for each thing compared, and a named row for each property. */
export function Matrix({ label, headings, rows }: Props) {
  return (
    <ScrollingTable label={label}>
      <thead>
        <tr>
          <td />
          {headings.map((heading, index) => (
            <th key={index} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, index) => (
              <td key={index}>{cell ?? MISSING}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </ScrollingTable>
  );
}
