import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface MenuProps {
  class: string;
  /** What the button shows. */
  face: ComponentChildren;
  label?: string;
  onOpen?(): void;
  children: ComponentChildren;
}

/** ↑ and ↓ go round a menu's controls, unless they belong to a field. */
function moveFocus(event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const controls = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".item, .option input")];
  const target = event.target as HTMLInputElement;
  if (!by || target.type === "number") return;
  event.preventDefault();
  controls.at((controls.indexOf(target) + by) % controls.length)?.focus();
}

function focusFirst({ currentTarget, newState }: ToggleEvent): void {
  const find = (selector: string) => (currentTarget as Element).querySelector<HTMLElement>(selector);
  if (newState === "open") (find("[aria-current=true]") ?? find(".item, input:not([type=number], [hidden])"))?.focus();
}

/** A button with a popover. */
export function Menu({ class: className, face, label, onOpen, children }: MenuProps) {
  const id = useId();
  return (
    <>
      <button
        id={`${id}-button`}
        type="button"
        class={`${className}-button`}
        aria-label={label}
        popovertarget={id}
        onClick={onOpen}
      >
        {face}
      </button>
      <div
        id={id}
        class={`menu ${className}`}
        popover="auto"
        role="dialog"
        aria-labelledby={`${id}-button`}
        onKeyDown={moveFocus}
        onToggle={focusFirst}
      >
        {children}
      </div>
    </>
  );
}

interface SwitchProps {
  title: string;
  on: boolean;
  onChange(on: boolean): void;
  /** What it does. */
  children: ComponentChildren;
}

export function Switch({ title, on, onChange, children }: SwitchProps) {
  return (
    <label class="option">
      <span>
        {title} <small>{children}</small>
      </span>
      <input type="checkbox" checked={on} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    </label>
  );
}

/** A button that closes its menu. */
export function Item({
  onChoose,
  current,
  children,
}: {
  onChoose(): void;
  current?: boolean;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class="item"
      aria-current={current}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onChoose();
      }}
    >
      {children}
    </button>
  );
}
