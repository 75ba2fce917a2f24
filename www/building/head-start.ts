import type { HtmlTagDescriptor, Plugin, Rolldown } from "vite";
import { PLAYGROUND } from "../hosting/release.ts";

const link = (file: string, attrs: object): HtmlTagDescriptor => ({
  tag: "link",
  attrs: { ...attrs, href: `./${file}`, crossorigin: true },
  injectTo: "head",
});

/** Names in the playground's HTML all that its first frame needs, so that the browser fetches it side by side. */
export const headStart: Plugin = {
  name: "coroscope:head-start",
  transformIndexHtml(_, { path, bundle = {}, chunk }) {
    if (path !== `/${PLAYGROUND}` || !chunk) return;
    const chunkOf = (file: string) => bundle[file] as Rolldown.OutputChunk;
    const named = (name: RegExp) => Object.keys(bundle).filter((file) => name.test(file));
    const scripts = new Set([...chunk.imports, ...chunk.dynamicImports]);
    for (const script of scripts) for (const file of chunkOf(script).imports) scripts.add(file);
    scripts.delete(chunk.fileName);
    return [
      ...[...scripts].map((file) => link(file, { rel: "modulepreload" })),
      ...named(/-latin-common-.*\.woff2$/).map((file) => link(file, { rel: "preload", as: "font" })),
      // On a slow network, the page shows first.
      ...named(/\/plain-.*\.wasm$/).map((file) => link(file, { rel: "preload", as: "fetch", fetchpriority: "low" })),
    ];
  },
};
