/** dist/ on a host that sets no headers: the playground's service worker. */

import assert from "node:assert/strict";
import { after, describe, it, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { isolationHeaders } from "../../www/hosting/isolation.ts";
import { SERVICE_WORKER } from "../../www/hosting/release.ts";
import { launchBrowser, runIn } from "../harness/browser.ts";
import { printedBy } from "../harness/host.ts";
import { PlaygroundPage } from "../harness/playground.ts";
import { HELLO } from "../harness/snippets.ts";
import { StaticHost } from "../harness/static-host.ts";

const browser = await launchBrowser();
after(() => browser.close());

const ON_IO = 'launch(Dispatchers.IO) { println("forty-two") }';
const FOLDER = "/tools/play/";

/** A host with the playground in FOLDER, and a browser that has never been there. */
async function newcomer(test: TestContext) {
  const [host, context] = await Promise.all([StaticHost.start(test), browser.newContext({ reducedMotion: "reduce" })]);
  const url = host.deploy(FOLDER);
  await context.addInitScript(`
    if (top === self && location.host) sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
    globalThis.kept = new Promise((heard) => navigator.serviceWorker?.addEventListener("message", heard)).then(() => {});
  `);
  const visit = async (address = url) => {
    const app = await PlaygroundPage.openIn(test, await context.newPage(), address);
    await app.runToEnd();
    return app;
  };
  /** Visits, and stays until the release is in the cache. */
  const settle = async () => {
    const app = await visit();
    await app.page.evaluate("kept");
    return app;
  };
  return { host, context, url, visit, settle };
}

const loads = (page: Page) => page.evaluate(() => Number(sessionStorage.loads));
const isIsolated = (page: Page) => page.evaluate(() => crossOriginIsolated);
const workers = (page: Page) =>
  page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).map((it) => it.active?.scriptURL));
const cached = (page: Page) =>
  page.evaluate(async () => {
    const [name = ""] = await caches.keys();
    return (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname).sort();
  });

async function assertRunsLive(app: PlaygroundPage): Promise<void> {
  await app.page.getByRole("radio", { name: "Real threads" }).check();
  await app.type(ON_IO);
  await app.page.keyboard.press("Control+Enter");
  await app.page.locator(".output .cm-line", { hasText: "forty-two" }).waitFor();
  assert.doesNotMatch(await app.ended("finished"), /simulated/);
}

async function openPanel(app: PlaygroundPage, title: string): Promise<void> {
  await app.button(title).click();
  await app.page.getByRole("region", { name: title }).first().waitFor();
}

describe("a first visit", () => {
  it("gets real threads by one reload, which keeps the address, and needs none later", async (test) => {
    const { url, visit } = await newcomer(test);
    const address = `${url}index.html?from=mail#lesson=blocked-suspended-queued`;
    const app = await visit(address);
    assert.deepEqual([await loads(app.page), app.page.url()], [2, address]);
    await assertRunsLive(app);
    const { page } = await visit();
    assert.deepEqual([await loads(page), await isIsolated(page)], [1, true]);
  });

  it("reloads only once, and simulates, where the worker is bypassed", async (test) => {
    const { context, url } = await newcomer(test);
    const page = await context.newPage();
    const devTools = await context.newCDPSession(page);
    await devTools.send("Network.enable");
    await devTools.send("Network.setBypassServiceWorker", { bypass: true });
    const app = await PlaygroundPage.openIn(test, page, url);
    assert.match(await app.ended("finished"), /simulated/);
    assert.equal(await loads(page), 2);
  });

  it("does not reload under the user's hands where the worker is slow to come, but says to", async (test) => {
    const { context, visit } = await newcomer(test);
    let deliver = () => {};
    const shown = new Promise<void>((resolve) => (deliver = resolve));
    await context.route(`**/${SERVICE_WORKER}`, (route) => shown.then(() => route.continue()));
    const { page } = await visit();
    deliver();
    await page.locator(".obstacle", { hasText: "Reload the page" }).waitFor();
    assert.equal(await loads(page), 1);
  });

  it("simulates with no reload where the worker's file is missing", async (test) => {
    const { host, visit } = await newcomer(test);
    host.files.delete(FOLDER + SERVICE_WORKER);
    const app = await visit();
    assert.match(await app.ended("finished"), /simulated/);
    assert.equal(await loads(app.page), 1);
  });
});

