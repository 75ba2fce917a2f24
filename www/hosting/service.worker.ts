/**
 * Isolates the playground where its host does not, and keeps it for use offline. It answers for the playground's page
 * and from its own cache only: its scope may hold pages of someone else's, which isolation could break.
 */

import type { RouteMatchCallbackOptions, WorkboxPlugin } from "workbox-core";
import { registerRoute } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";
import { isolationHeaders } from "./isolation.ts";
import { releaseOf } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;

/** How long a bad network may hold up a page that is in the cache. */
const PATIENCE_SECONDS = 3;

const home = self.registration.scope;
const inHome = (path: string) => new URL(path, home).href;
const cacheName = `coroscope ${home}`;

/** Only `keep` writes to the cache, so a page in it always has all its files. */
const readOnly: WorkboxPlugin = { cacheWillUpdate: async () => null };

function isolated(response: Response): Response {
  const copy = new Response(response.body, response);
  for (const [name, value] of Object.entries(isolationHeaders)) copy.headers.set(name, value);
  return copy;
}

const isPage = ({ request, url }: RouteMatchCallbackOptions) =>
  request.mode === "navigate" && [home, inHome("index.html")].includes(url.origin + url.pathname);

const page: WorkboxPlugin = {
  cacheKeyWillBeUsed: async () => home,
  async fetchDidSucceed({ response }) {
    return (response.status >= 500 && (await caches.match(home, { cacheName }))) || response;
  },
  async handlerWillRespond({ response }) {
    if (!response.ok) return response;
    if (releaseOf(await response.clone().text())) return isolated(response);
    // The address has passed to another site, as a port on localhost often does.
    await Promise.all([self.registration.unregister(), caches.delete(cacheName)]);
    return response;
  },
};

const asset: WorkboxPlugin = {
  // An isolated page may start only workers that are isolated too.
  handlerWillRespond: async ({ request, response }) =>
    response.ok && /\.worker-[\w-]+\.js$/.test(request.url) ? isolated(response) : response,
};

registerRoute(
  isPage,
  new NetworkFirst({ cacheName, networkTimeoutSeconds: PATIENCE_SECONDS, plugins: [readOnly, page] }),
);
registerRoute(
  ({ request, url }) => request.mode !== "navigate" && url.href.startsWith(inHome("assets/")),
  new CacheFirst({ cacheName, matchOptions: { ignoreSearch: true, ignoreVary: true }, plugins: [readOnly, asset] }),
);

async function download(cache: Cache, url: string): Promise<void> {
  if (await cache.match(url, { ignoreVary: true })) return;
  const response = await fetch(url);
  // Some hosts answer for a missing file with their front page.
  const isFrontPage = !url.endsWith(".html") && response.headers.get("Content-Type")?.startsWith("text/html");
  if (!response.ok || isFrontPage) throw new Error(`${url} is missing`);
  await cache.put(url, response);
}

/** Caches the host's present release, and tells the tab which that is. */
async function keep(tab: Client, releaseOfTab: string): Promise<void> {
  await self.clients.claim();
  const response = await fetch(tab.url, { cache: "no-cache" });
  const release = releaseOf(await response.clone().text());
  if (!release) return;
  const files = release.split(" ").map(inHome);
  const cache = await caches.open(cacheName);
  await Promise.all(files.map((url) => download(cache, url)));
  // A navigation refuses a response that remembers a redirect, and the copy does not.
  await cache.put(home, isolated(response));

  // A tab on an older release loads its panels and engines late, and the host has those no more.
  if (release === releaseOfTab && (await self.clients.matchAll()).length === 1) {
    const unused = (await cache.keys()).filter(({ url }) => url !== home && !files.includes(url));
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
