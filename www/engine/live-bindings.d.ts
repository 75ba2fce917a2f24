/** building/live-bindings.ts makes it. */
declare module "virtual:live-bindings" {
  export default function newBindings(): typeof import("./generated/live/coroscope.js");
}
