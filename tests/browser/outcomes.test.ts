/** The Outcomes panel, being the scheduler, and how races and deadlocks are shown. */

import assert from "node:assert/strict";
import { after, describe, it, type TestContext } from "node:test";
import type { BrowserContextOptions, Locator } from "playwright-core";
import { encodeLink } from "../../www/store/link.ts";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const { browser, plain, isolated, close } = await startBrowser();
after(close);

const lesson = (test: TestContext, id: string, options?: BrowserContextOptions) =>
  PlaygroundPage.open(test, browser, `${plain.origin}/#lesson=${id}`, options);

async function snippet(test: TestContext, source: string, site = plain, schedule?: string) {
  const link = await encodeLink({ source, settings: { mode: "simulated", seed: 0, debug: false, schedule } });
  return PlaygroundPage.open(test, browser, `${site.origin}/${link}`);
}

const texts = async (found: Locator) => (await found.allTextContents()).map((it) => it.replace(/\s+/g, " ").trim());
const printed = async (app: PlaygroundPage) => (await app.output()).join(" ").trim();
const arrived = (app: PlaygroundPage) => app.page.locator(".scheduler[aria-busy=false]").waitFor();

/** The playhead may arrive while the run, its output and its choices are still growing. */
async function settled(app: PlaygroundPage): Promise<void> {
  await arrived(app);
  await app.page.locator(".run-status:not([data-status=running])").waitFor();
}

/** Opens the panel, and gives its verdict once the search is over, however slow the machine is. */
async function searched(app: PlaygroundPage): Promise<string> {
  await app.button("Outcomes").click();
  for (;;) {
    const summary = app.page.locator(".summary[data-phase=over]");
    if (!/search ended before|came to an end/.test(await summary.innerText())) return summary.locator("h3").innerText();
    await app.button("Search longer").click();
  }
}

const turnOf = (app: PlaygroundPage, id: number) => app.page.locator(".turns button", { hasText: `#${id} ` });

/** Has each of these coroutines make the next step, by the key that its button shows. */
async function pick(app: PlaygroundPage, ...coroutines: number[]): Promise<void> {
  for (const id of coroutines) {
    await settled(app);
    await app.page.keyboard.press(await turnOf(app, id).locator("kbd").innerText());
  }
  await settled(app);
}

