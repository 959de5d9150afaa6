import type { ReactNode } from "react";

export type Tone = "info" | "good" | "warn" | "bad";

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone ?? ""}`}>{children}</span>;
}
