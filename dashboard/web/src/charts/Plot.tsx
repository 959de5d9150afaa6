import { useEffect, useMemo, useRef, useState } from "react";
import { useLocation } from "wouter";
import { useTheme } from "../lib/useTheme";
import { Notice } from "../ui/Notice";
import { type Draw, themed } from "./figure";
import { loadPlotly } from "./loadPlotly";
import { CHART_THEMES } from "./theme";

const CONFIG = { displayModeBar: false, showTips: false };

export function Plot({ label, draw }: { label: string; draw: Draw }) {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [failure, setFailure] = useState<string | null>(null);
  const [, navigate] = useLocation();
  const theme = useTheme();
  const figure = useMemo(() => themed(draw, CHART_THEMES[theme]), [draw, theme]);
  // Plotly draws only when the figure's content changes, and on a copy, since it alters what it is given.
  const content = useMemo(() => JSON.stringify(figure), [figure]);

  useEffect(() => {
    const target = element.current;
    if (!target) return;
    const observer = new ResizeObserver(() => setWidth(target.clientWidth));
    observer.observe(target);
    return () => {
      observer.disconnect();
      loadPlotly().then((plotly) => plotly.purge(target), reportError);
    };
  }, []);

  useEffect(() => {
    const target = element.current;
    if (!target || width === 0) return;
    let wanted = true;
    const render = async () => {
      const plotly = await loadPlotly();
      if (!wanted) return;
      const { data, layout } = JSON.parse(content) as typeof figure;
      const plot = await plotly.react(target, data, { ...layout, width }, CONFIG);
      if (!wanted) return;
      plot.removeAllListeners("plotly_click");
      plot.on("plotly_click", ({ points }) => {
        const href = points[0]?.customdata;
        if (typeof href === "string" && href) navigate(href);
      });
      target.ariaBusy = "false";
    };
    target.ariaBusy = "true";
    render().catch((error: unknown) => setFailure(String(error)));
    return () => {
      wanted = false;
    };
  }, [content, width, navigate]);

  if (failure) return <Notice tone="bad">The chart could not be drawn. {failure}</Notice>;
  return (
    <div ref={element} role="img" aria-label={label} aria-busy style={{ height: figure.layout.height }} />
  );
}
