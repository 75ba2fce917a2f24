/** Puts the playground on the page. */

import { render } from "preact";
import { loadPlainModule } from "../engine/index.ts";
import { keepOffline } from "../hosting/client.ts";
import { fontsLoaded } from "../views/text.tsx";
import { handleTransportKey } from "../views/transport.tsx";
import { App } from "./app.tsx";
import { Playground } from "./playground.ts";

export const playground = new Playground();

addEventListener("hashchange", () => playground.openAddress());
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.defaultPrevented) {
    event.preventDefault();
    playground.run();
  }
  handleTransportKey(playground.playhead, event);
});

await Promise.all([fontsLoaded(), playground.openAddress()]);
render(<App playground={playground} />, document.body);

// Until the engine has come, it has the network to itself.
void Promise.allSettled([loadPlainModule()]).then(() =>
  keepOffline(() => {
    playground.isOutdated.value = true;
  }),
);
