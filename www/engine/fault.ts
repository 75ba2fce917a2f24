/** A bug in Coroscope itself: the wasm instance panicked or trapped, and has been discarded. */
export class EngineFault extends Error {
  override name = "EngineFault";

  constructor(detail: string) {
    super(`Coroscope failed. This is a bug in Coroscope, not in the snippet: ${detail}`);
  }
}
