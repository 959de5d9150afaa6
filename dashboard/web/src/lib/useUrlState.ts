import { useMemo } from "react";
import { useSearchParams } from "wouter";

/** `null`, `false` and the empty string take a parameter out of the URL. */
export type UrlChanges = Record<string, string | number | boolean | null | readonly (string | number)[]>;

/** A view's settings live in the query string, so that its URL restores it. */
export function useUrlState() {
  const [params, setParams] = useSearchParams();
  return useMemo(
    () => ({
      text: (name: string) => params.get(name),
      list: (name: string) => params.getAll(name),
      flag: (name: string) => params.get(name) === "true",
      number(name: string) {
        const value = Number.parseFloat(params.get(name) ?? "");
        return Number.isFinite(value) && value >= 0 ? value : null;
      },
      oneOf: <T extends string>(name: string, allowed: readonly T[], fallback: T) =>
        allowed.find((value) => value === params.get(name)) ?? fallback,
      set(changes: UrlChanges) {
        const next = new URLSearchParams(location.search);
        for (const [name, change] of Object.entries(changes)) {
          next.delete(name);
          for (const value of [change].flat()) {
            if (value !== null && value !== false && value !== "") next.append(name, String(value));
          }
        }
        setParams(next, { replace: true });
      },
    }),
    [params, setParams],
  );
}
