/** The six questions of the first lessons, answered through the panels. */

import assert from "node:assert/strict";
import { after, describe, it, type TestContext } from "node:test";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const { browser, plain, close } = await startBrowser();
after(close);

/** A simulated run, with some panels open. */
class Closer {
  readonly app: PlaygroundPage;

  private constructor(app: PlaygroundPage) {
    this.app = app;
  }

  static async lesson(test: TestContext, name: string, ...panels: string[]) {
    const app = await PlaygroundPage.open(test, browser, `${plain.origin}/#lesson=${name}`, {
      reducedMotion: "reduce",
    });
    await app.ended("finished");
    const closer = new Closer(app);
    for (const panel of panels) await closer.open(panel);
    return closer;
  }

  async open(title: string): Promise<void> {
    await this.app.button(title).click();
    await this.panel(title).waitFor();
  }

  panel(title: string) {
    return this.app.page.getByRole("region", { name: title });
  }

  /** `printed` tells its run from the one before. */
  async run(source: string, printed: string): Promise<void> {
    await this.app.type(source);
    await this.app.page.keyboard.press("Control+Enter");
    await this.app.runToEnd();
    await this.app.page.locator(".output .cm-line", { hasText: printed }).first().waitFor();
  }

  async seek(caption: RegExp): Promise<void> {
    for (let step = 1; step <= (await this.app.steps()); step++) {
      await this.app.seek(step);
      if (caption.test(await this.app.caption())) return;
    }
    assert.fail(`no step says ${caption}`);
  }

