/** `./build.sh picture`: films the first visit's example, for the README. */

import { join } from "node:path";
import sharp from "sharp";
import { startBrowser } from "./browser.ts";
import { PlaygroundPage } from "./playground.ts";

const FRAME_MS = 70;
const MOVING_FRAMES = 12;
const REST_MS = 1100;

const { browser, isolated, close } = await startBrowser();
const app = await PlaygroundPage.open({ after() {} }, browser, "about:blank", {
  viewport: { width: 1280, height: 860 },
});
const { page } = app;
await page.clock.install();
await page.goto(isolated.origin);
await page.getByRole("radio", { name: "Simulated" }).check();
await app.ended("finished");
await app.seek(0);
// The page's clock now moves only when told to, so the film does not depend on the speed of this machine.
await page.clock.pauseAt(Date.now() + 60_000);

const [frames, delay]: [Buffer[], number[]] = [[], []];
for (let steps = await app.steps(); steps > 0; steps--) {
  await app.button("Step forward").dispatchEvent("click");
  for (let frame = 1; frame <= MOVING_FRAMES; frame++) {
    await page.clock.runFor(FRAME_MS);
    frames.push(await page.screenshot({ animations: "disabled" }));
    delay.push(frame < MOVING_FRAMES ? FRAME_MS : REST_MS);
  }
}
await close();

await sharp(frames, { join: { animated: true }, limitInputPixels: false })
  .webp({ delay, lossless: true })
  .toFile(join(import.meta.dirname, "../../docs/playground.webp"));
