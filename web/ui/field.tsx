import { useId } from "preact/hooks";
import { usePage } from "../shell/page.js";

interface FieldProps {
  label: string;
  hint?: string;
  value: string;
  onInput(value: string): void;
  /** Makes it a text area. */
  rows?: number;
  /** Makes it a choice. The keys are the values. */
  options?: Record<string, string>;
  required?: boolean;
  /** The most characters that can be saved. `maxlength` would cut a paste short without a word. */
  max?: number;
  class?: string;
}

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function Field({ label, hint, onInput, rows, options, max, ...rest }: FieldProps) {
  const { m, format } = usePage();
  const id = useId();
  const faultIn = (text: string): string => {
    if (max && [...text].length > max) return m.dialog.tooLong(format.count(max));
    return rest.required && text === "" ? m.dialog.blank : "";
  };
  const shared = {
    ...rest,
    id,
    "aria-describedby": hint && `${id}-hint`,
    onInput({ currentTarget: control }: { currentTarget: Control }) {
      control.setCustomValidity(faultIn(control.value.trim()));
      onInput(control.value);
    },
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {options && (
        <select {...shared}>
          {Object.entries(options).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      )}
      {!options && (rows ? <textarea {...shared} rows={rows} /> : <input {...shared} />)}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
