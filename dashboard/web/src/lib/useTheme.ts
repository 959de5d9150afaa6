import { useSyncExternalStore } from "react";

export type ThemeName = "light" | "dark";

const STORAGE_KEY = "curvebench-theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();

function current(): ThemeName {
  return document.documentElement.dataset.theme === "dark" ? "dark" : "light";
}

function apply(): void {
  const chosen = localStorage.getItem(STORAGE_KEY);
  document.documentElement.dataset.theme = chosen ?? (systemDark.matches ? "dark" : "light");
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

systemDark.addEventListener("change", apply);
apply();

/** The page follows the system's theme until the user chooses one. */
export function useTheme(): ThemeName {
  return useSyncExternalStore(subscribe, current);
}

export function chooseTheme(theme: ThemeName): void {
  localStorage.setItem(STORAGE_KEY, theme);
  apply();
}
