/** Bundles main.ts a second time, as one classic script: a page on file:// can import no chunks. */

import { basename, resolve } from "node:path";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";
import { providing } from "../building/virtual.ts";

const NAME = "virtual:saved-parts";

const config: InlineConfig = {
  configFile: false,
  root: resolve(import.meta.dirname, ".."),
  logLevel: "warn",
  // A saved file saves itself again from the parts that it has unpacked.
  plugins: [providing(NAME, () => "export default coroscopeParts")],
  experimental: { renderBuiltUrl: (file) => ({ runtime: `coroscopeParts[${JSON.stringify(basename(file))}]` }) },
  worker: { format: "iife", rolldownOptions: { output: { entryFileNames: "saved-[name].js" } } },
  build: {
    write: false,
    target: "es2022",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: Infinity,
    modulePreload: false,
    rolldownOptions: {
      input: resolve(import.meta.dirname, "main.ts"),
      // No page on file:// is isolated, so it never asks for real threads.
      external: ["./live.ts"],
      // Only Vite's preloading reads `import.meta`, and there are no chunks to preload.
      checks: { emptyImportMeta: false },
      output: {
        format: "iife",
        entryFileNames: "saved.js",
        assetFileNames: "[name][extname]",
        globals: () => "undefined",
      },
    },
  },
};

export function savedParts(): Plugin {
  return providing(NAME, async function () {
    if (this.meta.watchMode) return 'throw new Error("Save as HTML needs a built site."); export default {}';
    const { output } = (await build(config)) as Rolldown.RolldownOutput;
    // A part that the site has anyway, as the wasm, is written once.
    const entries = output.map((part) => {
      const [name, source] = [basename(part.fileName), part.type === "chunk" ? part.code : part.source];
      const originalFileName = part.type === "asset" ? part.originalFileNames[0] : undefined;
      return `"${name}": import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name, originalFileName, source })}`;
    });
    return `export default { ${entries.join(", ")} }`;
  });
}
