import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const onPath = (name: string) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

/** $CHROMIUM, or the system's, or the one that Playwright downloads; undefined if there is none. */
export const chromiumPath: string | undefined =
  process.env.CHROMIUM ||
  [...["chromium", "chromium-browser", "google-chrome"].flatMap(onPath), chromium.executablePath()].find(existsSync);
