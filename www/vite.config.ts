import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { commonFonts } from "./building/fonts.ts";
import { headStart } from "./building/head-start.ts";
import { liveBindings, ownStarter } from "./building/live-bindings.ts";
import { isolationHeaders } from "./hosting/isolation.ts";
import { offline } from "./hosting/plugin.ts";
import { savedParts } from "./saved/build.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here("."),
  // Relative URLs let dist/ be served from any path or CDN, and be imported by Node.
  base: "./",
  cacheDir: here("../node_modules/.vite"),
  resolve: { alias: [ownStarter] },
  server: { host: "127.0.0.1", headers: isolationHeaders },
  preview: { host: "127.0.0.1", headers: isolationHeaders },
  plugins: [commonFonts, liveBindings, savedParts(), headStart, offline],
  worker: { format: "es" },
  build: {
    outDir: here("../dist"),
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    // The editor is one chunk, and the first screen needs all of it.
    chunkSizeWarningLimit: 700,
    modulePreload: false,
    // A site generator that `dist/` is copied into would take a Markdown file for a page.
    license: { fileName: "third-party-licenses.txt" },
    rolldownOptions: {
      input: { index: here("index.html"), talk: here("talk.html"), coroscope: here("coroscope.ts") },
      // The bundle for "Save as HTML" is built within a plug-in, which is not slow for that.
      checks: { bundlerTimings: false },
      preserveEntrySignatures: "allow-extension",
      output: {
        // Each request costs a first visit more than a few kilobytes do. A group takes along what its modules import.
        codeSplitting: {
          groups: [
            { name: "common", test: /preload-helper|www\/editor\/(line-breaks|coroutine-calls)/ },
            { name: "engine", test: /www\/engine\/index/ },
            // Vite lists no licences for a chunk that has only styles.
            { name: "pages", test: /www\/(hosting\/client|styles\/fonts)/ },
            { name: "storage", test: /www\/(store\/(link|storage)|playground\/drafts)/ },
            {
              name: "workbench",
              test: /www\/(editor\/|talk\/fence|store\/(download|outcomes|text-file)|views\/(stage\/|closer\/selection|(caption|choice|output|panel-list|status|transport)\.))/,
            },
          ],
        },
        // The two wasm builds have one name; their folders tell them apart.
        assetFileNames: ({ originalFileNames: [path] }) =>
          `assets/${path?.match(/generated\/(\w+)/)?.[1] ?? "[name]"}-[hash][extname]`,
        // GitHub Pages leaves out files whose names begin with an underscore.
        chunkFileNames: ({ name }) => `assets/${name.replace(/^_virtual_/, "")}-[hash].js`,
        entryFileNames: ({ name }) => (name === "coroscope" ? "coroscope.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
