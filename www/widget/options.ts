/** What a widget's attributes mean. docs/embedding.md lists them. */

const VIEWS = "code output stage timeline jobs inspector under-the-hood state-machine flow findings".split(" ");
const THEMES: Record<string, "light" | "dark"> = { light: "light", idea: "light", dark: "dark", darcula: "dark" };

export const ATTRIBUTES = `views seed schedule debug step stops autoplay readonly predict height theme layout playground
  data-highlight-only folded-button none-markers from to mode data-target-platform args`.split(/\s+/);

export type Options = ReturnType<typeof readOptions>;

export function readOptions(element: Element) {
  const mistakes: string[] = [];
  const text = (name: string) => element.getAttribute(name)?.trim();
  const flag = (name: string) => (text(name) ?? "false") !== "false";
  const list = (name: string) => text(name)?.match(/[^\s,]+/g) ?? undefined;
  const whole = (name: string, value = text(name)) => {
    if (!value) return undefined;
    if (/^\d{1,15}$/.test(value)) return Number(value);
    mistakes.push(`${name} takes whole numbers, and "${value}" is not one.`);
    return undefined;
  };

  const views = list("views") ?? VIEWS.slice(0, 3);
  for (const view of views.filter((view) => !VIEWS.includes(view))) {
    mistakes.push(`There is no view "${view}". The views are ${VIEWS.join(", ")}.`);
  }
  // The answer needs a place.
  if (flag("predict") && views.join() === "code") views.push("output");
  const height = text("height")?.replace(/^[\d.]+$/, "$&px");
  if (height && !CSS.supports("height", height))
    mistakes.push(`height takes a CSS length, and "${height}" is not one.`);
  // A site's sanitiser knows nothing of this attribute, and an address such as `javascript:…` would run in its page.
  const playground = text("playground");
  const protocol =
    playground && URL.canParse(playground, document.baseURI) && new URL(playground, document.baseURI).protocol;
  const isPage = !playground || ["http:", "https:", location.protocol].includes(protocol || "");
  if (!isPage) mistakes.push(`playground takes the address of a page, and "${playground}" is not one.`);
  // Other languages, other platforms and arguments are Kotlin Playground's; such a block would not run as it does there.
  const isForeign = (text("mode") ?? "kotlin") !== "kotlin" || (text("data-target-platform") ?? "java") !== "java";
  const inert = element.hasAttribute("data-highlight-only") || isForeign || !!text("args");
  const options = {
    views: inert ? ["code"] : [...new Set(views)],
    seed: whole("seed") ?? 0,
    schedule: text("schedule") || undefined,
    debug: flag("debug"),
    step: text("step") === "end" ? Infinity : whole("step"),
    stops: (list("stops") ?? []).flatMap((stop) => whole("stops", stop) ?? []).sort((a, b) => a - b),
    autoplay: flag("autoplay"),
    readonly: flag("readonly"),
    predict: flag("predict"),
    height,
    theme: THEMES[text("theme") ?? ""],
    slide: text("layout") === "slide" && !inert,
    playground: isPage ? playground : "",
    inert,
    foldable: text("folded-button") !== "false",
    markers: !element.hasAttribute("none-markers"),
    from: whole("from"),
    to: whole("to"),
  };
  return { ...options, mistake: mistakes[0] };
}

/** The chosen views that go in the area beside or under the code and the output. */
export const picturesOf = ({ views }: Options) => views.filter((view) => view !== "code" && view !== "output");
