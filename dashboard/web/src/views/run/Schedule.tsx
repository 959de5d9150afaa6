import type { Result } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import { count } from "../../lib/format";
import { useUrlState } from "../../lib/useUrlState";
import { sourceOfRun } from "../../model/describe";
import { Segmented } from "../../ui/Segmented";
import { timelineChart } from "./timelineChart";

export function Schedule({ result }: { result: Result }) {
  const url = useUrlState();
  const { timelines = [] } = result.detail;
  const block = timelines.find(({ name }) => name === url.text("block")) ?? timelines[0];
  if (!block) return null;
  const options = timelines.map(({ name }) => ({ value: name, label: name }));
  return (
    <ChartCard
      title="Schedule"
      note={`The block “${block.name}” takes ${count(block.cycles, "cycle")}. The dotted line is its lower bound, ${block.lower_bound}.`}
      source={sourceOfRun(result)}
      draw={timelineChart(block)}
      controls={
        <Segmented
          label="Block"
          value={block.name}
          options={options}
          onChange={(name) => url.set({ block: name })}
        />
      }
    />
  );
}