describe("the Outcomes panel", () => {
  it("lists the order quiz's twelve with their laws, plays one, and goes to where two part", async (test) => {
    const app = await lesson(test, "order");
    assert.equal(await searched(app), "Exactly 12 outcomes");
    assert.deepEqual(await texts(app.page.locator(".laws > *")), [
      "Always",
      "It prints the same 4 lines.",
      "4 comes before 1.",
      "Varies",
      "2 and 3 can come before or after 4 or 1.",
    ]);
    await app.button("1. 2 3 4 1").press("Enter");
    await settled(app);
    assert.equal(await printed(app), "2 3 4 1");
    await app.page.keyboard.press("ArrowDown");
    await app.page.keyboard.press("Enter");
    await app.page.locator("[aria-current=true]", { hasText: "2 4 1 3" }).waitFor();

    const step = Number(/\d+/.exec(await app.page.locator(".parting p b").innerText()));
    const captions: string[] = [];
    for (const [side, output] of Object.entries({ "In 1": "2 3 4 1", "In 2": "2 4 1 3" })) {
      const jump = app.page.locator(".parting button", { hasText: side });
      await jump.click();
      await settled(app);
      assert.deepEqual([await app.step(), await printed(app)], [step, output]);
      assert.deepEqual(await texts(jump), [`${side} ${await app.caption()}`]);
      await app.seek(step - 1);
      captions.push(await app.caption());
    }
    assert.equal(captions[0], captions[1]);
    assert.deepEqual(await app.accessibilityFaults(), []);

    await app.button("Run 100 times").click();
    assert.match(
      await app.page.getByRole("alert").innerText(),
      /Real threads cannot run here.*not cross-origin isolated/,
    );
  });

  it("claims nothing as always while it may lack outcomes, and pages through many", async (test) => {
    const app = await snippet(test, 'println("dice"); println(Random.nextInt(10, 60))');
    assert.match(await searched(app), /^At least \d+ outcomes$/);
    await app.button("Search longer").click();
    await app.page.getByText("1–40 of 50").waitFor();
    await app.button("Stop searching").click();
    await app.page.getByText(/random numbers, which can only be sampled/).waitFor();
    assert.deepEqual((await texts(app.page.locator(".laws > *"))).slice(0, 2), ["So far", "dice comes first."]);
    await app.button("Next page").click();
    await app.button("41. dice 50").waitFor();
    await app.page.getByLabel("Filter the outcomes").fill("DICE 17");
    await app.page.getByText("1–1 of 1", { exact: true }).waitFor();
    assert.deepEqual(await texts(app.page.locator(".outcome")), ["8. dice 17"]);
    assert.deepEqual(await app.accessibilityFaults(), []);

    await app.type('println("<b>only</b>")');
    await app.page.getByText("Exactly 1 outcome").waitFor();
    assert.deepEqual(await texts(app.page.locator(".outcome")), ["1. <b>only</b>"]);
    await app.type("println(nothing)");
    await app.page.getByText("Mend the errors, and the outcomes will appear here.").waitFor();
  });

  it("counts runs on real threads beside their outcomes, whichever worker printed", async (test) => {
    const source = `fun main() = runBlocking {
      withContext(Dispatchers.IO) { println(Thread.currentThread().name + " " + Any()) } }`;
    const app = await snippet(test, source, isolated);
    assert.equal(await searched(app), "Exactly 1 outcome");
    await app.button("Run 100 times").click();
    await app.button("Run 100 more times").waitFor({ timeout: 120_000 });
    assert.deepEqual(await texts(app.page.locator(".outcome .runs")), ["100×"]);
    assert.deepEqual(await app.accessibilityFaults(), []);
  });

  it("gives what only real threads print a row of its own, and can stop them", async (test) => {
    const source = `fun main() { val start = System.nanoTime(); repeat(1000) { listOf(it) }
      println(System.nanoTime() > start); Thread.sleep(200) }`;
    const app = await snippet(test, source, isolated);
    await searched(app);
    await app.button("Run 100 times").click();
    await app.page.locator(".outcome", { hasText: "true seen only on real threads" }).waitFor();
    await app.button("Stop running").click();
    await app.button("Run 100 more times").waitFor();
    assert.equal(await app.page.locator(".summary h3").innerText(), "At least 2 outcomes");
  });
});

