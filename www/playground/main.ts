/** The playground's first script. It is small, so that the engine starts while the rest is still on its way. */

import "../styles/fonts.ts";
import "../styles/index.css";
import "../styles/outcomes.css";
import "./playground.css";
import "./scheduler.css";
import { loadPlainModule, type Mode, prepare, whyNotLive } from "../engine/index.ts";
import { becomeIsolated } from "../hosting/client.ts";
import { decodeLink } from "../store/link.ts";
import { loadSettings } from "./drafts.ts";

/** The longest that the page waits for the engine, which then works while the page is built. */
const HEAD_START_MS = 150;

const page = () => import("./page.tsx");

async function firstMode(): Promise<Mode> {
  if (whyNotLive()) return "simulated";
  const shared = location.hash.startsWith("#v") ? await decodeLink(location.hash).catch(() => {}) : undefined;
  return (shared?.settings ?? loadSettings()).mode;
}

await becomeIsolated(async () => {
  (await page()).playground.obstacle.value = "Reload the page for real threads.";
});
// Playback needs it in either mode. If it fails, the run tries again and says why.
loadPlainModule().catch(() => {});
await Promise.race([firstMode().then(prepare), new Promise((late) => setTimeout(late, HEAD_START_MS))]);
void page();
