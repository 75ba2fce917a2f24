/** Makes the engine fail as it would by a bug of its own. */

/** An idle engine runs an exercise of its own, so a trap waits for a text that only the test's snippet prints. */
export const BAIT = "the bait, which is long enough to leave wasm through a decoder";

/** For `evaluate`. Long strings leave wasm through a decoder, so this throws through the engine's frames, once. */
export function plantTrap({ onText = "", inFile = "wasm" }): void {
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (...values) {
    const text = decode.apply(this, values);
    if (!text.includes(onText) || !new Error().stack?.includes(inFile)) return text;
    TextDecoder.prototype.decode = decode;
    throw new Error("planted");
  };
}
