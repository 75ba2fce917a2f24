/** A deck is one Markdown file. docs/talks.md has the format. */

import markdownIt, { type Token } from "markdown-it";
import { linesOf } from "../widget/markup.ts";
import { fence, isKotlin } from "./fence.ts";

export interface Snippet {
  /** What follows the opening backticks. */
  info: string;
  code: string;
}

export interface Slide {
  title: string;
  /** Made by markdown-it, with the deck's own HTML escaped. */
  html: { title: string; text: string };
  /** With the deck's lines that it takes, from 0 and without the last. */
  snippet?: Snippet & { lines: [number, number] };
}

export interface Deck {
  name: string;
  markdown: string;
  slides: Slide[];
}

const DIRECTIVE = /^\s*<!--\s*coroscope:\s*(\w+)/;
const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:.*\n)*?---(?=\n|$)/;

// HTML is parsed only so that comments can be left out. Nothing in a deck may run, or load anything.
const reader = markdownIt({ html: true });
const { escapeHtml } = reader.utils;
const asText = (tokens: Token[], index: number) =>
  escapeHtml(tokens[index]?.content.replace(/<!--[\s\S]*?(-->|$)/g, "") ?? "");
Object.assign(reader.renderer.rules, { html_block: asText, html_inline: asText, image: asText });

const html = (tokens: Token[]) => reader.renderer.render(tokens, reader.options, {});

export function parseDeck(name: string, text: string): Deck {
  const markdown = linesOf(text).join("\n");
  const tokens = reader.parse(
    markdown.replace(FRONT_MATTER, (matter) => matter.replace(/./g, "")),
    {},
  );
  type Draft = { heading: Token[]; text: Token[]; snippet?: Slide["snippet"] };
  let draft: Draft = { heading: [], text: [] };
  const drafts = [draft];
  const begin = (heading: Token[]) => {
    draft = { heading, text: [] };
    drafts.push(draft);
  };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    const kind = token.level === 0 ? token.type : "nested";
    const info = token.info.trim();
    // `coroscope check` takes such a fence for the expected output, or for code that is not meant to compile.
    const follows = (word: string) => DIRECTIVE.exec(tokens[index - 1]?.content ?? "")?.[1] === word;
    if (kind === "hr") begin([]);
    else if (kind === "heading_open" && ["h1", "h2"].includes(token.tag)) {
      begin(tokens.slice(index + 1, index + 2));
      index += 2;
    } else if (kind === "fence" && isKotlin(info) && token.map && !follows("skip") && !follows("output")) {
      if (draft.snippet) begin(draft.heading);
      draft.snippet = { info, code: token.content.replace(/\n$/, ""), lines: token.map };
    } else if (kind !== "fence" || !follows("output")) draft.text.push(token);
  }
  const slides = drafts.map(({ heading, text, snippet }) => ({
    title: heading[0]?.children?.map(({ content }) => content).join("") ?? "",
    html: { title: html(heading), text: html(text).trim() },
    snippet,
  }));
  return { name, markdown, slides: slides.filter(({ html, snippet }) => html.title || html.text || snippet) };
}

/** The deck's text with some snippets replaced, and all else as it was. */
export function rewritten({ markdown, slides }: Deck, replacement: (slide: Slide) => Snippet | undefined): string {
  const lines = markdown.split("\n");
  for (const slide of slides.toReversed()) {
    const [snippet, [from, to] = [0, 0]] = [replacement(slide), slide.snippet?.lines];
    if (snippet) lines.splice(from, to - from, fence(snippet.info, snippet.code));
  }
  return lines.join("\n");
}
