/** Wakes a widget. This is the chunk that its first use loads. */

import { render } from "preact";
import { loadPlainModule } from "../engine/index.ts";
import viewStyles from "../styles/index.css?inline";
import { fontsLoaded } from "../views/text.tsx";
import { handleTransportKey } from "../views/transport.tsx";
import { adopt } from "./dom.ts";
import type { Listing } from "./listing.ts";
import type { Options } from "./options.ts";
import playerStyles from "./player.css?inline";
import { type Host, Player } from "./player.ts";
import { PlayerView } from "./player-view.tsx";

/** Docs sites and slide decks bind plain keys, and cannot see that the focus is in an editor. */
function keepKeys(player: Player, event: KeyboardEvent): void {
  const { slide } = player.options.peek();
  if (slide && event.key.startsWith("Page")) return;
  if (event.type === "keydown" && !slide && player.quiz.peek() === undefined)
    handleTransportKey(player.playhead, event);
  const target = event.target as HTMLElement;
  const isControlKey = target.matches("button, a")
    ? [" ", "Enter"].includes(event.key)
    : event.key.startsWith("Arrow") && target.matches("input");
  if (event.defaultPrevented || target.isContentEditable || target.matches("select") || isControlKey)
    event.stopPropagation();
}

/** The playground's landmarks and headings would crowd the outline of someone else's page. */
function demoteLandmarks(box: HTMLElement): void {
  for (const section of box.querySelectorAll("section:not([role])")) section.role = "group";
  for (const heading of box.querySelectorAll(":is(h2, h3, header):not([role])")) heading.role = "none";
}

function mount(box: HTMLElement, listing: Listing, options: Options, host: Host): Player {
  const root = box.getRootNode() as ShadowRoot;
  adopt(root, viewStyles + playerStyles);
  const player = new Player(box, listing, options, host);
  const listening = new AbortController();
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    box.addEventListener(type, (event) => keepKeys(player, event), { signal: listening.signal });
  }
  box.replaceChildren();
  render(<PlayerView player={player} onShown={() => demoteLandmarks(box)} />, box);
  player.cleanUps.push(() => {
    listening.abort();
    render(null, box);
  });
  // The element can answer for the player only once this has returned.
  queueMicrotask(() => player.report());
  return player;
}

/** The poster stays until the engine is there. */
export async function loaded() {
  await Promise.all([loadPlainModule(), fontsLoaded()]);
  return { mount };
}
