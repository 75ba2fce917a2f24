/** Cuts the fonts down to what nearly every page shows. The whole fonts are still fetched for any other character. */

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Plugin } from "vite";

const NAME = "virtual:common-fonts.css";
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const COMMON = `${ASCII}\u00a0·×µ–—‘’“”…↑↓−`;

/** Each is a part of one of Fontsource's files. Code is set with no ligatures. */
const CUTS = [
  { family: "Inter Common", font: "inter", part: "latin", text: COMMON, features: ["kern", "calt", "tnum"] },
  { family: "Inter Common", font: "inter", part: "extra", text: "←→↗↩⌘", features: [] },
  { family: "JetBrains Mono Common", font: "jetbrains-mono", part: "latin", text: COMMON, features: [] },
];

const require = createRequire(import.meta.url);
const subsetFont: (font: Buffer, text: string, options: object) => Promise<Buffer> = require("subset-font");

async function face({ family, font, part, text, features }: (typeof CUTS)[number], folder: string): Promise<string> {
  const whole = await readFile(require.resolve(`@fontsource-variable/${font}/files/${font}-${part}-wght-normal.woff2`));
  const options = { targetFormat: "woff2", keepFeatures: features, variationAxes: { wght: { min: 400, max: 700 } } };
  const file = `${font}-${part}-common.woff2`;
  await writeFile(join(folder, file), await subsetFont(whole, text, options));
  const range = [...text].map((character) => `U+${character.charCodeAt(0).toString(16)}`).join(",");
  return `@font-face {
    font-family: "${family}"; font-weight: 400 700; font-display: swap; src: url(./${file}); unicode-range: ${range};
  }`;
}

export const commonFonts: Plugin = {
  name: NAME,
  resolveId: {
    filter: { id: new RegExp(`^${NAME}$`) },
    handler() {
      return join(this.environment.config.cacheDir, "fonts", "common.css");
    },
  },
  async buildStart() {
    const folder = join(this.environment.config.cacheDir, "fonts");
    await mkdir(folder, { recursive: true });
    const faces = await Promise.all(CUTS.map((cut) => face(cut, folder)));
    await writeFile(join(folder, "common.css"), faces.join("\n"));
  },
};
