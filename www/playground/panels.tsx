/** The panels that "Look closer" opens. */

import { signal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../views/icon.tsx";
import type { PanelProps } from "../views/panel.tsx";
import { type Dock, type Entry, PANELS } from "../views/panel-list.ts";
import type { Playground } from "./playground.ts";

/** Opening one more closes the one that has been open longest. */
const MOST_IN_DOCK = 2;

type View = FunctionComponent<PanelProps & { playground: Playground }>;

const ENTRIES: (Omit<Entry, "load"> & { load(): Promise<View> })[] = [
  ...PANELS,
  { title: "Outcomes", dock: "side", load: async () => (await import("./outcomes-panel.tsx")).OutcomesPanel },
];

export class OpenPanels {
  /** In order of opening. */
  readonly #open = signal<{ entry: Omit<Entry, "load">; View: View }[]>([]);
  readonly #notice: Playground["notice"];

  constructor({ notice }: Playground) {
    this.#notice = notice;
  }

  has(title: string): boolean {
    return this.#open.value.some(({ entry }) => entry.title === title);
  }

  /** In the order of their buttons. */
  in(dock: Dock) {
    return ENTRIES.flatMap((entry) => this.#open.value.filter((open) => open.entry === entry && entry.dock === dock));
  }

  async open(title: string): Promise<void> {
    const entry = ENTRIES.find((entry) => entry.title === title);
    const View = await entry?.load().catch(() => {
      this.#notice.value = `The ${title} panel could not be loaded. Check the connection, and reload the page.`;
    });
    if (!entry || !View || this.has(title)) return;
    const displaced = this.#open.value.filter((open) => open.entry.dock === entry.dock).at(-MOST_IN_DOCK);
    this.#open.value = [...this.#open.value.filter((open) => open !== displaced), { entry, View }];
  }

  close(title: string): void {
    this.#open.value = this.#open.value.filter(({ entry }) => entry.title !== title);
  }
}

/** A click on a token, on the stage or in the editor, inspects its coroutine. */
export function useTokenSelection(panels: OpenPanels, { playhead }: Playground): void {
  useLayoutEffect(() => {
    const select = ({ target }: Event) => {
      const id = Number((target as Element).closest("[data-coroutine]")?.getAttribute("data-coroutine"));
      if (!id) return;
      playhead.selected.value = id;
      if (!panels.has("State machine")) panels.open("Inspector");
    };
    document.addEventListener("click", select);
    return () => document.removeEventListener("click", select);
  }, [panels, playhead]);
}

/** Stepping through the library's calls opens the panel that lists them. */
export function useCallsPanel(panels: OpenPanels, { playhead }: Playground): void {
  useLayoutEffect(
    () => playhead.throughCalls.subscribe((on) => on && panels.open("Under the hood")),
    [panels, playhead],
  );
}

const buttonId = (title: string) => `open-${title.replaceAll(" ", "-")}`;

interface ButtonsProps {
  panels: OpenPanels;
  findings: number;
  /** More buttons. */
  children: ComponentChildren;
}

export function PanelButtons({ panels, findings, children }: ButtonsProps) {
  const toggle = async (title: string, byKeyboard: boolean) => {
    if (panels.has(title)) return panels.close(title);
    await panels.open(title);
    // The panels come before these buttons, so Tab would lead away from them.
    const focus = () => document.querySelector<HTMLElement>(`.dock > [aria-label="${title}"] > [tabindex]`)?.focus();
    if (byKeyboard) queueMicrotask(focus);
  };
  return (
    <div class="panels">
      <span class="invitation">Look closer</span>
      {ENTRIES.map(({ title }) => (
        <button
          key={title}
          id={buttonId(title)}
          type="button"
          class="plain"
          aria-pressed={panels.has(title)}
          onClick={({ detail }) => toggle(title, detail === 0)}
        >
          {title}
          {title === "Findings" && findings > 0 && <span class="tally">{findings}</span>}
        </button>
      ))}
      {children}
    </div>
  );
}

export function PanelDock({ panels, dock, playground }: { panels: OpenPanels; dock: Dock; playground: Playground }) {
  const open = panels.in(dock);
  if (open.length === 0) return null;
  const close = (title: string) => {
    panels.close(title);
    document.getElementById(buttonId(title))?.focus({ preventScroll: true });
  };
  const closeOnEscape = ({ key, target }: KeyboardEvent) => {
    if (key === "Escape") close((target as Element).closest(".dock > *")?.ariaLabel ?? "");
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key bubbles from a panel's controls
    <div class={`dock ${dock}`} onKeyDown={closeOnEscape}>
      {open.map(({ entry: { title }, View }) => (
        <View key={title} playhead={playground.playhead} playground={playground}>
          <button type="button" class="plain" aria-label={`Close ${title}`} onClick={() => close(title)}>
            <Icon name="cross" />
          </button>
        </View>
      ))}
    </div>
  );
}