describe("being the scheduler", () => {
  const RACE = `fun main() = runBlocking {
    val job = launch(Dispatchers.Default) { println("child") }
    println("parent")
    job.join()
    println(job.isCancelled)
}`;

  it("starts from the run's output, keeps the playhead, undoes, cancels and shares", async (test) => {
    const app = await snippet(test, RACE);
    await app.runToEnd();
    const seeded = await printed(app);
    await app.button("Be the scheduler").press("Enter");
    await settled(app);
    assert.equal(await app.page.locator(".whence").innerText(), "This schedule prints what your last run printed.");
    assert.equal(await printed(app), seeded);

    await app.button("Start over").click();
    await settled(app);
    const step = await app.step();
    await pick(app, 2, 2);
    assert.deepEqual([await app.step(), await printed(app)], [step + 2, "child parent false"]);
    assert.match(await app.caption(), /^#2 job prints child/);
    await app.page.keyboard.press("u");
    await app.page.keyboard.press("u");
    await settled(app);
    assert.deepEqual([await app.step(), await printed(app)], [step, "parent child false"]);

    await app.page.keyboard.press("c");
    await app.page.getByText("Cancel which job?").waitFor();
    await pick(app, 2);
    assert.equal(await app.caption(), "You cancel #2 job before it has started.");
    assert.deepEqual(await app.accessibilityFaults(), []);

    await app.button("Share").click();
    await app.page.waitForFunction(() => document.querySelector<HTMLInputElement>(".share input")?.value);
    const other = await PlaygroundPage.open(test, browser, await app.page.getByLabel("Link").inputValue());
    await settled(other);
    assert.deepEqual([await other.step(), await printed(other)], [step + 1, "parent true"]);

    await other.type(RACE.replace("parent", "mother"));
    await other.page.locator(".output .cm-line", { hasText: "mother" }).waitFor();
    await other.runToEnd();
    assert.equal(await other.page.locator(".scheduler").count(), 0);
    assert.match(await printed(other), /false$/);
  });

  it("names a damaged schedule, and can start over", async (test) => {
    const app = await snippet(test, RACE, plain, "s1-nonsense");
    assert.match(await app.ended("failed"), /no schedule, or a damaged one/);
    await app.button("Start over").click();
    await app.runToEnd();
    assert.equal(await printed(app), "parent child false");
  });

  it("steers a run that never ends", async (test) => {
    const source = `fun main() = runBlocking {
      launch(Dispatchers.Default) { while (true) delay(10) }; println("launched") }`;
    const app = await snippet(test, source, plain, "s1");
    await app.button("Start over").click();
    await arrived(app);
    await app.page.keyboard.press("c");
    await app.page.getByText("Cancel which job?").waitFor();
    await turnOf(app, 2).click();
    await app.runToEnd();
  });
});

describe("the puzzle", () => {
  async function finish(app: PlaygroundPage): Promise<string> {
    await app.page.keyboard.press("End");
    return app.page.locator(".goal", { hasText: /Solved|Not this time/ }).innerText();
  }

  it("of the order is not solved by the usual schedule, but by the right one", async (test) => {
    const app = await lesson(test, "puzzle-order", { viewport: { width: 360, height: 740 } });
    await settled(app);
    assert.match(await finish(app), /^Not this time/);
    await app.button("Start over").click();
    await pick(app, 1, 1, 4, 4, 3, 3, 2, 2, 1);
    assert.match(await finish(app), /^Solved/);
    assert.equal(await printed(app), "3 2 1 lift-off");
    assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.deepEqual(await app.accessibilityFaults(), []);
  });

  it("of the lost update shows the four accesses in the editor and the Findings", async (test) => {
    const app = await lesson(test, "puzzle-lost-update", { colorScheme: "dark" });
    await pick(app, 1, 2, 2);
    assert.equal(await app.caption(), "#2 small reads balance: 0.");
    await pick(app, 3, 3, 3, 2);
    assert.deepEqual(await texts(app.page.locator(".evidence")), [
      "1. #2 small on worker-2 reads balance: 0",
      "4. #2 small on worker-2 writes 10 to balance",
      "2. #3 large on worker-1 reads balance: 0",
      "3. #3 large on worker-1 writes 100 to balance",
    ]);
    assert.match(await finish(app), /^Solved/);
    await app.button("Findings 1").click();
    await app.page.getByRole("button", { name: /line 8 writes 100/ }).click();
    await app.page.locator(".caption", { hasText: "#3 large writes 100 to balance." }).waitFor();
    assert.deepEqual(await app.accessibilityFaults(), []);
  });

  it("of the deadlock shows who waits for whom", async (test) => {
    const app = await lesson(test, "puzzle-deadlock");
    await pick(app, 1, 2, 2, 3, 3);
    assert.equal(await app.caption(), "#3 clerk takes paper.");
    assert.match(await finish(app), /^Solved/);
    await app.button("Who waits for whom?").click();
    await app.page.locator(".parts.circle").waitFor();
    assert.deepEqual(await texts(app.page.locator(".parts li")), [
      "#3 clerk line 14 waits for pen, which #2 poet took at line 6",
      "#2 poet line 7 waits for paper, which #3 clerk took at line 13",
    ]);
    assert.equal(await app.page.locator(".evidence").count(), 2);
    assert.deepEqual(await app.accessibilityFaults(), []);
  });
});
