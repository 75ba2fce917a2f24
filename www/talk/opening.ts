/** Where a deck comes from: a file, an address, a share link, or the last visit. Errors are worded for the user. */

import * as v from "valibot";
import { decodeLink } from "../store/link.ts";
import { read, write } from "../store/storage.ts";
import { readText } from "../store/text-file.ts";
import { snippetDeck } from "./fence.ts";
import type { Talk } from "./talk.ts";

const FILE_LIMIT = { megabytes: 2, of: "a deck" };
const DECK_KEY = "coroscope.deck";

export const DeckFormat = v.object({ version: v.literal(1), name: v.string(), markdown: v.string() });

/** From 0. The fragment counts from 1. */
export const slideInAddress = () => Math.max(0, Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);

/** It is kept, so that reloading the page does not close it. */
function openOwn(talk: Talk, name: string, markdown: string): void {
  talk.open(name, markdown, name === talk.deck.peek()?.name ? talk.index.peek() : 0);
  history.replaceState(null, "", `${location.pathname}#${talk.index.peek() + 1}`);
  write(DECK_KEY, { name, markdown });
}

export async function openFile(talk: Talk, file: File): Promise<void> {
  const text = await readText(file.name, file, FILE_LIMIT);
  const isSnippet = /\.kts?$/.test(file.name);
  openOwn(
    talk,
    file.name,
    isSnippet ? snippetDeck(text.trimEnd(), { mode: "simulated", seed: 0, debug: false }) : text,
  );
}

export async function pickDeck(talk: Talk): Promise<void> {
  const picker = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ".md,.markdown,.txt,.kt,.kts",
  });
  await new Promise((chosen) => {
    picker.onchange = chosen;
    picker.click();
  });
  const [file] = picker.files ?? [];
  if (file) await openFile(talk, file);
}

export async function openAddress(talk: Talk): Promise<void> {
  if (/^#v\d+=/.test(location.hash)) {
    const { source, settings } = await decodeLink(location.hash);
    return talk.open("snippet", snippetDeck(source, settings));
  }
  const path = new URLSearchParams(location.search).get("deck");
  if (!path) {
    const last = read(DECK_KEY, DeckFormat);
    return last && talk.open(last.name, last.markdown, slideInAddress());
  }
  const url = new URL(path, location.href);
  if (url.origin !== location.origin) throw new Error(`A deck must be on this site, and ${url.href} is not.`);
  const response = await fetch(url, { mode: "same-origin" }).catch(() => undefined);
  // Some hosts answer a wrong path with their home page.
  if (!response?.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(`The deck ${path} could not be loaded.`);
  }
  const name = path.replace(/^.*\//, "");
  talk.open(name, await readText(name, await response.blob(), FILE_LIMIT), slideInAddress());
}
