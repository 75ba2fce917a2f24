/**
 * Isolates the playground where its host does not, and keeps Coroscope's pages for use offline. Its scope may hold
 * someone else's pages too, so it changes and caches nothing that it does not know for its own.
 */

import type { WorkboxPlugin } from "workbox-core";
import { registerRoute } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";
import { isolationHeaders } from "./isolation.ts";
import { PAGES, PLAYGROUND, releaseOf, TALK } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;

/** How long a bad network may hold up what is in the cache. */
const networkTimeoutSeconds = 3;

const home = self.registration.scope;
const inHome = (path: string) => new URL(path, home).href;
const cacheName = `coroscope ${home}`;
const decksName = `coroscope decks ${home}`;

/** Some hosts leave `.html` out of addresses. */
function pageAt(address: string): string | undefined {
  const bare = (url: string) => url.replace(/[?#].*/, "").replace(/(?<=\/)index(\.html)?$|\.html$/, "");
  return PAGES.find((page) => bare(inHome(page)) === bare(address));
}

function copied(response: Response, headers: Record<string, string> = {}): Response {
  const copy = new Response(response.body, response);
  for (const [name, value] of Object.entries(headers)) copy.headers.set(name, value);
  return copy;
}

/** Only `keep` writes to the cache, so a page in it always has all its files. */
const readOnly: WorkboxPlugin = { cacheWillUpdate: async () => null };

const page = (name: string): WorkboxPlugin => ({
  cacheKeyWillBeUsed: async () => inHome(name),
  async fetchDidSucceed({ response }) {
    return (response.status >= 500 && (await caches.match(inHome(name), { cacheName }))) || response;
  },
  async handlerWillRespond({ response }) {
    if (name !== PLAYGROUND || !response.ok) return response;
    if (releaseOf(await response.clone().text())) return copied(response, isolationHeaders);
    // The address has passed to another site, as a port on localhost often does.
    await Promise.all([self.registration.unregister(), caches.delete(cacheName), caches.delete(decksName)]);
    return response;
  },
});

const asset: WorkboxPlugin = {
  // An isolated page may start only workers that are isolated too.
  handlerWillRespond: async ({ request, response }) =>
    response.ok && /\.worker-[\w-]+\.js$/.test(request.url) ? copied(response, isolationHeaders) : response,
};

const matchOptions = { ignoreVary: true };

for (const name of PAGES) {
  registerRoute(
    ({ request }) => request.mode === "navigate" && pageAt(request.url) === name,
    new NetworkFirst({ cacheName, networkTimeoutSeconds, matchOptions, plugins: [readOnly, page(name)] }),
  );
}
registerRoute(
  ({ request }) => request.url === deckOf(request.referrer),
  new NetworkFirst({ cacheName: decksName, networkTimeoutSeconds, matchOptions }),
);
registerRoute(
  ({ request }) => request.mode !== "navigate" && request.url.startsWith(inHome("assets/")),
  new CacheFirst({ cacheName, matchOptions: { ...matchOptions, ignoreSearch: true }, plugins: [readOnly, asset] }),
);

/** The address of the deck that a talk's address names. */
function deckOf(address: string): string | undefined {
  const path = pageAt(address) === TALK && new URL(address).searchParams.get("deck");
  const deck = path ? new URL(path, address) : undefined;
  return deck?.origin === origin ? deck.href : undefined;
}

async function download(cache: Cache, url: string): Promise<void> {
  if (await cache.match(url, matchOptions)) return;
  const response = await fetch(url);
  // Some hosts answer for a missing file with their front page.
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`No ${url}`);
  await cache.put(url, response);
}

async function fetchPage(name: string) {
  const response = await fetch(inHome(name), { cache: "no-cache" });
  const release = releaseOf(await response.clone().text());
  // A navigation refuses a response that remembers a redirect, and a copy does not.
  return release ? [{ url: inHome(name), response: copied(response), release }] : [];
}

/** Caches the host's present release, and tells the tab which that is. */
async function keep(tab: Client, releaseOfTab: string): Promise<void> {
  await self.clients.claim();
  const pages = (await Promise.all(PAGES.map(fetchPage))).flat();
  const release = pages[0]?.release;
  if (!release || pages.some((page) => page.release !== release)) return;
  const files = release.split(" ").map(inHome);
  const cache = await caches.open(cacheName);
  await Promise.all(files.map((url) => download(cache, url)));
  await Promise.all(pages.map(({ url, response }) => cache.put(url, response)));
  // A first visit fetched its deck before this worker could see that.
  const deck = deckOf(tab.url);
  if (deck) await download(await caches.open(decksName), deck);

  // A tab on an older release loads its panels and engines late, and the host has those no more.
  if (release === releaseOfTab && (await self.clients.matchAll()).length === 1) {
    const used = [...files, ...pages.map(({ url }) => url)];
    const unused = (await cache.keys()).filter(({ url }) => !used.includes(url));
    await Promise.all(unused.map((request) => cache.delete(request)));
  }
  tab.postMessage(release);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("message", (event) => {
  const kept = navigator.locks.request(cacheName, () => keep(event.source as Client, event.data));
  // Offline, or in the middle of a deployment, the cache stays as it is until a tab asks again.
  event.waitUntil(kept.catch(() => {}));
});
