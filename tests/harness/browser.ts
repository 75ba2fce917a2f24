/** Serves dist/ on loopback and opens it in Chromium. */

import { chromium, type Page } from "playwright-core";
import { type Plugin, type PreviewOptions, preview } from "vite";
import type { RunOptions, RunResult } from "../../www/coroscope.ts";
import { isolationHeaders } from "../../www/hosting/isolation.ts";
import { chromiumPath } from "./chromium.ts";
import type { Module } from "./module.ts";
import { inRepository } from "./repository.ts";

declare global {
  /** In a page from `openModule`. */
  var coroscope: Module;
}

export interface Site {
  /** With no slash at its end. */
  origin: string;
  close(): Promise<void>;
}

export async function serveFolder(outDir: string, options: PreviewOptions, plugins: Plugin[] = []): Promise<Site> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    logLevel: "error",
    plugins,
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, ...options },
  });
  return { origin: new URL(server.resolvedUrls?.local[0] as string).origin, close: () => server.close() };
}

/** `/blank` is an empty page. Any origin may load the files, as from a CDN. */
export async function serve({ isolated }: { isolated: boolean }): Promise<Site> {
  const headers = isolated ? isolationHeaders : {};
  const blank: Plugin = {
    name: "blank page",
    configurePreviewServer(server) {
      server.middlewares.use("/blank", (_, response) => {
        response
          .writeHead(200, { ...headers, "Content-Type": "text/html" })
          .end('<!doctype html><link rel="icon" href="data:,">');
      });
    },
  };
  return serveFolder(inRepository("dist"), { headers, cors: true }, [blank]);
}

export function launchBrowser() {
  return chromium.launch({ executablePath: chromiumPath, args: ["--disable-quic"] });
}

/** Loads dist/coroscope.js into an empty page, as the global `coroscope`. */
export async function openModule(page: Page, site: Site, moduleSite = site): Promise<Page> {
  await page.goto(`${site.origin}/blank`);
  await page.evaluate(
    `import("${moduleSite.origin}/coroscope.js").then((module) => void (globalThis.coroscope = module))`,
  );
  return page;
}

/** The module's `run` in a page from `openModule`, for options that are plain data. */
export function runIn(page: Page) {
  return (source: string, options: RunOptions = {}): Promise<RunResult> =>
    page.evaluate(([source, options]) => coroscope.run(source, options), [source, options] as const);
}

/** A browser, and dist/ served both with and without the isolation headers. */
export async function startBrowser() {
  const [browser, isolated, plain] = await Promise.all([
    launchBrowser(),
    serve({ isolated: true }),
    serve({ isolated: false }),
  ]);
  return { browser, isolated, plain, close: () => Promise.all([browser.close(), isolated.close(), plain.close()]) };
}
