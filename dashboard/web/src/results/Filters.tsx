import type { ReactNode } from "react";
import { useUrlState } from "../lib/useUrlState";
import { ORIGINS } from "../model/describe";
import { Select, Toggle } from "../ui/fields";
import { FlowNote } from "./FlowNote";
import type { Scope } from "./useScope";

const ORIGIN_OPTIONS = [
  { value: "", label: "All results" },
  ...Object.entries(ORIGINS).map(([value, label]) => ({ value, label })),
];

export function UrlToggle({ name, label }: { name: string; label: string }) {
  const url = useUrlState();
  return <Toggle label={label} value={url.flag(name)} onChange={(on) => url.set({ [name]: on })} />;
}

interface Props {
  scope: Scope;
  fields?: ReactNode;
  toggles?: ReactNode;
}

/** The filters that every view of results has, around those of the view itself. */
export function Filters({ scope, fields, toggles }: Props) {
  const url = useUrlState();
  const { subject } = scope;
  return (
    <section className="card" aria-label="Filters">
      <div className="filters">
        <Select
          label={subject.label}
          value={scope.value}
          options={scope.values.map((value) => ({ value, label: value }))}
          onChange={(value) => url.set({ [subject.param]: value })}
        />
        {fields}
        <Select
          label="Flow"
          value={scope.flow}
          options={scope.flows}
          onChange={(flow) => url.set({ flow })}
        />
        <Select
          label="Origin"
          value={scope.origin}
          options={ORIGIN_OPTIONS}
          onChange={(origin) => url.set({ origin })}
        />
      </div>
      <div className="row spread">
        <div className="toggles">
          {toggles}
          <UrlToggle name="papers" label="Papers’ figures" />
        </div>
        <FlowNote flow={scope.flow} />
      </div>
    </section>
  );
}
