/** The playground, used as a person would use it. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, it } from "node:test";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";
import { inRepository } from "../harness/repository.ts";

const { browser, isolated, plain, close } = await startBrowser();
after(close);

const HELLO_ON_IO = 'launch(Dispatchers.IO) { println("hello") }';
const MODES = ["Real threads", "Simulated"] as const;

describe("a first visit", () => {
  it("plays an example on real threads, and asks nothing of other origins", async (test) => {
    const app = await PlaygroundPage.open(test, browser, isolated.origin);
    assert.match(await app.ended("finished"), /main returned/);
    assert.ok(await app.page.getByRole("radio", { name: "Real threads" }).isChecked());
    await app.seesFlight();
    await app.page.locator(".suspension-point").first().waitFor();
    assert.deepEqual(new Set(app.requests.map((url) => new URL(url).origin)), new Set([isolated.origin]));
  });

  it("fetches each file once, and of the fonts only their common characters", async (test) => {
    const app = await PlaygroundPage.open(test, browser, isolated.origin);
    await app.ended("finished");
    await app.seek(await app.steps());
    const files = app.requests.flatMap((url) => /([\w-]+)-[\w-]{8}\.(?:wasm|woff2)$/.exec(url)?.[1] ?? []);
    assert.deepEqual(files.sort(), ["inter-latin-common", "jetbrains-mono-latin-common", "live", "plain"]);
    assert.match(readFileSync(inRepository("dist/third-party-licenses.txt"), "utf8"), /inter - .*jetbrains-mono - /s);
  });

  it("is simulated on a page that is not isolated, and says why", async (test) => {
    const app = await PlaygroundPage.open(test, browser, plain.origin);
    await app.ended("finished");
    assert.match(await app.page.locator(".obstacle").innerText(), /Simulated.*not cross-origin isolated/);
    assert.ok(await app.page.getByRole("radio", { name: "Real threads" }).isDisabled());
  });

  it("plays nothing by itself with reduced motion", async (test) => {
    const app = await PlaygroundPage.open(test, browser, isolated.origin, { reducedMotion: "reduce" });
    await app.ended("finished");
    assert.equal(await app.step(), 0);
    await app.button("Step forward").click();
    assert.equal(await app.step(), 1);
    assert.equal(await app.page.locator(".token.flying").count(), 0);
  });
});

for (const mode of MODES) {
  describe(`with ${mode}`, () => {
    it("a launch alone in the editor runs, and travels from IO's queue to a worker", async (test) => {
      const app = await PlaygroundPage.running(test, browser, isolated.origin, HELLO_ON_IO, mode);
      await app.ended("finished");
      await app.seesFlight();
      await app.page.locator(".ghost").first().waitFor();
      assert.deepEqual(await app.output(), ["hello"]);
      const story = await app.story(2);
      assert.deepEqual(
        story.map(({ place }) => place?.split(" ")[0]),
        ["queue", "card", "card", "done"],
      );
      assert.match(story[0]?.caption ?? "", /^#1 launches #2, which waits in IO’s queue/);
      assert.match(story[2]?.caption ?? "", /^#2 prints hello on worker-\d\.$/);
    });

    it("an endless loop is stopped, and keeps its output and the text", async (test) => {
      const source = 'fun main() {\n    println("spinning")\n    while (true) {}\n}';
      const app = await PlaygroundPage.running(test, browser, isolated.origin, source, mode);
      await app.page.locator(".output").getByText("spinning").waitFor();
      await app.button("Stop").click();
      assert.match(await app.ended("stopped"), /stopped/);
      assert.deepEqual([await app.output(), await app.text()], [["spinning"], source]);
    });

    it("a deadlock is reported, with its coroutine still on the shelf", async (test) => {
      const source = "fun main() = runBlocking {\n    Job().join()\n}";
      const app = await PlaygroundPage.running(test, browser, isolated.origin, source, mode);
      assert.match(await app.ended("deadlock"), /^Deadlock/);
      assert.equal((await app.story(1)).at(-1)?.place, "shelf job");
      assert.equal(await app.text(), source);
    });
  });
}

describe("a problem shows at its place, and the editor keeps its text", () => {
  const problems = {
    "a syntax error": ["fun main() {\n    val = 1\n}", /^Error at 2:\d+/],
    "a type error": ['fun main() {\n    val n: Int = "one"\n}', /^Error at 2:16.*String/s],
    "not supported": ['fun main() {\n    java.io.File("a").readText()\n}', /^Error at 2:\d+ not supported: /],
  } as const;
  for (const [name, [source, message]] of Object.entries(problems)) {
    it(name, async (test) => {
      const app = await PlaygroundPage.running(test, browser, isolated.origin, source);
      await app.ended("rejected");
      assert.match(await app.page.locator(".problems li").first().innerText(), message);
      await app.page.locator(".cm-lintRange-error, .cm-lintPoint-error").first().waitFor({ state: "attached" });
      assert.equal(await app.text(), source);
    });
  }

  it("one click mends it, and the snippet then runs by itself", async (test) => {
    const app = await PlaygroundPage.running(test, browser, isolated.origin, "println(“mended”)", "Simulated");
    await app.ended("rejected");
    await app.page.locator(".problems .fix").first().click();
    await app.ended("finished");
    assert.deepEqual([await app.text(), await app.output()], ['println("mended")', ["mended"]]);
  });
});

describe("playback", () => {
  it("pauses an endless simulated run, and goes on when asked", async (test) => {
    const app = await PlaygroundPage.running(test, browser, isolated.origin, "while (true) delay(1000)", "Simulated");
    await app.ended("paused");
    const steps = await app.steps();
    await app.button("Go on").click();
    await app.page.locator(`input[type=range]:not([max="${steps}"])`).waitFor();
    assert.ok(steps > 0 && (await app.steps()) > steps);
  });

  it("goes to the step of a clicked line, and shows markup as text", async (test) => {
    const source = 'println("first")\nlaunch(CoroutineName("<i>x</i>")) { println("<b>second</b>") }';
    const app = await PlaygroundPage.running(test, browser, isolated.origin, source);
    await app.ended("finished");
    // Playing moves the lines.
    await app.seek(0);
    await app.page.locator(".output").getByText("<b>second</b>").click();
    await app.page.locator(".caption", { hasText: "#2 <i>x</i> prints <b>second</b> on main." }).waitFor();
  });

  it("works by keyboard, and follows one coroutine", async (test) => {
    const app = await PlaygroundPage.running(test, browser, isolated.origin, HELLO_ON_IO, "Simulated");
    await app.ended("finished");
    await app.page.getByRole("slider", { name: "Step" }).focus();
    const press = async (...keys: string[]) => {
      for (const key of keys) await app.page.keyboard.press(key);
      return app.step();
    };
    assert.equal(await press("End"), await app.steps());
    assert.equal(await press("Home", "ArrowRight", "ArrowRight", "ArrowLeft"), 1);
    await app.page.getByLabel("Follow").selectOption("2");
    await press("ArrowRight");
    assert.match(await app.caption(), /launches #2/);
  });

  it("draws a crowd as one token with a count", async (test) => {
    const source = "fun main() = runBlocking {\n    repeat(5000) { launch { delay(1000) } }\n}";
    const app = await PlaygroundPage.running(test, browser, isolated.origin, source, "Simulated");
    await app.runToEnd();
    await app.seek(await app.steps());
    await app.page.locator("[data-place=done]", { hasText: "×5,000" }).waitFor();
    assert.equal(await app.page.locator(".stage .token").count(), 2);
  });

  it("shows blocked and suspended time apart on the timeline", async (test) => {
    const source = "launch(Dispatchers.IO) { Thread.sleep(50) }\nlaunch { delay(20) }";
    const app = await PlaygroundPage.running(test, browser, isolated.origin, source, "Simulated");
    await app.ended("finished");
    await app.seek(0);
    await app.button("Timeline").click();
    await app.page.locator(".slice.blocked.tint-2", { hasText: "Thread.sleep" }).waitFor();
    await app.page.locator(".slice.suspended.tint-3", { hasText: "delay(20)" }).click();
    await app.page.locator('[data-place="shelf timer"] [data-coroutine="3"]').waitFor();
  });
});

describe("keeping and sharing", () => {
  it("keeps the text through a reload, and through a lesson that is edited", async (test) => {
    const app = await PlaygroundPage.running(test, browser, isolated.origin, 'println("mine")');
    await app.page.reload();
    await app.ended("finished");
    assert.equal(await app.text(), 'println("mine")');
    await app.choose(".library-button", /How is a coroutine created/);
    await app.type('println("another")');
    await app.choose(".library-button", /println\("mine"\)/);
    assert.equal(await app.text(), 'println("mine")');
  });

  it("keeps both texts when another tab has changed the same snippet", async (test) => {
    const app = await PlaygroundPage.running(test, browser, plain.origin, "println(1)", "Simulated");
    await app.page.evaluate(() => {
      for (const [key, value] of Object.entries(localStorage)) localStorage.setItem(key, value.replace("(1)", "(2)"));
    });
    await app.type("println(3)");
    await app.page.locator(".library-button").click();
    await app.page.locator(".draft samp").nth(1).waitFor();
    assert.deepEqual(await app.page.locator(".draft samp").allInnerTexts(), ["println(3)", "println(2)"]);
  });

  it("opens a link at its step and in its mode, and says when one is damaged", async (test) => {
    const app = await PlaygroundPage.running(test, browser, isolated.origin, HELLO_ON_IO, "Simulated");
    await app.ended("finished");
    await app.seek(3);
    await app.button("Share").click();
    await app.page.waitForFunction(() => document.querySelector<HTMLInputElement>(".share input")?.value);
    const link = await app.page.getByLabel("Link").inputValue();

    const visitor = await PlaygroundPage.open(test, browser, link);
    await visitor.ended("finished");
    assert.deepEqual([await visitor.text(), await visitor.step()], [HELLO_ON_IO, 3]);
    assert.ok(await visitor.page.getByRole("radio", { name: "Simulated" }).isChecked());

    await app.page.goto(link.slice(0, -9));
    assert.match(await app.page.getByRole("alert").innerText(), /link is damaged/);
    assert.equal(await app.text(), HELLO_ON_IO);
  });

  it("opens a file in UTF-16, and refuses one in an encoding that it cannot tell", async (test) => {
    const app = await PlaygroundPage.open(test, browser, plain.origin);
    const open = (buffer: Buffer) =>
      app.page.locator("input[type=file]").setInputFiles({ name: "A.kt", mimeType: "text/plain", buffer });
    await open(Buffer.from('\ufeffprintln("café")', "utf16le"));
    await app.page.locator(".output").getByText("café").waitFor();
    await open(Buffer.from('println("naïve")', "latin1"));
    assert.match(await app.page.getByRole("alert").innerText(), /A.kt is not UTF-8/);
    assert.equal(await app.text(), 'println("café")');
  });

  it("opens a file, and exports the snippet, the trace and the stage", async (test) => {
    const app = await PlaygroundPage.open(test, browser, isolated.origin);
    const file = { name: "Hello.kt", mimeType: "text/plain", buffer: Buffer.from(HELLO_ON_IO) };
    await app.page.locator("input[type=file]").setInputFiles(file);
    await app.page.locator(".output").getByText("hello", { exact: true }).waitFor();
    await app.ended("finished");
    const download = async (item: RegExp) => {
      const [saved] = await Promise.all([app.page.waitForEvent("download"), app.choose(".more-button", item)]);
      return readFileSync(await saved.path(), "utf8");
    };
    assert.equal(await download(/Download/), HELLO_ON_IO);
    const { traceEvents } = JSON.parse(await download(/Perfetto/)) as { traceEvents: { ph: string; name: string }[] };
    assert.ok(traceEvents.some(({ ph, name }) => ph === "X" && name === "#2 line 1"));
    assert.match(await download(/stage as SVG/), /^<svg xmlns=.*for blocking work/s);
  });
});

describe("axe-core finds nothing", () => {
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 1280],
    ["light", 360],
  ] as const) {
    it(`in ${colorScheme} at ${width} px`, async (test) => {
      const options = { colorScheme, viewport: { width, height: 800 }, reducedMotion: "reduce" } as const;
      const app = await PlaygroundPage.open(test, browser, isolated.origin, options);
      await app.ended("finished");
      await app.button("Timeline").click();
      await app.page.locator(".timeline .drawing").waitFor();
      await app.seek(9);
      assert.deepEqual(await app.accessibilityFaults(), []);
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), width);
    });
  }
});
