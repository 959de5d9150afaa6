import type * as Plotly from "plotly.js";
import address from "plotly.js-cartesian-dist-min/plotly-cartesian.min.js?url";

let loading: Promise<typeof Plotly> | undefined;

/** Plotly's partial bundle is served as it is, apart from ours, so that the page shows before it has arrived. */
export function loadPlotly(): Promise<typeof Plotly> {
  loading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = address;
    script.onload = () => resolve((window as unknown as { Plotly: typeof Plotly }).Plotly);
    script.onerror = () => reject(new Error("Plotly did not load. Reload the page."));
    document.head.append(script);
  });
  return loading;
}
