/** `<coro-scope>`. It draws a poster until it is first used; only then does it load the player and the engine. */

import type { RunResult } from "../engine/index.ts";
import { adopt, make } from "./dom.ts";
import css from "./frame.css?inline";
import { joined, type Listing, parseListing } from "./listing.ts";
import { type Markup, readMarkup } from "./markup.ts";
import { ATTRIBUTES, picturesOf, readOptions } from "./options.ts";
import type { Player } from "./player.ts";
import { drawPoster, shownCode, stageRows } from "./poster.ts";
import { themeProbe } from "./theme.ts";

/** The `detail` of each event. They all bubble. */
export interface CoroScopeEvents {
  "coroscope-step": { step: number; steps: number };
  "coroscope-end": RunResult;
  "coroscope-edit": { source: string };
  "coroscope-reset": { discarded: string };
}

type CoroScopeEventMap = { [Name in keyof CoroScopeEvents]: CustomEvent<CoroScopeEvents[Name]> };

declare global {
  interface HTMLElementTagNameMap {
    "coro-scope": CoroScopeElement;
  }
  interface HTMLElementEventMap extends CoroScopeEventMap {}
}

/** Node imports the module too. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;
const LISTING_ATTRIBUTES = ["none-markers", "from", "to"];

let playgroundAddress: string | undefined;

export class CoroScopeElement extends Base {
  static readonly observedAttributes = ATTRIBUTES;

  readonly #box = make("div", "coroscope widget");
  readonly #probe = themeProbe((dark) => this.#box.classList.toggle("dark-page", dark));
  readonly #inView = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    this.#inView.disconnect();
    void this.#use(() => {});
  });
  #options = readOptions(this);
  #markup: Markup = { text: "", dependencies: [] };
  #listing = this.#parse("");
  #unfolded = false;
  #failure: string | undefined;
  #waking: Promise<Player | undefined> | undefined;
  #player: Player | undefined;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    adopt(root, css);
    root.append(this.#probe.element, make("div", "shell", this.#box));
    Object.assign(this.#box, { part: "frame", role: "group", ariaLabel: "Kotlin example" });
    // The parser or a framework may add the code later.
    new MutationObserver(() => this.#read()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** The code with the reader's edits. Setting it is an edit; the element's content is what `reset` goes back to. */
  get source(): string {
    const { written, sample, indent } = this.#listing;
    return joined(written, sample, indent);
  }

  set source(text: string) {
    this.#markup.text ||= text;
    this.#open(this.#parse(text));
  }

  get step(): number {
    return this.#player?.position.value ?? 0;
  }

  /** Frameworks set a property where there is one. */
  set step(step: number | string) {
    this.setAttribute("step", String(step));
  }

  get steps(): number {
    return this.#player?.playhead.steps.value ?? 0;
  }

  /** The steps that `next` and `previous` go to. */
  get waypoints(): number[] {
    return this.#player?.waypoints.value ?? [];
  }

  get playing(): boolean {
    return this.#player?.playhead.playing.value ?? false;
  }

  /** Loads the engine and runs the code, unless that is done. Gives undefined for a run that has not ended. */
  run(): Promise<RunResult | undefined> {
    if (this.#player?.runner.state.peek().phase === "failed") this.#player.run();
    else this.#player?.catchUp();
    return this.#use((player) => player.result());
  }

  async play(): Promise<void> {
    await this.#use((player) => player.play());
  }

  pause(): void {
    this.#player?.playhead.pause();
  }

  async seek(step: number): Promise<void> {
    await this.#use((player) => player.goTo(step));
  }

  /** Gives false at the end. */
  async next(): Promise<boolean> {
    return (await this.#use((player) => player.move(1))) ?? false;
  }

  async previous(): Promise<boolean> {
    return (await this.#use((player) => player.move(-1))) ?? false;
  }

  /** Goes back to the author's code and the first step. */
  reset(): void {
    const discarded = this.source;
    this.source = this.#markup.text;
    if (discarded !== this.source) this.#emit("coroscope-reset", { discarded });
  }

  /** Puts the caret in the code. */
  async edit(offset?: number): Promise<void> {
    (await this.#wake())?.focusEditor(offset);
  }

  /** Takes the author's code from elsewhere than the element's content. */
  fill(markup: Markup): void {
    this.#markup = markup;
    this.source = markup.text;
  }

  connectedCallback(): void {
    this.#options = readOptions(this);
    this.#read();
    this.#probe.read();
    this.#draw();
  }

  /** An element that is only moved stays awake. */
  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#inView.disconnect();
      this.#player?.destroy();
      this.#player = this.#waking = undefined;
    });
  }

  attributeChangedCallback(name: string, was: string | null, value: string | null): void {
    if (was === value) return;
    this.#options = readOptions(this);
    if (LISTING_ATTRIBUTES.includes(name)) this.source = this.source;
    this.#player?.configure(this.#options);
    this.#draw();
  }

  get #mistake(): string | undefined {
    return this.#markup.mistake ?? this.#options.mistake;
  }

  #parse(text: string): Listing {
    return parseListing(text, this.#markup.dependencies, this.#options);
  }

  #read(): void {
    const markup = readMarkup(this);
    if (markup.text && JSON.stringify(markup) !== JSON.stringify(this.#markup)) this.fill(markup);
  }

  #open(listing: Listing): void {
    this.#listing = listing;
    this.#box.style.setProperty("--rows", String(stageRows(listing)));
    this.#player?.open(listing);
    this.#draw();
  }

  #emit<Name extends keyof CoroScopeEvents>(name: Name, detail: CoroScopeEvents[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #toggleFold(): void {
    this.#unfolded = !this.#unfolded;
    this.#player?.fold(this.#unfolded);
    this.#draw();
    this.#box.querySelector<HTMLElement>(".fold")?.focus({ preventScroll: true });
  }

  /** The frame's size depends on nothing that the run finds out, so waking moves nothing on the page. */
  #draw(): void {
    if (!this.isConnected) return;
    const [box, options, listing] = [this.#box, this.#options, this.#listing];
    const lines = shownCode(listing, this.#unfolded).split("\n");
    const columns = lines.reduce((most, line) => Math.max(most, line.replaceAll("\t", "    ").length), 1);
    const measures = { "code-lines": lines.length, "code-columns": columns, pictures: picturesOf(options).length };
    for (const [name, value] of Object.entries(measures)) box.style.setProperty(`--${name}`, String(value));
    box.style.height = options.height ?? "";
    box.dataset.theme = options.theme ?? "page";
    box.dataset.views = [...options.views, ...(measures.pictures > 0 ? ["pictures"] : [])].join(" ");
    for (const name of ["slide", "inert"] as const) box.classList.toggle(name, options[name]);
    box.classList.toggle("sized", !!options.height);
    if (this.#player) return;

    const runs = !this.#mistake && !options.inert;
    const start = async () => {
      const hadFocus = this.matches(":focus-within");
      // The button is gone by then, and the reader may have begun to type elsewhere.
      await this.#use((player) => player.start(hadFocus && document.activeElement === document.body));
    };
    const parts = drawPoster({
      listing,
      options,
      unfolded: this.#unfolded,
      message: this.#mistake ?? this.#failure,
      onRun: runs ? start : undefined,
      onCaret: (offset) => options.readonly || this.edit(this.#unfolded ? 0 : offset),
      onFold: () => this.#toggleFold(),
    });
    box.replaceChildren(...parts);
    if (!this.#failure && (options.autoplay || options.step !== undefined)) this.#inView.observe(this);
  }

  async #use<T>(use: (player: Player) => T): Promise<T | undefined> {
    const player = await this.#wake();
    await player?.settled();
    return player && player === this.#player ? use(player) : undefined;
  }

  async #wake(): Promise<Player | undefined> {
    if (this.#mistake || this.#options.inert) return undefined;
    this.#waking ??= this.#load();
    return this.#waking;
  }

  async #load(): Promise<Player | undefined> {
    this.#box.ariaBusy = "true";
    try {
      // The engine's script is the smaller, and fetches the rest of the engine while the player's is on its way.
      const [{ loaded }] = await Promise.all([
        import("./mount.tsx"),
        import("../engine/index.ts").then(({ prepare }) => void prepare("simulated")),
      ]);
      const { mount } = await loaded();
      if (!this.isConnected) return undefined;
      this.#player ??= mount(this.#box, this.#listing, this.#options, {
        playground: playgroundAddress,
        unfolded: this.#unfolded,
        authorsListing: () => this.#parse(this.#markup.text),
        onEdit: (listing) => {
          this.#listing = listing;
          this.#draw();
          this.#emit("coroscope-edit", { source: this.source });
        },
        onStep: (detail) => this.#emit("coroscope-step", detail),
        onEnd: (result) => this.#emit("coroscope-end", result),
        onFold: () => this.#toggleFold(),
        onReset: () => this.reset(),
      });
      this.#failure = undefined;
    } catch (error) {
      this.#failure = (error as Error).message;
      this.#draw();
    } finally {
      this.#box.ariaBusy = null;
      if (!this.#player) this.#waking = undefined;
    }
    return this.#player;
  }
}

/** `playground` is where "Open in Coroscope" leads, for a widget with no attribute of that name. */
export function defineElement(playground?: string): void {
  playgroundAddress = playground;
  if (!customElements.get("coro-scope")) customElements.define("coro-scope", CoroScopeElement);
}