  async texts(selector: string): Promise<string[]> {
    return (await this.app.page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  }

  /** From the left. */
  async origins(): Promise<string[]> {
    const [names, origins] = [await this.texts(".origins dt"), await this.texts(".origins dd")];
    return names.map((name, index) => `${name}: ${origins[index]}`);
  }

  /** Asserts that the step's calls include these, in this order. */
  async calls(...expected: string[]): Promise<string[]> {
    const calls = await this.texts(".hood .own");
    let from = 0;
    for (const call of expected) {
      from = 1 + calls.findIndex((shown, index) => index >= from && `${shown} `.startsWith(`${call} `));
      assert.ok(from > 0, `${call} is missing or out of order in:\n${calls.join("\n")}`);
    }
    return calls;
  }
}

const lacks = (calls: string[], name: RegExp) =>
  assert.deepEqual(
    calls.filter((call) => name.test(call)),
    [],
  );

describe("the panels answer", () => {
  it("how a coroutine is created, in each start mode", async (test) => {
    const page = await Closer.lesson(test, "creation", "Under the hood", "State machine");
    await page.seek(/launches #2 queued/);
    await page.calls("CoroutineStart.invoke DEFAULT", "startCoroutineCancellable", "create", "intercepted");
    assert.match(await page.panel("State machine").innerText(), /class MainKt\$main\$1\$queued\$1 : SuspendLambda/);
    await page.seek(/creates #3 lazy/);
    lacks(await page.calls("LazyStandaloneCoroutine", "create", "CoroutineStart.invoke LAZY"), /^intercepted|dispatch/);
    await page.seek(/launches #4 atomic/);
    await page.calls("CoroutineStart.invoke ATOMIC", "startCoroutine", "DispatchedContinuation.resumeWith");
    await page.seek(/#5 eager/);
    lacks(await page.calls("CoroutineStart.invoke UNDISPATCHED", "invokeSuspend launch { }, label 0"), /^intercepted/);
    assert.deepEqual(await page.texts(".branch[aria-current=true] .own"), ['println("UNDISPATCHED")', "delay(10)"]);
    await page.seek(/prints label 1/);
    assert.deepEqual(await page.texts(".branch[aria-current=true] .own"), ['println("label 1")']);
    assert.deepEqual(await page.texts(".listing .now"), ["= 1"]);
  });

  it("how + builds a context, with the interceptor last", async (test) => {
    const page = await Closer.lesson(test, "context", "Inspector");
    await page.seek(/launches #2/);
    assert.deepEqual(await page.texts(".context > .combined > .combined > .element"), [
      "CoroutineName a",
      "Job Active",
    ]);
    assert.deepEqual(await page.texts(".context > .combined > .element"), ["IO interceptor"]);
  });

  it("where the dispatcher of a DispatchedContinuation comes from", async (test) => {
    const page = await Closer.lesson(test, "dispatched-continuation", "Inspector", "Under the hood");
    for (const [coroutine, dispatcher, origin] of [
      ["#2 inherits", "BlockingEventLoop", /^inherited from #1$/],
      ["#3 passes", "IO", /^passed at line \d+, replaced BlockingEventLoop$/],
      ["#4 lacks", "Default", /^added by newCoroutineContext$/],
    ] as const) {
      await page.seek(RegExp(`launches ${coroutine}`));
      assert.match((await page.origins()).at(-1)?.replace(`${dispatcher}: `, "") ?? "", origin);
      await page.calls(`context[ContinuationInterceptor] → ${dispatcher}`, `DispatchedContinuation ${dispatcher},`);
      assert.ok((await page.texts(".frame dd")).includes(`DispatchedContinuation[${dispatcher}] cached`));
    }
  });

  it("why an interceptor sees a child, but not one on Main", async (test) => {
    const page = await Closer.lesson(test, "interceptor", "Inspector", "Under the hood");
    await page.seek(/#2 heir/);
    assert.equal((await page.origins()).at(-1), "Spy: inherited from #1 parent");
    await page.calls("context[ContinuationInterceptor] → Spy", "interceptContinuation");
    await page.seek(/#3 onMain/);
    assert.match((await page.origins()).at(-1) ?? "", /^Main: passed at line \d+, replaced Spy$/);
    lacks(await page.calls("context[ContinuationInterceptor] → Main"), /Spy/);
  });

  it("how Main reaches the main thread, and what immediate changes", async (test) => {
    const page = await Closer.lesson(test, "main", "Under the hood");
    await page.seek(/#1 posted/);
    await page.calls("isDispatchNeeded → true", "HandlerContext.dispatch", "handler.post");
    await page.seek(/#2 direct/);
    lacks(await page.calls("isDispatchNeeded → false", "executeUnconfined", "invokeSuspend"), /handler\.post/);
    await page.seek(/takes #1 posted/);
    await page.calls("Handler.dispatchMessage", "DispatchedContinuation.run", "invokeSuspend");
    await page.seek(/#2 direct switches away from IO/);
    await page.calls("isDispatchNeeded → true", "handler.post");
  });

  it("in which order four launches print, also on pools", async (test) => {
    const page = await Closer.lesson(test, "order", "Under the hood");
    const order = async () => (await page.app.output()).join("").replace(/\D/g, "");
    assert.match(await order(), /4.*1/);
    for (const [coroutine, call] of [
      [2, "BlockingEventLoop.dispatch"],
      [3, "LimitedDispatcher.dispatch"],
      [4, "DefaultScheduler.dispatch"],
      [5, "executeUnconfined"],
    ] as const) {
      await page.seek(RegExp(`#${coroutine}`));
      await page.calls("launch", call);
    }
    const source = await page.app.text();
    const onPool = (threads: number, mark: string) =>
      page.run(source.replace("runBlocking<Unit> {", `runBlocking<Unit>(pool(${threads})) { println("${mark}")`), mark);
    await onPool(1, "one");
    assert.match(await order(), /4.*1/);
    await onPool(2, "two");
    assert.match(await order(), /1.*4/);
  });

  it("what a launch on IO does, call by call", async (test) => {
    const page = await Closer.lesson(test, "main", "Inspector", "Under the hood");
    await page.run('launch(Dispatchers.IO) { println("hello") }', "hello");
    await page.seek(/launches #2/);
    assert.deepEqual(await page.origins(), [
      "Job: made by launch, replaced #1’s job",
      "IO: passed at line 1, replaced Main",
    ]);
    await page.calls(
      ...["launch IO", "newCoroutineContext", "StandaloneCoroutine", "CoroutineStart.invoke"],
      ...["createCoroutineUnintercepted", "create", "intercepted", "context[ContinuationInterceptor] → IO"],
      ...["interceptContinuation", "DispatchedContinuation", "isDispatchNeeded → true", "DefaultIoScheduler.dispatch"],
      "CoroutineScheduler.dispatch",
    );
    await page.seek(/takes #2/);
    await page.calls("TaskImpl.run", "DispatchedContinuation.run", "BaseContinuationImpl.resumeWith", "invokeSuspend");
  });
});

describe("the panels", () => {
  const FAILURE = `supervisorScope {
    launch(CoroutineExceptionHandler { _, _ -> println("handled") }) {
        launch { delay(100) }
        launch { error("<b>boom</b>") }
    }
}`;

  it("show a failure going up, cancellation going down, and where it stops", async (test) => {
    const page = await Closer.lesson(test, "main", "Jobs", "Inspector", "State machine");
    await page.run(FAILURE, "handled");
    await page.app.seek(await page.app.steps());
    assert.deepEqual(await page.texts(".jobs .note"), [
      "its failure stops at the supervisor; handed to its CoroutineExceptionHandler",
      "↓ cancelled by its parent",
      "↑ its failure goes to its parent",
    ]);
    assert.deepEqual(await page.texts(".jobs .up samp"), ["IllegalStateException: <b>boom</b>"]);
    await page.seek(/#3.* suspends/);
    assert.deepEqual(await page.app.accessibilityFaults(), []);
    await page.open("Under the hood");
    assert.deepEqual(await page.app.accessibilityFaults(), []);
  });

  it("keep to a coroutine whose token is clicked", async (test) => {
    const page = await Closer.lesson(test, "creation");
    await page.seek(/launches #4/);
    await page.app.page.locator('.stage [data-coroutine="3"]').click();
    await page.panel("Inspector").waitFor();
    await page.app.button("Step forward").click();
    assert.deepEqual(await page.texts(".inspector .badge, .inspector .frame small"), ["#3 lazy", "line 5", "New"]);
  });

  it("say so where a run is too long for detail", async (test) => {
    const page = await Closer.lesson(test, "main", "Jobs", "Inspector", "Under the hood");
    await page.run('repeat(5000) { launch { delay(1) } }\nprintln("launched")', "launched");
    await page.app.seek(await page.app.steps());
    assert.equal(await page.app.page.getByText("were not recorded this far").count(), 3);
  });
});

it("a panel that cannot be fetched says so", async (test) => {
  const { app } = await Closer.lesson(test, "blocked-suspended-queued");
  await app.page.route("**/jobs-*.js", (route) => route.abort());
  await app.button("Jobs").click();
  assert.match(await app.page.getByRole("alert").innerText(), /^The Jobs panel could not be loaded/);
});
