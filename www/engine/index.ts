/** The engine, as the page sees it. `www/coroscope.ts` picks the public part. */

export { complete, hover } from "./assist.ts";
export { explore } from "./explore.ts";
export { EngineFault } from "./fault.ts";
export { loadPlainModule } from "./plain.ts";
export { newPlayback } from "./playback.ts";
export { prepare, run, whyNotLive } from "./run.ts";
export { analyze, check } from "./simulated.ts";
export type * from "./types.ts";
export { interruptWarmUp } from "./warm-up.ts";
