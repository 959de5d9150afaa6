import type { ReactNode } from "react";

/** A wide table scrolls within its card, by keyboard too. */
export function ScrollingTable({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="table-scroll" tabIndex={0} role="group" aria-label={`${label}, scrollable`}>
      <table aria-label={label}>{children}</table>
    </div>
  );
}
