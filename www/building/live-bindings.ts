/**
 * Generated bindings keep their instance in variables of their module, which a page never lets go of. Wrapped in a
 * function, they serve one instance for each call, and its memory can be collected.
 */

import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { providing } from "./virtual.ts";

const inEngine = (path: string) => fileURLToPath(new URL(`../engine/${path}`, import.meta.url));

/** wasm-bindgen-rayon's own starter can neither report a trap in a worker nor end its workers. */
export const ownStarter = { find: /^.*\/workerHelpers\.js$/, replacement: inEngine("pool.ts") };

export const liveBindings = providing("virtual:live-bindings", async function () {
  const input = inEngine("generated/live/coroscope.js");
  this.addWatchFile(input);
  const built = await build({
    configFile: false,
    logLevel: "warn",
    resolve: { alias: [ownStarter] },
    build: {
      write: false,
      minify: false,
      target: "es2022",
      rolldownOptions: {
        input,
        preserveEntrySignatures: "strict",
        output: { format: "iife", name: "bindings", exports: "named" },
      },
    },
  });
  return `export default () => { ${(built as Rolldown.RolldownOutput).output[0].code}; return bindings; }`;
});
