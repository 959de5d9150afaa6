import type { Result } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import { count, formatNumber } from "../../lib/format";
import { useUrlState } from "../../lib/useUrlState";
import { sourceOfRun } from "../../model/describe";
import { Select } from "../../ui/fields";
import { timelineChart } from "./timelineChart";

/** The longest block of the phase that takes most of the job. A block's name holds its phase's. */
function mainBlock({ phases = [], timelines = [] }: Result["detail"]) {
  const longest = <T extends { cycles: number }>(items: T[]) =>
    [...items].sort((a, b) => b.cycles - a.cycles)[0];
  const phase = longest(phases)?.name ?? "";
  return longest(timelines.filter(({ name }) => name.includes(phase))) ?? timelines[0];
}

export function Schedule({ result }: { result: Result }) {
  const url = useUrlState();
  const { timelines = [] } = result.detail;
  const block = timelines.find(({ name }) => name === url.text("block")) ?? mainBlock(result.detail);
  if (!block) return null;
  const options = timelines.map(({ name }) => ({ value: name, label: name }));
  return (
    <ChartCard
      title="Schedule"
      note={`The block “${block.name}” takes ${count(block.cycles, "cycle")}. The dotted line is its lower bound, ${formatNumber(block.lower_bound)}.`}
      source={sourceOfRun(result)}
      draw={timelineChart(block)}
      controls={
        <div className="narrow">
          <Select
            label="Block"
            value={block.name}
            options={options}
            onChange={(name) => url.set({ block: name })}
          />
        </div>
      }
    />
  );
}
