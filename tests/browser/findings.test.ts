/** The Findings and Flow panels, and channels and hot flows on the stage. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, it, type TestContext } from "node:test";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const { browser, plain, close } = await startBrowser();
after(close);

const findingsCase = (name: string) => readFileSync(new URL(`../cases/findings/${name}.kt`, import.meta.url), "utf8");

/** Waits until the snippet has printed `last`, and the run is over. */
async function ran(test: TestContext, source: string, last: string) {
  const app = await PlaygroundPage.running(test, browser, plain.origin, source, "Simulated");
  await app.runToEnd();
  await app.page.locator(".output .cm-line", { hasText: last }).waitFor();
  await app.seek(0);
  return app;
}

describe("Findings", () => {
  it("are counted on their button, and lead to their line and moment by keyboard", async (test) => {
    const app = await ran(test, findingsCase("blocked-event-loop"), "tick");
    await app.button("Findings 1").click();
    const finding = app.page.getByRole("region", { name: "Findings" }).getByRole("listitem");
    assert.match(await finding.innerText(), /An event loop was blocked\s+line 5.*#2 held main in Thread.sleep/s);
    await finding.getByRole("button").press("Enter");
    await app.page.locator(".thread.blocked").waitFor();
    assert.match(await app.caption(), /#2 blocks main in Thread.sleep/);
    assert.deepEqual(await app.accessibilityFaults(), []);
  });

  it("name a raced variable, and go once it is locked", async (test) => {
    const app = await ran(test, findingsCase("raced-counter"), "true");
    await app.button("Findings 1").click();
    await app.page.getByRole("button", { name: /Two threads raced on a variable line 9/ }).click();
    await app.page.locator(".caption", { hasText: /counter.*nothing orders the two/ }).waitFor();
    await app.type(findingsCase("locked-counter").replace("10_000", "100"));
    await app.page.getByText("Nothing stands out in this run.").waitFor();
  });
});

describe("the stage", () => {
  it("shows a channel's buffer fill and empty, with its values as text", async (test) => {
    const source = `val tags = Channel<String>(2); tags.send("<b>"); tags.send("i"); tags.close()
      for (tag in tags) println("got $tag")`;
    const app = await ran(test, source, "got i");
    const seen: string[] = [];
    for (let step = 0, steps = await app.steps(); step <= steps; step++) {
      await app.seek(step);
      const held = (await app.page.locator('[data-conduit="tags"] .buffer .parcel').allTextContents()).join(" ");
      if (held !== seen.at(-1)) seen.push(held);
    }
    assert.deepEqual(seen, ["", '"<b>"', '"<b>" "i"', '"i"', ""]);
    assert.match(
      (await app.page.locator(".stage > svg").getAttribute("aria-label")) ?? "",
      /tags holds nothing, closed/,
    );
  });

  it("shows a state flow's value and subscribers", async (test) => {
    const source = `val score = MutableStateFlow(0); launch { println("won " + score.first { it > 0 }) }
      yield(); score.value = 7`;
    const app = await ran(test, source, "won 7");
    while (!(await app.caption()).includes("makes 7 the value of score")) await app.seek((await app.step()) + 1);
    const card = await app.page.locator('[data-conduit="score"] text').allTextContents();
    assert.deepEqual(card, ["score", "StateFlow", "1 subscriber", "7"]);
  });
});

describe("the Flow panel", () => {
  it("has a line for each operator, with the coroutine that each value ran in", async (test) => {
    const source = 'flowOf(1, 2).flowOn(Dispatchers.IO).map { it * 10 }.collect { println("got $it") }';
    const app = await ran(test, source, "got 20");
    await app.button("Flow").click();
    const panel = app.page.getByRole("region", { name: "Flow" });
    await panel.locator("table").waitFor();
    const rows = (await panel.locator("tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());
    assert.deepEqual(rows, ["flowOf line 1 1 #2 2 #2", "flowOn line 1 1 #1 2 #1", "map line 1 10 #1 20 #1"]);
    await panel.getByRole("button", { name: "10 #1 on main" }).click();
    await app.page.locator(".caption", { hasText: "map emits 10 in #1 on main." }).waitFor();
    assert.equal(await panel.locator('.marble.future[aria-label^="20"]').count(), 1);
    assert.deepEqual(await app.accessibilityFaults(), []);
  });
});
