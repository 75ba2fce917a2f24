/** Run options, and files in and out. */

import { useRef } from "preact/hooks";
import { download } from "../store/download.ts";
import { snippetDeck } from "../talk/fence.ts";
import { Icon } from "../views/icon.tsx";
import { standaloneSvg } from "../views/svg-export.ts";
import { Item, Menu, Switch } from "./menu.tsx";
import type { Playground } from "./playground.ts";

function downloadView(view: "stage" | "timeline"): void {
  const section = document.querySelector(`.${view}`);
  const drawing = section?.querySelector<SVGSVGElement>("svg.drawing");
  if (section && drawing)
    download(`${view}.svg`, "image/svg+xml", standaloneSvg(drawing, getComputedStyle(section).backgroundColor));
}

async function save({ editor, settings, notice }: Playground): Promise<void> {
  try {
    const { saveAsHtml } = await import("../saved/save.ts");
    await saveAsHtml("snippet", snippetDeck(editor.source.peek(), settings.peek()));
  } catch (error) {
    notice.value = (error as Error).message;
  }
}

export function MoreMenu({ playground, timelineOpen }: { playground: Playground; timelineOpen: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const { mode, seed, debug } = playground.settings.value;
  const { title } = playground.opened.value;
  const { recording, steps } = playground.playhead;
  const playback = steps.value > 0 ? recording.value?.playback : undefined;
  return (
    <Menu class="more" label="Options and files" face={<Icon name="more" size={14} />}>
      <h2>Options</h2>
      {mode === "simulated" && (
        <label class="option">
          <span>
            Seed <small>Each seed is another schedule of the threads.</small>
          </span>
          <input
            type="number"
            min={0}
            max={Number.MAX_SAFE_INTEGER}
            required
            value={seed}
            onChange={({ currentTarget }) =>
              currentTarget.reportValidity() && playground.change({ seed: currentTarget.valueAsNumber })
            }
          />
        </label>
      )}
      <Switch title="Debug mode" on={debug} onChange={(debug) => playground.change({ debug })}>
        Thread names include the coroutine.
      </Switch>
      <Switch
        title="Local queues"
        on={playground.playhead.localQueues}
        onChange={(shown) => {
          playground.playhead.localQueues = shown;
        }}
      >
        Show each pool worker’s own queue, and stealing.
      </Switch>
      <h2>Files</h2>
      <Item onChoose={() => picker.current?.click()}>Open a .kt file…</Item>
      <input
        ref={picker}
        type="file"
        accept=".kt,.kts,text/plain"
        hidden
        onChange={async ({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) await playground.openFile(file);
          currentTarget.value = "";
        }}
      />
      <Item
        onChoose={() =>
          download(title.endsWith(".kt") ? title : "Main.kt", "text/plain", playground.editor.source.peek())
        }
      >
        Download the snippet
      </Item>
      <Item onChoose={() => save(playground)}>Save as HTML, to run with no network</Item>
      <Item onChoose={async () => open(await playground.link(new URL("talk.html", location.href).href))}>
        Present in talk mode
      </Item>
      {playback && (
        <>
          <Item
            onChoose={() =>
              download("trace.json", "application/json", JSON.stringify({ traceEvents: playback.perfetto() }))
            }
          >
            Export the trace for Perfetto
          </Item>
          <Item onChoose={() => downloadView("stage")}>Export the stage as SVG</Item>
          {timelineOpen && <Item onChoose={() => downloadView("timeline")}>Export the timeline as SVG</Item>}
        </>
      )}
    </Menu>
  );
}
