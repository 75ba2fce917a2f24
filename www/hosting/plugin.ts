import { fileURLToPath } from "node:url";
import { build, type Plugin, type Rolldown } from "vite";
import { PAGES, RELEASE_META, SERVICE_WORKER } from "./release.ts";

/** A classic script: not every browser takes a module as a service worker. */
async function serviceWorker(): Promise<string> {
  const input = fileURLToPath(new URL("service.worker.ts", import.meta.url));
  const built = await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, target: "es2022", rolldownOptions: { input, output: { format: "iife" } } },
  });
  return (built as Rolldown.RolldownOutput).output[0].code;
}

/** Lists the release's files in its pages, and puts the service worker beside them. */
export const offline: Plugin = {
  name: "coroscope:offline",
  generateBundle: {
    // Other plug-ins add files and remove them.
    order: "post",
    async handler(_, bundle) {
      const files = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const meta = `<meta name="${RELEASE_META}" content="${files.sort().join(" ")}">`;
      for (const page of PAGES.map((name) => bundle[name] as Rolldown.OutputAsset)) {
        page.source = String(page.source).replace("</head>", `  ${meta}\n  </head>`);
      }
      this.emitFile({ type: "asset", fileName: SERVICE_WORKER, source: await serviceWorker() });
    },
  },
};
