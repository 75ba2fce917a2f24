/** Coroscope's own pages' side of the service worker. Nothing that runs on other people's pages may import this. */

import { RELEASE_META, SERVICE_WORKER } from "./release.ts";

/** How long a first visit stays blank for the sake of real threads. */
const PATIENCE_MS = 3000;

const release = document.querySelector<HTMLMetaElement>(`meta[name=${RELEASE_META}]`)?.content;
const script = new URL(SERVICE_WORKER, location.href).href;

async function register(): Promise<ServiceWorkerRegistration | undefined> {
  // The development server has no release, and a frame's isolation is up to the page around it.
  if (!release || top !== self) return undefined;
  const present = await navigator.serviceWorker.getRegistration();
  // A scope has one worker, so registering would remove the site's own.
  const holder = present?.scope === new URL(".", script).href ? (present.active ?? present.installing) : undefined;
  if (holder && holder.scriptURL !== script) return undefined;

  const registration = await navigator.serviceWorker.register(script);
  const first = registration.installing ?? registration.waiting;
  while (!registration.active && first && first.state !== "redundant") {
    await new Promise((changed) => first.addEventListener("statechange", changed, { once: true }));
  }
  return registration.active ? registration : undefined;
}

let registering: ReturnType<typeof register> | undefined;

/** Undefined where there can be none, as on plain HTTP or with storage forbidden. */
function registered() {
  registering ??= register().catch(() => undefined);
  return registering;
}

/**
 * Reloads once, and then never settles, if that would give the page real threads. Call it before showing anything.
 * A worker that comes too late for that is only reported: by then the user may be at work.
 */
export async function becomeIsolated(onLate: () => void): Promise<void> {
  if (crossOriginIsolated) return;
  if (history.state?.reloadedForIsolation || navigator.serviceWorker?.controller?.scriptURL === script) return;
  if (!(await Promise.race([registered(), new Promise((late) => setTimeout(late, PATIENCE_MS))]))) {
    void registered().then((registration) => registration && onLate());
    return;
  }
  history.replaceState({ ...history.state, reloadedForIsolation: true }, "");
  location.reload();
  await new Promise(() => {});
}

/** Has the newest release cached, now and whenever the user returns to the tab or to the network. */
export async function keepOffline(onNewRelease?: () => void): Promise<void> {
  const registration = await registered();
  if (!registration) return;
  let newest = release;
  navigator.serviceWorker.onmessage = ({ data: kept }) => {
    if (kept !== newest && kept !== release) onNewRelease?.();
    newest = kept;
  };
  const ask = () => document.hidden || registration.active?.postMessage(release);
  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  registration.active?.postMessage(release);
}
