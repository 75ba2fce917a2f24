/** How dist/coroscope.js loads its parts, and replaces those that fail. */

import assert from "node:assert/strict";
import { after, afterEach, describe, it } from "node:test";
import { openModule, runIn, startBrowser } from "../harness/browser.ts";
import { HELLO } from "../harness/snippets.ts";
import { BAIT, plantTrap } from "../harness/trap.ts";

const { browser, isolated, plain, close } = await startBrowser();
after(close);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

describe("the module", () => {
  it("fetches each wasm build only when it is needed, and nothing from elsewhere", async () => {
    const page = await browser.newPage();
    const requested: string[] = [];
    page.on("request", (request) => requested.push(request.url()));
    const wasmCount = () => requested.filter((url) => url.endsWith(".wasm")).length;
    const run = runIn(await openModule(page, isolated));
    const counts = [wasmCount()];
    for (const mode of ["simulated", "simulated", "live", "live"] as const) {
      await run(HELLO, { mode });
      counts.push(wasmCount());
    }
    assert.deepEqual(counts, [0, 1, 1, 2, 2]);
    assert.deepEqual(new Set(requested.map((url) => new URL(url).origin)), new Set([isolated.origin]));
  });

  it("works under a strict content security policy", async () => {
    const page = await openModule(await browser.newPage(), isolated);
    await page.evaluate(() => {
      const content = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
      document.head.append(
        Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
      );
    });
    for (const mode of ["simulated", "live"] as const) {
      assert.equal((await runIn(page)(HELLO, { mode })).stdout, "hello\n");
    }
  });

  for (const mode of ["simulated", "live"] as const) {
    it(`runs ${mode} when it comes from another origin`, async () => {
      const result = await runIn(await openModule(await browser.newPage(), isolated, plain))(HELLO, { mode });
      assert.deepEqual([result.mode, result.stdout], [mode, "hello\n"]);
    });

    it(`says when the ${mode} build cannot be fetched, and tries again`, async () => {
      const page = await openModule(await browser.newPage(), isolated);
      await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
      await assert.rejects(runIn(page)(HELLO, { mode }), /could not load .*\.wasm: HTTP 503/);
      assert.equal((await runIn(page)(HELLO, { mode })).stdout, "hello\n");
    });

    it(`reports a trap in a ${mode} run, and replaces the instance`, async () => {
      const page = await openModule(await browser.newPage(), isolated);
      const run = runIn(page);
      await run(HELLO, { mode });
      const trap = { onText: BAIT };
      await (mode === "live" ? page.evaluate(plantTrap, trap) : page.workers()[0]?.evaluate(plantTrap, trap));
      await assert.rejects(run(`println("${BAIT}")`, { mode }), /This is a bug in Coroscope.*planted/);
      assert.equal((await run(HELLO, { mode })).stdout, "hello\n");
    });
  }
});