describe("after one visit", () => {
  it("everything works offline, even what that visit did not use", async (test) => {
    const { host, context, url, visit, settle } = await newcomer(test);
    const { page } = await settle();
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await page.close();
    host.state = "unreachable";
    const app = await visit(`${url}index.html?offline`);
    await assertRunsLive(app);
    await openPanel(app, "Timeline");
    await Promise.all([app.page.waitForEvent("download"), app.choose(".more-button", /Save as HTML/)]);
  });

  it("a talk works offline, with the deck that its address names", async (test) => {
    const { host, context, url } = await newcomer(test);
    host.files.set("/deck.md", `\`\`\`kotlin\n${HELLO}\`\`\``);
    const { page } = await PlaygroundPage.openIn(test, await context.newPage(), `${url}talk.html?deck=/deck.md`);
    await page.evaluate("kept");
    host.state = "unreachable";
    await page.reload();
    assert.deepEqual([await printedBy(page.locator("coro-scope")), await isIsolated(page)], ["hello\n", false]);
  });

  it("to a host with headers, which needs no reload, the page opens though that fails or never answers", async (test) => {
    const { host, visit, settle } = await newcomer(test);
    host.headers = isolationHeaders;
    assert.equal(await loads((await settle()).page), 1);
    for (const state of [503, "silent"] as const) {
      host.state = state;
      assert.ok(await isIsolated((await visit()).page));
    }
  });
});

describe("a new release", () => {
  it("opens at the next visit, leaves an open tab working with its text, and then replaces the old", async (test) => {
    const { host, settle } = await newcomer(test);
    const old = await settle();
    host.deploy(FOLDER, 2);
    const { page } = await settle();
    assert.equal(await page.title(), "2 Coroscope");
    await page.close();

    await old.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await old.button("Update").waitFor();
    await openPanel(old, "Timeline");
    await assertRunsLive(old);
    assert.deepEqual([await old.page.title(), await loads(old.page)], ["1 Coroscope", 2]);

    await Promise.all([old.page.waitForEvent("load"), old.button("Update").click()]);
    await old.ended("finished");
    assert.deepEqual([await old.page.title(), await old.text()], ["2 Coroscope", ON_IO]);
    await old.page.evaluate("kept");
    const present = [...host.files.keys()].filter((path) => /\/assets\/|\.html$/.test(path));
    assert.deepEqual(await cached(old.page), present.sort());
  });

  it("that is only half uploaded leaves the old one for use offline", async (test) => {
    const { host, visit, settle } = await newcomer(test);
    await (await settle()).page.close();
    host.deploy(FOLDER, 2);
    const missing = [...host.files.keys()].find((path) => path.includes("/timeline-")) as string;
    host.files.delete(missing);
    const { page } = await visit();
    while (!host.missed.includes(missing)) await page.waitForTimeout(50);
    host.state = "unreachable";
    const app = await visit();
    assert.equal(await app.page.title(), "1 Coroscope");
    await openPanel(app, "Timeline");
  });
});

describe("other pages", () => {
  it("in the playground's folder are not isolated, and get the host's files of the day", async (test) => {
    const { host, context, url, settle } = await newcomer(test);
    await settle();
    const page = await context.newPage();
    for (const edition of ["first", "second"]) {
      host.files.set(`${FOLDER}guide/index.html`, `${edition} <script src="../assets/site.js"></script>`);
      host.files.set(`${FOLDER}assets/site.js`, `document.title = "${edition}"`);
      const response = await page.goto(`${url}guide/`);
      assert.deepEqual(
        [response?.fromServiceWorker(), await isIsolated(page), await page.innerText("body"), await page.title()],
        [false, false, edition, edition],
      );
    }
  });

  it("that use the module, or frame the playground, register nothing", async (test) => {
    const { host, context, url } = await newcomer(test);
    host.files.set(`${FOLDER}guide.html`, '<iframe src="./" width="1000" height="700"></iframe>');
    const page = await context.newPage();
    await page.goto(`${url}guide.html`);
    await page.evaluate('import("./coroscope.js").then((module) => void (globalThis.coroscope = module))');
    assert.equal((await runIn(page)(HELLO, { mode: "live" })).stdout, "hello\n");
    await page.frameLocator("iframe").locator("[data-status=finished]").waitFor();
    assert.deepEqual(await workers(page), []);
  });

  it("keep a service worker that they have on the same folder", async (test) => {
    const { host, context, url, visit } = await newcomer(test);
    host.files.set(`${FOLDER}guide.html`, "").set(`${FOLDER}sw.js`, "");
    const page = await context.newPage();
    await page.goto(`${url}guide.html`);
    await page.evaluate('navigator.serviceWorker.register("sw.js").then(() => navigator.serviceWorker.ready)');
    assert.deepEqual(await workers((await visit()).page), [`${url}sw.js`]);
  });

  it("that take over the playground's address are shown as they are, and end its worker", async (test) => {
    const { host, settle } = await newcomer(test);
    const { page } = await settle();
    host.files.set(`${FOLDER}index.html`, "Another project");
    await page.reload();
    assert.deepEqual(
      [await page.innerText("body"), await isIsolated(page), await workers(page), await page.evaluate("caches.keys()")],
      ["Another project", false, [], []],
    );
  });
});
