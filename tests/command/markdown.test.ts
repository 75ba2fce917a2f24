/** `coroscope check` on Markdown files. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, it } from "node:test";
import { coroscope, file } from "../harness/command.ts";
import { exampleIn, inRepository } from "../harness/repository.ts";
import { CORES, CRASH, DEADLOCK, HELLO, SPIN, THREAD_NAME } from "../harness/snippets.ts";

const fence = (info: string, code: string) => `\`\`\`${info}\n${code}${/\n$|^$/.test(code) ? "" : "\n"}\`\`\`\n`;
const output = (text: string, words = "") => `<!-- coroscope: output ${words} -->\n${fence("text", text)}`;
const example = (code: string, text: string, words = "") => `${fence("kotlin", code)}\n${output(text, words)}`;
const prefixed = (prefix: string, text: string) => text.replace(/^(?=[\s\S])/gm, prefix);

const TWO_THREADS = 'val other = thread { println("a") }\nprintln("b")\nother.join()';

/** The exit code, and each diagnostic as `LINE: message`. */
async function verdict(markdown: string, ...flags: string[]): Promise<(string | number)[]> {
  const { stdout, exit } = await coroscope("check", "--json", file("guide.md", markdown), ...flags);
  return [exit, ...JSON.parse(stdout).map((it: { line: number; message: string }) => `${it.line}: ${it.message}`)];
}

it("this project's own Markdown holds", async () => {
  const pages = readdirSync(inRepository("docs")).filter((name) => name.endsWith(".md"));
  const paths = ["README.md", "www/talk/example.md", ...pages.map((name) => `docs/${name}`)].map(inRepository);
  assert.deepEqual(await coroscope("check", ...paths), { stdout: "", stderr: "", exit: 0 });
});

it("the manual's example holds, and is run", async () => {
  const sample = exampleIn("command.md", "md");
  assert.deepEqual(await verdict(sample), [0]);
  assert.equal((await verdict(sample.replace("world", "moon")))[0], 3);
});

describe("an example is found", () => {
  const code = '//sampleStart\nprintln("=== \\"a\\"")\n//sampleEnd\nprintln("""\n!!! b""".trim())';
  const places: Record<string, (example: string) => string> = {
    "at the very start": (it) => it,
    "in a list": (it) => `1. Step\n${prefixed("   ", it)}`,
    "in a quote": (it) => prefixed("> ", it),
    "in an admonition": (it) => `Text\n!!! note "Über"\n\n${prefixed("    ", it)}`,
    "in an admonition, behind tabs": (it) => `???+ tip\n${prefixed("\t", it)}`,
    "in a tab in an admonition in a list": (it) =>
      `- Step\n\n    !!! example\n\n        === "Kotlin"\n\n${prefixed(" ".repeat(12), it)}`,
    "in a container": (it) => `::: code-group\n${it}:::\n`,
    "with MDX's comment": (it) => it.replace("<!--", "{/*").replace("-->", "*/}"),
    "with prose between its fences": (it) => it.replace("<!--", "It prints `this`: <!--"),
    ...Object.fromEntries(
      ['kotlin title="A.kt"', "kotlin{2}", "kt:line-numbers", "Kotlin[A.kt]", "{ .kotlin .copy }"].map((info) => [
        `as ${info}`,
        (it: string) => it.replace("kotlin", info),
      ]),
    ),
  };
  for (const [name, place] of Object.entries(places)) {
    it(name, async () => {
      const wrong = place(example(code, '=== "a"\n!!! c'));
      const line = wrong.split("\n").findIndex((line) => line.endsWith("!!! c")) + 1;
      const markdown = `${wrong}\n${place(example(code, '=== "a"\n!!! b'))}`;
      for (const saved of [markdown, `\ufeff${markdown.replaceAll("\n", "\r\n")}`]) {
        assert.deepEqual(await verdict(saved), [3, `${line}: the snippet prints "!!! b" here`]);
      }
    });
  }
});

