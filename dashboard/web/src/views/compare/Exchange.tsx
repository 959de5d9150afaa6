import { useRef } from "react";
import { useExport, type useImport } from "../../api/results";
import { count } from "../../lib/format";
import { ErrorNotice, Notice } from "../../ui/Notice";

type Importer = ReturnType<typeof useImport>;

export function ExchangeButtons({ importer }: { importer: Importer }) {
  const picker = useRef<HTMLInputElement>(null);
  const save = useExport();
  return (
    <>
      <ErrorNotice error={save.error} />
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) importer.mutate(file);
          target.value = "";
        }}
      />
      <button className="button" disabled={importer.isPending} onClick={() => picker.current?.click()}>
        {importer.isPending ? "Importing…" : "Import JSON"}
      </button>
      <button
        className="button"
        disabled={save.isPending}
        onClick={() => save.mutate({ format: "json", ids: null })}
      >
        Export everything
      </button>
    </>
  );
}

export function ImportOutcome({ importer: { data, error } }: { importer: Importer }) {
  if (error) return <Notice tone="bad">Nothing was imported: {error.message}</Notice>;
  if (!data) return null;
  return (
    <Notice tone="good">
      Imported {count(data.added, "new result")}; {data.duplicates} already here.
    </Notice>
  );
}
