/** What `npm pack` makes, installed in an empty folder outside the checkout. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it, type TestContext } from "node:test";
import { build, createServer, type InlineConfig, preview } from "vite";
import { isolationHeaders } from "../../www/hosting/isolation.ts";
import { launchBrowser } from "../harness/browser.ts";
import { pressRun, widget } from "../harness/host.ts";
import { PlaygroundPage } from "../harness/playground.ts";
import { inRepository } from "../harness/repository.ts";
import { HELLO } from "../harness/snippets.ts";

const project = realpathSync(mkdtempSync(join(tmpdir(), "coroscope-user-")));
after(() => rmSync(project, { recursive: true }));

const write = (name: string, text: string) => writeFileSync(join(project, name), text);
const execute = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: project, encoding: "utf8" });

write("package.json", '{ "type": "module" }');
const tarball = execute("npm", "pack", "--silent", "--ignore-scripts", inRepository(".")).trim();
execute("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);

describe("the tarball", () => {
  it("runs a snippet in Node, which then exits", () => {
    write("hello.js", `import { run } from "coroscope"; console.log((await run(${JSON.stringify(HELLO)})).stdout);`);
    assert.equal(execute(process.execPath, "hello.js"), "hello\n\n");
  });

  it("has types that hold in a strict project", () => {
    write(
      "typed.ts",
      `import { check, type RunResult, run } from "coroscope";
      const result: RunResult = await run("", { mode: "live", onOutput: (text) => text.trim() });
      export const line: number | undefined = (await check(result.stdout))[0]?.line;
      document.querySelector("coro-scope")?.addEventListener("coroscope-step", ({ detail }) => detail.step.toFixed());
      // @ts-expect-error
      await run("", { mode: "fast" });
      // @ts-expect-error
      result.status === "done";`,
    );
    for (const module of ["nodenext", "preserve"]) {
      const flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--lib", "es2022", "--module", module];
      assert.equal(execute(inRepository("node_modules/.bin/tsc"), ...flags, "typed.ts"), "");
    }
  });
});

describe("the tarball in a Vite project", async () => {
  write("index.html", `<script type="module" src="./main.js"></script><output></output>${widget(HELLO)}`);
  write(
    "main.js",
    `import { run } from "coroscope";
    const results = await Promise.all(["simulated", "live"].map((mode) => run(${JSON.stringify(HELLO)}, { mode })));
    document.querySelector("output").textContent = results.map(({ mode, stdout }) => mode + " " + stdout).join("");`,
  );
  const address = { host: "127.0.0.1", port: 0, headers: isolationHeaders };
  const config: InlineConfig = { root: project, base: "/app/", logLevel: "error", server: address, preview: address };
  const browser = await launchBrowser();
  after(() => browser.close());

  async function assertWorks(test: TestContext, url: string | undefined): Promise<void> {
    const { page } = await PlaygroundPage.open(test, browser, url as string);
    assert.equal(await page.locator("output:not(:empty)").textContent(), "simulated hello\nlive hello\n");
    assert.equal(await pressRun(page.locator("coro-scope")), "hello\n");
  }

  it("runs both ways, and shows a widget, once built", async (test) => {
    await build(config);
    const server = await preview(config);
    test.after(() => server.close());
    await assertWorks(test, server.resolvedUrls?.local[0]);
  });

  it("does so on the development server", async (test) => {
    const server = await (await createServer(config)).listen();
    test.after(() => server.close());
    await assertWorks(test, server.resolvedUrls?.local[0]);
  });
});
