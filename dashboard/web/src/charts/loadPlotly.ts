/** Plotly is a chunk of its own, so that the page shows before it has arrived. */
export async function loadPlotly() {
  return (await import("plotly.js-cartesian-dist-min")).default;
}
