import type { Plugin, Rolldown } from "vite";

/** A plug-in for a module whose text `load` gives. */
export const providing = (name: string, load: (this: Rolldown.PluginContext) => string | Promise<string>): Plugin => ({
  name,
  resolveId: { filter: { id: new RegExp(`^${name}$`) }, handler: () => `\0${name}` },
  load: { filter: { id: new RegExp(`^\0${name}$`) }, handler: load },
});
