import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const inRepository = (path: string) => resolve(import.meta.dirname, "../..", path);

/** The text of the first fence in a language, on a page of docs/. */
export function exampleIn(page: string, language: string): string {
  const fence = new RegExp(`^(\`{3,})${language}\\n(.*?)^\\1$`, "ms");
  const example = fence.exec(readFileSync(inRepository(`docs/${page}`), "utf8"))?.[2];
  if (example === undefined) throw new Error(`docs/${page} has no example in ${language}`);
  return example;
}
