import { useId } from "preact/hooks";

interface ChoiceProps<Value extends string> {
  label: string;
  /** The title of each value. */
  options: Record<Value, string>;
  value: Value;
  disabled?: Value;
  onChange(value: Value): void;
}

/** A switch between a few values. */
export function Choice<Value extends string>({ label, options, value, disabled, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            disabled={option === disabled}
            onChange={() => onChange(option)}
          />
          <span>{options[option]}</span>
        </label>
      ))}
    </div>
  );
}
