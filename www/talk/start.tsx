/** Starts talk mode in this page, be that talk.html or a saved file. */

import { effect } from "@preact/signals";
import { render } from "preact";
import { adopt } from "../widget/dom.ts";
import { defineElement } from "../widget/element.ts";
import { handleKey } from "./commands.ts";
import { openFile, slideInAddress } from "./opening.ts";
import { Screen } from "./screen.tsx";
import css from "./talk.css?inline";
import { Talk } from "./talk.ts";

export async function startTalk(openDeck: (talk: Talk) => unknown, playground?: string): Promise<void> {
  const talk = new Talk();
  const report = (error: Error) => talk.complain(error.message);
  adopt(document, css);
  defineElement(playground);
  await Promise.resolve(talk).then(openDeck).catch(report);
  render(<Screen talk={talk} />, document.body);
  // The engine loads while the title slide is up. If that fails, the first snippet tries again and says why.
  import("../widget/mount.tsx").then(({ loaded }) => loaded()).catch(() => {});

  effect(() => {
    const deck = talk.deck.value;
    if (deck) document.title = deck.slides[0]?.title || deck.name;
    // A share link's fragment is its snippet.
    if (deck && deck.slides.length > 1) history.replaceState(null, "", `#${talk.index.value + 1}`);
  });
  addEventListener("hashchange", () =>
    /^#\d*$/.test(location.hash) ? talk.show(slideInAddress()) : location.reload(),
  );
  addEventListener("keydown", (event) => document.querySelector("dialog[open]") || handleKey(talk, event));
  addEventListener("beforeunload", (event) => talk.changes.unsaved.size > 0 && event.preventDefault());
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const openDropped = (event: DragEvent) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    openFile(talk, file).catch(report);
  };
  addEventListener("drop", openDropped, { capture: true });
}
