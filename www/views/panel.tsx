/** What the panels have in common. */

import type { ComponentChildren, Ref } from "preact";
import type { Playhead } from "../store/playhead.ts";

export interface PanelProps {
  playhead: Playhead;
  /** The host's controls, which go at the end of the header. */
  children?: ComponentChildren;
}

interface FrameProps {
  title: string;
  class: string;
  /** Follows the title. */
  heading?: ComponentChildren;
  controls: ComponentChildren;
  bodyRef?: Ref<HTMLDivElement>;
  children: ComponentChildren;
}

/** A header over a body that scrolls. */
export function Panel({ title, class: className, heading, controls, bodyRef, children }: FrameProps) {
  return (
    <section class={`panel ${className}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div class="heading">{heading}</div>
        {controls}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="panel-body" ref={bodyRef} tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
