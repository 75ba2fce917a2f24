import type { ComponentChildren } from "preact";
import { Icon } from "./icon.tsx";

interface SelectProps {
  label: string;
  title?: string;
  class?: string;
  value: string | number | undefined;
  onChange(value: string): void;
  /** The options. */
  children: ComponentChildren;
}

/** A list that drops down. No value picks the option whose value is empty. */
export function Select({ label, title, class: className = "", value = "", onChange, children }: SelectProps) {
  return (
    <span class={`select ${className}`}>
      <select aria-label={label} title={title} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {children}
      </select>
      <Icon name="down" />
    </span>
  );
}
