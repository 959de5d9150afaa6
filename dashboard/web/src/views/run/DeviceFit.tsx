import { useDeviceFit } from "../../api/results";
import type { DeviceFit as Fit, Result } from "../../api/types";
import { formatNumber, formatPercent } from "../../lib/format";
import { RESOURCES, RESOURCE_NAMES } from "../../model/budget";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { Matrix } from "../../ui/Matrix";

function usage({ resources }: Fit, name: string) {
  const use = resources.find(({ resource }) => resource === name);
  return (
    use && (
      <>
        {formatPercent(use.percent / 100)}
        <div className="muted small">
          {formatNumber(use.used)} of {formatNumber(use.available)}
        </div>
      </>
    )
  );
}

export function DeviceFit({ result }: { result: Result }) {
  const copies = result.kind === "multiplier" ? "Multipliers that fit" : "Engines that fit";
  return (
    <Card title="Device fit" note="By counts of resources alone: a design that fits may still fail to route.">
      <Loaded query={useDeviceFit(result.id)} what="the fit">
        {(fits) => (
          <Matrix
            label="Device fit"
            headings={fits.map(({ device }) => device)}
            rows={[
              [
                "Verdict",
                fits.map((fit) => (
                  <Badge tone={fit.fits ? "good" : "bad"}>{fit.fits ? "fits" : "too large"}</Badge>
                )),
              ],
              ...RESOURCES.map(
                (name) => [RESOURCE_NAMES[name], fits.map((fit) => usage(fit, name))] as const,
              ),
              [copies, fits.map((fit) => fit.engines_that_fit)],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
