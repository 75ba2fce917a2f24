import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { isolationHeaders } from "./hosting/isolation.ts";
import { offline } from "./hosting/plugin.ts";
import { savedParts } from "./saved/build.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here("."),
  // Relative URLs let dist/ be served from any path or CDN, and be imported by Node.
  base: "./",
  cacheDir: here("../node_modules/.vite"),
  // wasm-bindgen-rayon's own starter can neither report a trap in a worker nor end its workers.
  resolve: { alias: [{ find: /^.*\/workerHelpers\.js$/, replacement: here("engine/pool.ts") }] },
  server: { host: "127.0.0.1", headers: isolationHeaders },
  preview: { host: "127.0.0.1", headers: isolationHeaders },
  plugins: [savedParts(), offline],
  worker: { format: "es" },
  build: {
    outDir: here("../dist"),
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    // The editor is one chunk, and the first screen needs all of it.
    chunkSizeWarningLimit: 700,
    modulePreload: false,
    license: { fileName: "third-party-licenses.md" },
    rolldownOptions: {
      input: { index: here("index.html"), talk: here("talk.html"), coroscope: here("coroscope.ts") },
      // The bundle for "Save as HTML" is built within a plug-in, which is not slow for that.
      checks: { bundlerTimings: false },
      preserveEntrySignatures: "allow-extension",
      output: {
        // The two wasm builds have one name; their folders tell them apart.
        assetFileNames: ({ originalFileNames: [path] }) =>
          `assets/${path?.match(/generated\/(\w+)/)?.[1] ?? "[name]"}-[hash][extname]`,
        entryFileNames: ({ name }) => (name === "coroscope" ? "coroscope.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
