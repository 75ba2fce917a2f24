/** Reads Kotlin out of a page, whether an author wrote the HTML or a site generator highlighted it. */

export interface Markup {
  text: string;
  /** Further files, which the reader never sees. */
  dependencies: string[];
  /** Why the text cannot be trusted. */
  mistake?: string;
}

const DEPENDENCY = ".hidden-dependency";
/** What generators put among the code. */
const TRIMMINGS = `${DEPENDENCY}, button, aside, .lineno, .linenos, .ln, .line-numbers-rows`;
/** Any other tag was a type argument, as in `List<Int>`. */
const STRAY_TAG = ":not([class], [id], [style], [href], span, br, p, div, mark, em, strong, font)";

const isBlank = (line: string) => line.trim() === "";

export function commonIndent(lines: string[]): string {
  const indents = lines.filter((line) => !isBlank(line)).map((line) => line.slice(0, line.search(/\S/)));
  let common = indents[0] ?? "";
  for (const indent of indents) while (!indent.startsWith(common)) common = common.slice(0, -1);
  return common;
}

export const linesOf = (text: string) => text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);

/** Without the blank lines and the indentation that come from the HTML around it. */
function unwrapped(text: string): string {
  const lines = linesOf(text.trimEnd());
  const { length } = commonIndent(lines);
  return lines
    .slice(lines.findIndex((line) => !isBlank(line)))
    .map((line) => line.slice(length))
    .join("\n");
}

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(TRIMMINGS)) return "";
  return node.matches("br") ? "\n" : [...node.childNodes].map(textOf).join("");
}

export function readMarkup(block: Element): Markup {
  // Where line numbers have a column of their own, the code comes last.
  const code = [...block.querySelectorAll(`:is(pre, code, xmp, script, textarea):not(${DEPENDENCY})`)].findLast(
    (element) => !element.closest("aside") || element.closest("aside")?.contains(block),
  );
  const holder = code ?? block;
  const stray = [...holder.querySelectorAll(STRAY_TAG)].find((element) => !holder.contains(element.closest(TRIMMINGS)));
  return {
    text: unwrapped(textOf(holder)),
    dependencies: [...block.querySelectorAll(DEPENDENCY)].map(({ textContent }) => unwrapped(textContent)),
    mistake:
      stray &&
      `The browser took <${stray.localName}> in this Kotlin for an HTML tag. Write < as &lt;, or put the code in <xmp>.`,
  };
}
