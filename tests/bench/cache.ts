/** The folder that build.sh has put the peers in, which also keeps what is slow to make with them. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function peerFolder(): string {
  const folder = process.env.PEER_JARS;
  if (!folder) throw new Error("PEER_JARS is not set: use ./build.sh bench");
  return folder;
}

export function peerFiles(extension: string): string[] {
  const names = readdirSync(peerFolder()).filter((name) => name.endsWith(extension));
  return names.map((name) => join(peerFolder(), name));
}

/** `inputs` is all that the text depends on, besides the two poms. Never keep a time here. */
export async function cached(inputs: string[], make: () => Promise<string>): Promise<string> {
  const key = JSON.stringify([process.env.ORACLE_JARS, ...inputs]);
  const folder = join(peerFolder(), "made");
  const path = join(folder, createHash("sha256").update(key).digest("hex"));
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.part`, await make());
    renameSync(`${path}.part`, path);
  }
  return readFileSync(path, "utf8");
}