describe("an output passes", () => {
  const passes: Record<string, string> = {
    "but for space at the ends of lines": example('println("a  ")\nprintln()', "a"),
    "when it is empty": example("val a = 1", ""),
    "with another worker's number and hash": example(
      'withContext(Dispatchers.IO) { println(Thread.currentThread().name + " " + Any()) }',
      "DefaultDispatcher-worker-7 java.lang.Object@1b6d3586",
    ),
    "with a wildcard": example(
      'println("took " + measureTimeMillis { delay(5) } + " ms, ok")',
      "took … ms, …",
      "any=…",
    ),
    "with options, once for each": example(THREAD_NAME, "main") + output("main @coroutine#1", "debug"),
    "on so many cores": example(CORES, "7", "cores=7"),
    "with the ending that it names": example(CRASH, "before", "crashed") + example(DEADLOCK, "before", "deadlock"),
    "unread, where no comment asks": fence("kotlin", SPIN) + fence("text", "anything"),
    "unread, where its comment is only quoted": `\`<!-- coroscope: output -->\`\n\n~~~md\n${output("a")}~~~\n`,
    "unread, with a fence that is skipped": `<!-- coroscope: skip -->\n${fence("kotlin", "fun ...")}`,
  };
  for (const [name, markdown] of Object.entries(passes)) {
    it(name, async () => assert.deepEqual(await verdict(markdown), [0]));
  }

  it("with a warning where the search is not exhaustive", async () => {
    const markdown = example("println(Random.nextInt(10) < 10)", "true");
    assert.match(String(await verdict(markdown, "--budget", "1")), /^0,6: .* the search was not exhaustive$/);
  });

  it("with a warning where it is only marked as an output", async () => {
    const markdown = fence("kotlin", "println(1)") + fence("output", "2");
    assert.deepEqual(await verdict(markdown), [0, "4: this output is not checked"]);
  });
});

describe("an output fails", () => {
  it("as one of several, and the schedule that is named gives the other", async () => {
    for (const [given, other] of [
      ["a\nb", "b\na\n"],
      ["b\na", "a\nb\n"],
    ] as const) {
      const { stderr, exit } = await coroscope("check", file("race.md", example(TWO_THREADS, given)));
      assert.equal(exit, 3);
      assert.match(stderr, /^race\.md:8:1: error: this is only one of several possible outputs/);
      const [, schedule = "", printed = ""] = /--schedule (\S+) the snippet prints:\n(.*)\n$/s.exec(stderr) ?? [];
      assert.equal(printed.replaceAll(" ", ""), other);
      assert.equal((await coroscope("run", file("race.kt", TWO_THREADS), "--schedule", schedule)).stdout, other);
    }
  });

  const between = "this comment belongs between a Kotlin fence and the fence with its output";
  const failures: [string, string, ...string[]][] = [
    [example(HELLO, "hello\nagain"), "10: the snippet's output ends before this line"],
    [example(HELLO, ""), "8: the snippet prints more than this"],
    [example(HELLO, "h…x", "any=…"), '9: the snippet prints "hello" here'],
    [example('println("\\u001b[2J")', "a"), '7: the snippet prints "\\u{1b}[2J" here'],
    [example(CRASH, "before"), "9: the run does not end as expected"],
    [example(CRASH, "before\nException in thread"), "11: this goes to stderr, which is not compared"],
    [example(SPIN, "started"), "9: the snippet did not end in 0.2 s", "--budget", "0.2"],
    [output("a"), `1: ${between}`],
    [`${fence("kotlin", HELLO)}<!-- coroscope: skip -->\n${example(HELLO, "hello")}`, `13: ${between}`],
    [`${fence("kotlin", HELLO)}<!-- coroscope: output -->`, "6: this comment needs a fence of its own after it"],
    ["<!--coroscope: outptu-->", "1: expected `coroscope: output` or `coroscope: skip`"],
    [example(HELLO, "hello", "cores=0"), "7: cores takes a number from 1 to 256"],
  ];
  for (const [markdown, message, ...flags] of failures) {
    it(message, async () => assert.deepEqual(await verdict(markdown, ...flags), [3, message]));
  }
});
