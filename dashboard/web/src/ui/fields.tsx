import { useId } from "react";
import type { Option } from "../lib/option";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Select<T extends string>(props: FieldProps<T> & { options: readonly Option<T>[] }) {
  const { label, value, options, onChange } = props;
  const id = useId();
  // A URL may name a value that this database does not hold.
  const listed = options.some((option) => option.value === value)
    ? options
    : [...options, { value, label: value }];
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value as T)}>
        {listed.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function LimitField(props: FieldProps<number | null> & { placeholder?: string }) {
  const { label, value, placeholder = "No limit", onChange } = props;
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        min={0}
        placeholder={placeholder}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value === "" ? null : target.valueAsNumber)}
      />
    </label>
  );
}

export function Toggle({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label className="toggle">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
