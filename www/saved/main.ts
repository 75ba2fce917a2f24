/** The script of a saved file. */

import inter from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import mono from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url";
import * as v from "valibot";
import { DeckFormat, slideInAddress } from "../talk/opening.ts";
import { startTalk } from "../talk/start.tsx";

for (const [family, url] of Object.entries({ "Inter Common": inter, "JetBrains Mono Common": mono })) {
  document.fonts.add(new FontFace(family, `url(${url})`, { weight: "100 900" }));
}

void startTalk((talk) => {
  const { name, markdown } = v.parse(DeckFormat, JSON.parse(document.getElementById("deck")?.textContent ?? ""));
  talk.open(name, markdown, slideInAddress());
});
