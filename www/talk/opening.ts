/** Where a deck comes from: a file, an address, a share link, or the last visit. Errors are worded for the user. */

import * as v from "valibot";
import { decodeFile } from "../store/decode.ts";
import { decodeLink } from "../store/link.ts";
import { read, write } from "../store/storage.ts";
import { snippetDeck } from "./fence.ts";
import type { Talk } from "./talk.ts";

const MOST_DECK_BYTES = 2 * 1024 * 1024;
const DECK_KEY = "coroscope.deck";

export const DeckFormat = v.object({ version: v.literal(1), name: v.string(), markdown: v.string() });

/** From 0. The fragment counts from 1. */
export const slideInAddress = () => Math.max(0, Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);

async function textOf(name: string, file: Blob): Promise<string> {
  if (file.size > MOST_DECK_BYTES) throw new Error(`${name} is larger than the 2 MB that a deck may have.`);
  const text = decodeFile(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined)
    throw new Error(`${name} is not UTF-8 or UTF-16 text. A deck is Markdown, saved as one of those.`);
  return text;
}

/** It is kept, so that reloading the page does not close it. */
function openOwn(talk: Talk, name: string, markdown: string): void {
  talk.open(name, markdown, name === talk.deck.peek()?.name ? talk.index.peek() : 0);
  history.replaceState(null, "", `${location.pathname}#${talk.index.peek() + 1}`);
  write(DECK_KEY, { name, markdown });
}

export async function openFile(talk: Talk, file: File): Promise<void> {
  const text = await textOf(file.name, file);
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
  talk.open(name, await textOf(name, await response.blob()), slideInAddress());
}
