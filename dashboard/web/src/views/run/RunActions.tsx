import { useLocation } from "wouter";
import { useDeleteResult, useWaveformDownload } from "../../api/results";
import type { Result } from "../../api/types";
import { resultsHref } from "../../model/jobs";
import { ExportButtons } from "../../results/ExportButtons";
import { ErrorNotice } from "../../ui/Notice";

export function RunActions({ result }: { result: Result }) {
  const [, navigate] = useLocation();
  const waveform = useWaveformDownload(result.id);
  const removal = useDeleteResult();

  function remove() {
    if (!confirm("Delete this result for good?")) return;
    removal.mutate(result.id, { onSuccess: () => navigate(resultsHref(result), { replace: true }) });
  }

  return (
    <>
      <ExportButtons rows={() => [result]} />
      <button className="button" disabled={waveform.isPending} onClick={() => waveform.mutate()}>
        {waveform.isPending ? "Simulating…" : "Waveform (VCD)"}
      </button>
      {result.origin !== "reference" && (
        <button className="button danger" disabled={removal.isPending} onClick={remove}>
          Delete
        </button>
      )}
      <ErrorNotice error={waveform.error ?? removal.error} />
    </>
  );
}
