import { type FormEvent, useState } from "react";
import { useCurveParser } from "../../api/catalogue";
import { ErrorNotice, Notice } from "../../ui/Notice";
import type { Draft } from "./useDraft";

const EXAMPLE = '{"p": "0x…", "a": "0x…", "b": "0x…", "gx": "0x…", "gy": "0x…", "n": "0x…", "h": "1"}';

export function PasteCurve({ draft: { pasted, paste } }: { draft: Draft }) {
  const parser = useCurveParser();
  const [name, setName] = useState("custom");
  const [text, setText] = useState("");

  function submit(event: FormEvent) {
    event.preventDefault();
    parser.mutate({ name, text }, { onSuccess: paste });
  }

  if (pasted) {
    return (
      <Notice tone="good">
        Your curve “{pasted.name}” is in the sweep.
        <button className="link" onClick={() => paste(null)}>
          Remove it
        </button>
      </Notice>
    );
  }
  return (
    <details>
      <summary>Paste a curve of your own</summary>
      <form className="stack tight" onSubmit={submit}>
        <label className="field">
          <span>Curve name</span>
          <input
            type="text"
            required
            maxLength={100}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <label className="field">
          <span>Parameters, as JSON with hex numbers</span>
          <textarea
            required
            rows={5}
            spellCheck={false}
            placeholder={EXAMPLE}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <ErrorNotice error={parser.error} />
        <div>
          <button className="button" disabled={parser.isPending}>
            Check and add
          </button>
        </div>
      </form>
    </details>
  );
}
