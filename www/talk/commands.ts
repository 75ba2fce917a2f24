/** All that a speaker can do, for the keyboard and for the list that `?` opens. */

import { download } from "../store/download.ts";
import { pickDeck } from "./opening.ts";
import type { Talk } from "./talk.ts";

export interface Command {
  title: string;
  /** As they are shown. */
  hint: string;
  /** Values of `KeyboardEvent.key`, letters in lower case. */
  keys: string[];
  run(talk: Talk): unknown;
}

const command = (title: string, hint: string, keys: string, run: Command["run"]): Command => ({
  title,
  hint,
  keys: keys.split("|"),
  run,
});

const stem = (talk: Talk) => talk.deck.peek()?.name.replace(/\.(md|markdown|txt)$/i, "") ?? "talk";

function toggleTheme(): void {
  const { dataset } = document.body;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

// Clickers send Page Down and Page Up or the arrows, F5 to start, and a full stop or B for a blank screen.
export const COMMANDS = {
  next: command("Next", "→", "PageDown|ArrowRight|ArrowDown| ", (talk) => talk.next()),
  previous: command("Previous", "←", "PageUp|ArrowLeft|ArrowUp", (talk) => talk.previous()),
  stepOn: command("One step on", "Shift+→", "Shift+ArrowRight", (talk) => talk.stepBy(1)),
  stepBack: command("One step back", "Shift+←", "Shift+ArrowLeft", (talk) => talk.stepBy(-1)),
  nextSlide: command("Next slide", "]", "]", (talk) => talk.show(talk.index.peek() + 1)),
  previousSlide: command("Previous slide", "[", "[", (talk) => talk.show(talk.index.peek() - 1)),
  first: command("First step", "Home", "Home", (talk) => talk.widget.peek()?.seek(0)),
  last: command("Last step", "End", "End", (talk) => talk.widget.peek()?.seek(Infinity)),
  play: command("Play or pause", "K", "k", ({ widget: { value } }) => (value?.playing ? value.pause() : value?.play())),
  mark: command("Stop here", "M", "m", (talk) => talk.toggleStop()),
  edit: command("Edit the code", "E", "e", (talk) => talk.widget.peek()?.edit()),
  reset: command("Reset", "R", "r", (talk) => talk.widget.peek()?.reset()),
  undo: command("Undo a reset", "U", "u", (talk) => talk.undoReset()),
  predict: command("Predict the output", "P", "p", (talk) => talk.widget.peek()?.toggleAttribute("predict")),
  fullScreen: command("Full screen", "F", "f|F5", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  ),
  blank: command("Blank the screen", "B", "b|.", ({ blank }) => {
    blank.value = !blank.peek();
  }),
  theme: command("Light or dark", "T", "t", toggleTheme),
  open: command("Open a deck", "O", "o", pickDeck),
  download: command("Download the deck", "D", "d", (talk) =>
    download(`${stem(talk)}.md`, "text/markdown", talk.markdown()),
  ),
  save: command("Save as HTML", "S", "s", async (talk) =>
    (await import("../saved/save.ts")).saveAsHtml(stem(talk), talk.markdown()),
  ),
};

export async function perform(talk: Talk, { run }: Command): Promise<void> {
  try {
    await run(talk);
  } catch (error) {
    talk.complain((error as Error).message);
  }
}

/** The widget keeps to itself the keys that are typed in its editor. */
export function handleKey(talk: Talk, event: KeyboardEvent): void {
  // Many layouts type brackets with AltGr or Option.
  const isChord = event.metaKey || (event.altKey ? !"[]".includes(event.key) : event.ctrlKey);
  if (isChord || !talk.deck.peek()) return;
  if (event.key === " " && (event.target as Element).closest("button")) return;
  // In a layout with no Latin letters, a key's place counts.
  const typed = /^\P{ASCII}$/u.test(event.key) ? event.code.replace("Key", "") : event.key;
  const key = typed.length === 1 ? typed.toLowerCase() : typed;
  const bound = (key: string) => Object.values(COMMANDS).find(({ keys }) => keys.includes(key));
  const found = (event.shiftKey && bound(`Shift+${key}`)) || bound(key);
  if (!found) return;
  event.preventDefault();
  void perform(talk, talk.blank.peek() ? COMMANDS.blank : found);
}
