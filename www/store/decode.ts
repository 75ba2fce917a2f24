/** UTF-16 is known by its byte order mark. */
export function decodeFile(bytes: Uint8Array): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
