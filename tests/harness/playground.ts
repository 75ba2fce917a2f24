/** Drives the playground's page. */

import assert from "node:assert/strict";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Mode } from "../../www/coroscope.ts";
import { encodeLink } from "../../www/store/link.ts";
import { accessibilityFaults } from "./accessibility.ts";

/** A test, or whatever else closes the page when it is over. */
export interface Owner {
  after(cleanUp: () => Promise<void>): unknown;
}

export class PlaygroundPage {
  readonly page: Page;
  readonly requests: string[] = [];

  private constructor(page: Page) {
    this.page = page;
    page.on("request", (request) => this.requests.push(request.url()));
    // The browser takes a moment to begin intercepting these.
    page.on("filechooser", () => {});
  }

  /** With storage of its own, and no service worker. */
  static async open(test: Owner, browser: Browser, url: string, options: BrowserContextOptions = {}) {
    const defaults = { viewport: { width: 1440, height: 900 }, serviceWorkers: "block" } as const;
    return PlaygroundPage.openIn(test, await browser.newPage({ ...defaults, ...options }), url);
  }

  /** The test fails if the page throws. */
  static async openIn(test: Owner, page: Page, url: string) {
    const app = new PlaygroundPage(page);
    const errors: Error[] = [];
    app.page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
      await app.page.close();
      assert.deepEqual(errors, []);
    });
    await app.page.goto(url);
    return app;
  }

  /** Replaces the first visit's example with `source`, and runs it. */
  static async running(test: Owner, browser: Browser, url: string, source: string, mode = "Real threads") {
    const app = await PlaygroundPage.open(test, browser, url);
    await app.page.getByRole("radio", { name: mode }).check();
    await app.ended("finished");
    await app.type(source);
    await app.page.keyboard.press("Control+Enter");
    return app;
  }

  /** Opens `source` as a link, which runs it. */
  static async shared(test: Owner, browser: Browser, url: string, source: string, mode: Mode = "live") {
    const fragment = await encodeLink({ source, settings: { mode, seed: 0, debug: false } });
    return PlaygroundPage.open(test, browser, url + fragment, { reducedMotion: "reduce" });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(menu: string, item: RegExp): Promise<void> {
    await this.page.locator(menu).click();
    await this.page.locator(":popover-open .item", { hasText: item }).click();
  }

  async type(source: string): Promise<void> {
    await this.page.locator(".editor .cm-content").focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(source);
  }

  async text(): Promise<string> {
    return (await this.#lines(".editor")).join("\n");
  }

  output(): Promise<string[]> {
    return this.#lines(".output");
  }

  /** Waits for a status, however often a simulated run pauses on a slow machine, and gives the reason shown for it. */
  async ended(status: string): Promise<string> {
    await this.#goOnUntil(`[data-status=${status}]`);
    return this.page.locator(`.run-status[data-status=${status}] p`).innerText();
  }

  /** Fails at once if the present run ends in any other way than by finishing. */
  async runToEnd(): Promise<void> {
    const status = await this.#goOnUntil(":not([data-status=running], [data-status=unstarted], [data-status=paused])");
    assert.equal(await status.getAttribute("data-status"), "finished", await status.innerText());
  }

  async step(): Promise<number> {
    return Number(await this.#scrubber.inputValue());
  }

  async steps(): Promise<number> {
    return Number(await this.#scrubber.getAttribute("max"));
  }

  async seek(step: number): Promise<void> {
    await this.#scrubber.fill(String(step));
    await this.nextFrame();
  }

  /** Views learn their sizes in a frame. */
  async nextFrame(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits for a token on its way. A locator would look only now and then, and could miss each one. */
  async seesFlight(): Promise<void> {
    await this.page.waitForFunction(() => document.querySelector(".token.flying")?.checkVisibility());
  }

  caption(): Promise<string> {
    return this.page.locator(".caption").innerText();
  }

  /** Each step that is about a coroutine, with the place where its token then lies on the stage. */
  async story(coroutine: number) {
    const story: { caption: string; place: string | null }[] = [];
    await this.seek(0);
    await this.page.getByLabel("Follow").selectOption(String(coroutine));
    for (let last = 0; ; ) {
      await this.button("Step forward").click();
      if ((await this.step()) === last) return story;
      last = await this.step();
      await this.seek(last);
      const place = await this.page.locator(`.resting:has([data-coroutine="${coroutine}"])`).getAttribute("data-place");
      story.push({ caption: await this.caption(), place });
    }
  }

  async accessibilityFaults(): Promise<string[]> {
    await this.nextFrame();
    return accessibilityFaults(this.page);
  }

  async #goOnUntil(selector: string): Promise<Locator> {
    const wanted = this.page.locator(`.run-status${selector}`);
    const waiting = this.page.locator(`.run-status[data-status=paused]:not(${selector})`);
    for (;;) {
      await wanted.or(waiting).waitFor({ state: "attached" });
      if ((await waiting.count()) === 0) return wanted;
      await this.button("Go on").click();
    }
  }

  get #scrubber() {
    return this.page.getByRole("slider", { name: "Step", exact: true });
  }

  /** Without the widgets among the text. */
  #lines(view: string): Promise<string[]> {
    return this.page.locator(`${view} .cm-line`).evaluateAll((lines) =>
      lines.map((line) => {
        const copy = line.cloneNode(true) as Element;
        for (const widget of copy.querySelectorAll("[contenteditable=false]")) widget.remove();
        return copy.textContent;
      }),
    );
  }
}
