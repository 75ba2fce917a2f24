/** "Save as HTML": one file with a deck and all that shows it. build.ts makes the parts. */

import parts from "virtual:saved-parts";
import { download } from "../store/download.ts";

/** The file can reach nothing but its own parts. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; " +
  "worker-src blob:; connect-src blob:; font-src blob:; img-src data:";

/** Gives each part an address, and then runs the first. */
const UNPACK = `(async () => {
  globalThis.coroscopeParts = {};
  for (const { dataset, text } of document.querySelectorAll("script[data-part]")) {
    const binary = atob(text), bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    const content = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": dataset.part.endsWith(".js") ? "text/javascript" : "application/octet-stream" };
    coroscopeParts[dataset.part] = URL.createObjectURL(await new Response(content, { headers }).blob());
  }
  document.head.append(Object.assign(document.createElement("script"), { src: Object.values(coroscopeParts)[0] }));
})();`;

async function packed([name, url]: [string, string]): Promise<string> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`Coroscope could not load ${url}: HTTP ${response.status}`);
  const reader = new FileReader();
  reader.readAsDataURL(await new Response(response.body.pipeThrough(new CompressionStream("gzip"))).blob());
  await new Promise((read) => reader.addEventListener("loadend", read));
  return `<script type="application/gzip" data-part="${name}">${String(reader.result).replace(/^[^,]*,/, "")}</script>`;
}

export async function saveAsHtml(name: string, markdown: string): Promise<void> {
  // With no `<` in it, nothing that the deck says can end its element.
  const deck = JSON.stringify({ version: 1, name, markdown }).replaceAll("<", "\\u003c");
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Coroscope</title>
<link rel="icon" href="data:,">
<body class="coroscope">
<noscript>This file runs Kotlin in your browser, and needs JavaScript for that.</noscript>
<script type="application/json" id="deck">${deck}</script>
${(await Promise.all(Object.entries(parts).map(packed))).join("\n")}
<script>${UNPACK}</script>
`;
  download(`${name}.html`, "text/html", page);
}
