/** Adds the crates in the wasm modules to the licences that Vite has listed for the JavaScript. */

import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Crate {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
  /** Null for Coroscope itself. */
  source: string | null;
}

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "..");
// The live build holds all of the plain one's crates.
const env = { ...process.env, RUSTFLAGS: "-Ctarget-feature=+atomics", RUSTC_BOOTSTRAP: "1" };
const cargo = (command: string) =>
  execFileSync("cargo", [...command.split(" "), "--locked"], { cwd: root, env, encoding: "utf8", maxBuffer: Infinity });

const linked = `\n${cargo(`tree --target ${TARGET} --edges normal,no-proc-macro --prefix none`)}`;
const crates: Crate[] = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`)).packages;

/** The build script copies its data. */
const RECAST = "unicode-properties";

const sections = crates
  .filter(({ name, version, source }) => name === RECAST || (source && linked.includes(`\n${name} v${version}`)))
  .map(({ name, version, license, manifest_path }) => {
    const folder = dirname(manifest_path);
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copyright|notice)/i.test(file));
    // Where there is a choice, it is MIT.
    const chosen = files.some((file) => /mit/i.test(file)) ? files.filter((file) => !/apache/i.test(file)) : files;
    const texts = chosen.map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`## ${name} - ${version} (${license})`, ...texts].join("\n\n");
  });

const introduction =
  "The WebAssembly modules hold parts of Rust's standard library (MIT OR Apache-2.0) and of these crates.";
appendFileSync(
  join(root, "dist/third-party-licenses.txt"),
  `\n# Rust crates\n\n${[introduction, ...sections].join("\n\n")}\n`,
);
