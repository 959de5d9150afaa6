import type { ThemeName } from "../lib/useTheme";

export interface ChartTheme {
  surface: string;
  text: string;
  muted: string;
  grid: string;
  /** From the best value to the worst. `text` is readable on both. */
  heat: readonly [string, string];
}

export const CHART_THEMES: Record<ThemeName, ChartTheme> = {
  light: {
    surface: "#ffffff",
    text: "#171c28",
    muted: "#586174",
    grid: "#e6e9ef",
    heat: ["#7fa3fa", "#f1f4fc"],
  },
  dark: {
    surface: "#171b25",
    text: "#e7eaf2",
    muted: "#9ca5b9",
    grid: "#2a3040",
    heat: ["#3559c4", "#1f2534"],
  },
};
