import type { Result } from "../../api/types";
import { bars } from "../../charts/bars";
import { ChartCard } from "../../charts/ChartCard";
import { seriesColour } from "../../charts/colours";
import { useUrlState } from "../../lib/useUrlState";
import { RESOURCES, RESOURCE_NAMES } from "../../model/budget";
import { seriesName, sourceOfRun } from "../../model/describe";
import { figureLine } from "../../results/metricBars";
import { Segmented } from "../../ui/Segmented";

const OPTIONS = RESOURCES.map((value) => ({ value, label: RESOURCE_NAMES[value] }));

export function ModuleAreas({ result }: { result: Result }) {
  const url = useUrlState();
  const resource = url.oneOf("resource", RESOURCES, "luts");
  const { modules = [] } = result.detail;
  if (modules.length === 0) return null;
  const items = [...modules]
    .sort((a, b) => b.luts - a.luts)
    .map((module) => ({
      label: module.count > 1 ? `${module.count} × ${module.name}` : module.name,
      value: module[resource],
      colour: seriesColour(seriesName(result)),
      hover: [module.name, `Instances: ${module.count}`, ...RESOURCES.map((key) => figureLine(module, key))],
    }));
  return (
    <ChartCard
      title="Area by module"
      note="All instances of each module, without the modules listed apart from it."
      source={sourceOfRun(result)}
      draw={bars(items, RESOURCE_NAMES[resource])}
      controls={
        <Segmented
          label="Resource"
          value={resource}
          options={OPTIONS}
          onChange={(value) => url.set({ resource: value })}
        />
      }
    />
  );
}
