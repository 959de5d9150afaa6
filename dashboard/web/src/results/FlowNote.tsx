import { useCatalogue } from "../api/catalogue";
import { Badge } from "../ui/Badge";

/** Says what a flow's figures do and do not mean. */
export function FlowNote({ flow }: { flow: string }) {
  const entry = useCatalogue().data?.flows.find(({ name }) => name === flow);
  if (!entry) return null;
  return (
    <p className="muted small">
      {entry.label && <Badge tone="info">{entry.label}</Badge>} {entry.summary}
    </p>
  );
}
