/** A static host whose files and headers a test can change. */

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative } from "node:path";
import { inRepository } from "./repository.ts";

const DIST = inRepository("dist");
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class StaticHost {
  readonly files = new Map<string, string | Buffer>();
  headers: Record<string, string> = {};
  /** The paths that were asked for, and are not among `files`. */
  readonly missed: string[] = [];
  /** What becomes of each request: an answer from `files`, a cut connection, no answer at all, or a status. */
  state: "up" | "unreachable" | "silent" | number = "up";
  readonly #server = createServer((request, response) => {
    const path = new URL(request.url as string, this.origin).pathname.replace(/\/$/, "/index.html");
    const file = this.files.get(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    if (file === undefined) this.missed.push(path);
    if (this.state === "unreachable") request.destroy();
    else if (typeof this.state === "number") response.writeHead(this.state).end();
    else if (this.state === "silent") return;
    else if (file === undefined) response.writeHead(404).end();
    else response.writeHead(200, { ...this.headers, "Content-Type": type }).end(file);
  });

  static async start(test: { after(cleanUp: () => void): unknown }): Promise<StaticHost> {
    const host = new StaticHost();
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    test.after(() => host.#server.close().closeAllConnections());
    return host;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Replaces `folder` with dist/, and gives its address. Each `release` has its own title and file names. */
  deploy(folder: string, release = 1): string {
    for (const path of this.files.keys()) if (path.startsWith(folder)) this.files.delete(path);
    const hashes = readdirSync(join(DIST, "assets")).map((name) => name.replace(/^.*-([\w-]{8})\.\w+$/, "$1"));
    const hash = new RegExp(`-(${hashes.join("|")})\\.`, "g");
    const renamed = (text: string) => text.replace(hash, (_, old) => `-${release}${old.slice(1)}.`);
    for (const entry of readdirSync(DIST, { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const path = join(entry.parentPath, entry.name);
      const bytes = readFileSync(path);
      const content = TYPES[extname(path)] ? renamed(String(bytes)).replace("<title>", `$&${release} `) : bytes;
      this.files.set(folder + renamed(relative(DIST, path)), content);
    }
    return this.origin + folder;
  }
}
