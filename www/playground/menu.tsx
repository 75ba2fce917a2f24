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

/** A button with a popover. */
export function Menu({ class: className, face, label, onOpen, children }: MenuProps) {
  const id = useId();
  return (
    <>
      <button type="button" class={`${className}-button`} aria-label={label} popovertarget={id} onClick={onOpen}>
        {face}
      </button>
      <div id={id} class={`menu ${className}`} popover="auto">
        {children}
      </div>
    </>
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
