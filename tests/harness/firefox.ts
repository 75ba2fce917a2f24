/** Drives Firefox through geckodriver, which build.sh names. Playwright drives only its own build of Firefox. */

import { Builder, Key, type WebDriver, type WebElement } from "selenium-webdriver";
import { Options, ServiceBuilder } from "selenium-webdriver/firefox.js";

const { GECKODRIVER, FIREFOX, FIREFOX_LIBRARIES } = process.env;
const PATIENCE_MS = 60_000;

export const whyNoFirefox = GECKODRIVER ? undefined : "needs micromamba on Linux, or $GECKODRIVER and Firefox";

export class Firefox {
  readonly driver: WebDriver;

  constructor(downloads: string) {
    const options = new Options()
      .addArguments("--headless", "--width=1440", "--height=900")
      .setPreference("ui.prefersReducedMotion", 1)
      .setPreference("browser.download.folderList", 2)
      .setPreference("browser.download.dir", downloads);
    options.set("timeouts", { script: PATIENCE_MS });
    if (FIREFOX) options.setBinary(FIREFOX);
    const environment = { ...process.env, ...(FIREFOX_LIBRARIES && { LD_LIBRARY_PATH: FIREFOX_LIBRARIES }) };
    const service = new ServiceBuilder(GECKODRIVER).setEnvironment(environment as Record<string, string>);
    this.driver = new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
  }

  /** The value of a JavaScript expression, which may use `await` and `arguments`. */
  evaluate<T>(expression: string, ...args: unknown[]): Promise<T> {
    return this.driver.executeScript(`return (async () => ${expression})()`, ...args);
  }

  /** Waits for an element that has `text` in it, in the document or in a shadow root. It outlasts a reload. */
  find(selector: string, text = ""): Promise<WebElement> {
    const search = (selector: string, text: string) => {
      const hosts = [...document.querySelectorAll("*")];
      const roots = [document, ...hosts.flatMap(({ shadowRoot }) => shadowRoot ?? [])];
      const matches = roots.flatMap((root) => [...root.querySelectorAll(selector)]);
      return matches.find((element) => element.textContent.includes(text) && element.checkVisibility());
    };
    const found = () => this.driver.executeScript<WebElement>(search, selector, text).catch(() => undefined);
    return this.driver.wait(found, PATIENCE_MS, `no ${selector} has "${text}"`, 50) as Promise<WebElement>;
  }

  async click(selector: string, text = ""): Promise<void> {
    await (await this.find(selector, text)).click();
  }

  press(keys: string): Promise<void> {
    return this.driver.actions().sendKeys(keys).perform();
  }

  pressWithControl(key: string): Promise<void> {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }
}
