/** The format of a deck. Decks are stored, so each of these must keep opening as it does. */

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { parseDeck, rewritten } from "../../www/talk/deck.ts";
import { optionsIn, withStops } from "../../www/talk/fence.ts";

const DECK = `---
title: Not a slide
---
# One \`launch\`
<!-- a note
to myself -->
Some *text*.

## Two
~~~ Kotlin seed=3 views="code stage" predict
# not a heading
---
~~~
<!-- coroscope: output -->
\`\`\`
the answer
\`\`\`
\`\`\`kt
second()
\`\`\`

---

<!-- coroscope: skip -->
\`\`\`kotlin
val x: List<Int>
\`\`\`
`;

const outline = (text: string) =>
  parseDeck("deck.md", text).slides.map(({ title, html, snippet }) => [title, html.text, snippet?.code]);

describe("a deck", () => {
  it("is cut at headings, rules and further snippets", () => {
    assert.deepEqual(outline(DECK), [
      ["One launch", "<p>Some <em>text</em>.</p>", undefined],
      ["Two", "", "# not a heading\n---"],
      ["Two", "", "second()"],
      ["", '<pre><code class="language-kotlin">val x: List&lt;Int&gt;\n</code></pre>', undefined],
    ]);
    assert.deepEqual(outline(`\uFEFF${DECK.replaceAll("\n", "\r\n")}`), outline(DECK));
  });

  it("runs the fences that `coroscope check` takes for Kotlin", () => {
    const infos = ["kotlin{2}", "kt:line-numbers", "Kotlin[A.kt]", "{ .kotlin .copy }", "{.kt}", "kotlinx", "{ .ktx }"];
    assert.deepEqual(
      infos.filter((info) => !outline(`~~~${info}\nmain()\n~~~`)[0]?.[2]),
      ["kotlinx", "{ .ktx }"],
    );
  });

  it("has options after the language", () => {
    const info = "kotlin seed=3 views='code stage' stops=\"1 2\" predict";
    assert.deepEqual(Object.fromEntries(optionsIn(info)), {
      seed: "3",
      views: "code stage",
      stops: "1 2",
      predict: "",
    });
    assert.deepEqual(Object.fromEntries(optionsIn(withStops(info, [7]))).stops, "7");
  });

  it("takes any code back, and changes nothing else", () => {
    const code = '"""\n````\n~~~\n"""';
    const text = rewritten(parseDeck("deck.md", DECK), ({ snippet }) =>
      snippet?.info === "kt" ? { info: "kt", code } : undefined,
    );
    assert.equal(text, DECK.replace("```kt\nsecond()\n```", `\`\`\`\`\`kt\n${code}\n\`\`\`\`\``));
    assert.equal(outline(text)[2]?.[2], code);
  });
});
