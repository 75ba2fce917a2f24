/** The views that open on request. Each one's code is fetched when it is first shown. */

import type { FunctionComponent } from "preact";
import type { PanelProps } from "./panel.tsx";

export type Dock = "bottom" | "side";

export interface Entry {
  title: string;
  dock: Dock;
  load(): Promise<FunctionComponent<PanelProps>>;
}

export const PANELS: Entry[] = [
  { title: "Timeline", dock: "bottom", load: async () => (await import("./timeline.tsx")).Timeline },
  { title: "Jobs", dock: "bottom", load: async () => (await import("./closer/jobs.tsx")).Jobs },
  { title: "Inspector", dock: "side", load: async () => (await import("./closer/inspector.tsx")).Inspector },
  { title: "Under the hood", dock: "side", load: async () => (await import("./closer/hood.tsx")).UnderTheHood },
  {
    title: "State machine",
    dock: "side",
    load: async () => (await import("./closer/state-machine.tsx")).StateMachine,
  },
  { title: "Flow", dock: "bottom", load: async () => (await import("./flow.tsx")).Flow },
  { title: "Findings", dock: "side", load: async () => (await import("./findings.tsx")).Findings },
];
