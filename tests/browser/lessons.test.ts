/** Every lesson runs cleanly, and each of its notes finds its step. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, it } from "node:test";
import { parseLesson } from "../../www/lessons/lesson.ts";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const LESSONS = resolve(import.meta.dirname, "../../www/lessons");
const { browser, plain, close } = await startBrowser();
after(close);

for (const file of readdirSync(LESSONS).filter((name) => name.endsWith(".kt"))) {
  const path = join(LESSONS, file);
  const { id, notes, puzzle } = parseLesson(path, readFileSync(path, "utf8"));
  it(`the lesson ${id}`, async (test) => {
    const app = await PlaygroundPage.open(test, browser, `${plain.origin}/#lesson=${id}`);
    await app.runToEnd();
    assert.deepEqual(await app.page.locator(".problems li").allInnerTexts(), []);
    assert.ok(notes.length > 0 || puzzle);
    assert.equal(await app.page.getByRole("button", { name: /^Go to note/ }).count(), notes.length);
  });
}
