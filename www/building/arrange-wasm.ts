/**
 * Renames the functions of a wasm file, so that wasm-opt, which can sort them by name, puts like ones side by side. gzip
 * looks back only 32 kB for what to repeat.
 */

import { readFileSync, writeFileSync } from "node:fs";

/** Functions are alike if they share pieces of so many bytes. */
const PIECE = 6;
/** A piece that more functions have is near at hand in any order. */
const MOST_OWNERS = 300;
const WINDOW = 28_000;
const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];

interface Code {
  index: number;
  size: number;
  pieces: Piece[];
  /** How much of it is within the window. Rare pieces count for more. */
  overlap: number;
}

interface Piece {
  owners: Code[];
  inWindow: number;
}

class Reader {
  #rest: Buffer;

  constructor(bytes: Buffer) {
    this.#rest = bytes;
  }

  get isAtEnd(): boolean {
    return this.#rest.length === 0;
  }

  #take(count: number): Buffer {
    const taken = this.#rest.subarray(0, count);
    this.#rest = this.#rest.subarray(count);
    return taken;
  }

  number(): number {
    const byte = this.#take(1).readUint8();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  sized(): Buffer {
    return this.#take(this.number());
  }
}

const number = (value: number): number[] => (value < 128 ? [value] : [128 + (value % 128), ...number(value >> 7)]);
const sized = (bytes: Uint8Array) => Buffer.concat([Buffer.from(number(bytes.length)), bytes]);
const section = (id: number, content: Uint8Array) => Buffer.concat([Buffer.of(id), sized(content)]);

function functionsIn(codeSection: Buffer, firstIndex: number): Code[] {
  const [reader, pieces] = [new Reader(codeSection), new Map<number, Piece>()];
  const functions = Array.from({ length: reader.number() }, (_, place) => {
    const body = reader.sized();
    const code: Code = { index: firstIndex + place, size: body.length, pieces: [], overlap: 0 };
    for (let at = 0; at + PIECE <= body.length; at++) {
      const key = body.readUintLE(at, PIECE);
      const piece = pieces.get(key) ?? { owners: [], inWindow: 0 };
      if (piece.owners.at(-1) !== code) piece.owners.push(code);
      pieces.set(key, piece);
    }
    return code;
  });
  for (const piece of pieces.values()) {
    if (piece.owners.length <= MOST_OWNERS) for (const owner of piece.owners) owner.pieces.push(piece);
  }
  return functions;
}

/** Each is the one, of those left, that repeats most of the last few for its size. */
function arranged(functions: Code[]): Code[] {
  const [left, order, window] = [new Set(functions), [] as Code[], [] as Code[]];
  let filled = 0;
  const slide = (code: Code, change: 1 | -1) => {
    filled += change * code.size;
    for (const piece of code.pieces) {
      const wasInWindow = piece.inWindow > 0;
      piece.inWindow += change;
      if (wasInWindow === piece.inWindow > 0) continue;
      for (const owner of piece.owners) owner.overlap += change / Math.sqrt(piece.owners.length);
    }
  };
  const likeness = ({ overlap, size }: Code) => overlap / (size + 20);
  while (left.size > 0) {
    const next = [...left].reduce((best, code) => (likeness(code) > likeness(best) ? code : best));
    left.delete(next);
    order.push(next);
    window.push(next);
    slide(next, 1);
    while (filled > WINDOW && window.length > 1) slide(window.shift() as Code, -1);
  }
  return order;
}

function nameSection(order: Code[]): Buffer {
  const entries = order.map(({ index }, place) => ({ index, name: Buffer.from(String(place).padStart(6, "0")) }));
  entries.sort((one, other) => one.index - other.index);
  const names = entries.flatMap(({ index, name }) => [...number(index), ...sized(name)]);
  const list = section(FUNCTION_NAMES, Buffer.from([...number(order.length), ...names]));
  return section(CUSTOM_SECTION, Buffer.concat([sized(Buffer.from("name")), list]));
}

const path = process.argv[2] as string;
const wasm = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function");
const sections = new Reader(wasm.subarray(8));
while (!sections.isAtEnd) {
  const [id, content] = [sections.number(), sections.sized()];
  if (id !== CODE_SECTION) continue;
  writeFileSync(path, Buffer.concat([wasm, nameSection(arranged(functionsIn(content, imported.length)))]));
}
