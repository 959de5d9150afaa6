import type { Row } from "../api/types";
import { Badge } from "../ui/Badge";

export function TimingBadge({ row }: { row: Row }) {
  return row.constant_time ? (
    <Badge tone="good">constant time</Badge>
  ) : (
    <Badge tone="warn">not for secret scalars</Badge>
  );
}
