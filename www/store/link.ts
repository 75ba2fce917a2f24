/** Share links: `#v1=` and then JSON, deflated and in base64url. Deflate's checksum finds damage. */

import * as v from "valibot";

/** Room for the largest source that the engine takes, with JSON's escapes. */
const MOST_BYTES = 4_000_000;
/** A browser inflates all that it is given at once, and deflate can pack a thousandfold. */
const PIECE_BYTES = 4096;

export const SettingsFormat = v.object({
  mode: v.picklist(["live", "simulated"]),
  seed: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  debug: v.boolean(),
});

const SharedFormat = v.object({
  source: v.string(),
  settings: v.object({ ...SettingsFormat.entries, schedule: v.optional(v.string()) }),
  step: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
});

export type Shared = v.InferOutput<typeof SharedFormat>;

export async function encodeLink(shared: Shared): Promise<string> {
  const deflated = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function inPieces(bytes: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array<ArrayBuffer>> {
  let sent = 0;
  return new ReadableStream({
    pull(out) {
      if (sent >= bytes.length) return out.close();
      out.enqueue(bytes.subarray(sent, sent + PIECE_BYTES));
      sent += PIECE_BYTES;
    },
  });
}

function atMost(bytes: number, onExcess: () => void): TransformStream<Uint8Array, Uint8Array> {
  let left = bytes;
  return new TransformStream({
    transform(chunk, out) {
      left -= chunk.length;
      if (left >= 0) return out.enqueue(chunk);
      onExcess();
      out.error();
    },
  });
}

/** Throws an error whose message is for the user. */
export async function decodeLink(fragment: string): Promise<Shared> {
  const [, version = "1", payload = ""] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (version !== "1")
    throw new Error("This link was made by a newer version of Coroscope, and cannot be opened here.");
  let fault = "This link is damaged: perhaps only a part of it was copied.";
  const limit = atMost(MOST_BYTES, () => {
    fault = `This link unpacks to more than the size limit of ${MOST_BYTES / 1e6} MB.`;
  });
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
      char.charCodeAt(0),
    );
    const inflated = inPieces(bytes).pipeThrough(new DecompressionStream("deflate"));
    return v.parse(SharedFormat, await new Response(inflated.pipeThrough(limit)).json());
  } catch (cause) {
    throw new Error(fault, { cause });
  }
}
