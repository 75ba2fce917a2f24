/** A file's text. UTF-16 is known by its byte order mark. Throws an error whose message is for the user. */
export async function readText(name: string, file: Blob, limit: { megabytes: number; of: string }): Promise<string> {
  if (file.size > limit.megabytes * 1024 * 1024) {
    throw new Error(`${name} is larger than the ${limit.megabytes} MB that ${limit.of} may have.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${name} is not UTF-8 or UTF-16 text. Save it as UTF-8, and open it again.`, { cause });
  }
}
