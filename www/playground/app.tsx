/** The playground's page. */

import { useCallback, useRef, useState } from "preact/hooks";
import { EditorView } from "../editor/editor-view.tsx";
import { RUN_KEYS, StageMessage } from "../editor/stage-message.tsx";
import { Caption } from "../views/caption.tsx";
import { Choice } from "../views/choice.tsx";
import { Icon } from "../views/icon.tsx";
import { Output } from "../views/output.tsx";
import { Stage } from "../views/stage/stage.tsx";
import { Status } from "../views/status.tsx";
import { Transport } from "../views/transport.tsx";
import { LibraryMenu } from "./library-menu.tsx";
import { MoreMenu } from "./more-menu.tsx";
import { Notes } from "./notes.tsx";
import { OpenPanels, PanelButtons, PanelDock, useCallsPanel, useTokenSelection } from "./panels.tsx";
import type { Playground } from "./playground.ts";
import { SchedulerBar, SchedulerButton } from "./scheduler-bar.tsx";
import { ShareMenu } from "./share-menu.tsx";

interface Props {
  playground: Playground;
}

function RunControls({ playground }: Props) {
  const { runner, settings, obstacle } = playground;
  const stops = runner.looksActive.value;
  return (
    <>
      <Choice
        label="How to run"
        options={{ live: "Real threads", simulated: "Simulated" }}
        value={settings.value.mode}
        disabled={obstacle.value ? "live" : undefined}
        onChange={(mode) => playground.change({ mode })}
      />
      <button type="button" class="primary" onClick={() => (stops ? runner.stop() : playground.run())}>
        <Icon name={stops ? "stop" : "play"} />
        {stops ? "Stop" : "Run"}
        {!stops && <kbd>{RUN_KEYS}</kbd>}
      </button>
    </>
  );
}

function Notice({ playground: { notice } }: Props) {
  if (!notice.value) return null;
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <div class="notice" role="alert">
      <Icon name="alert" size={14} />
      <p>{notice.value}</p>
      <button type="button" class="plain" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="cross" />
      </button>
    </div>
  );
}

function Theatre({ playground }: Props) {
  const { playhead, editor, opened, stale, obstacle } = playground;
  const theatre = useRef<HTMLDivElement>(null);
  const lineY = useCallback((line: number) => (theatre.current?.offsetLeft ? editor.lineY(line) : undefined), [editor]);
  const { lesson } = opened.value;
  const isScheduling = playground.scheduler.isOn.value;
  return (
    <div class="theatre" ref={theatre}>
      {obstacle.value && !isScheduling && (
        <p class="obstacle">
          <b>Simulated.</b> {obstacle.value}
        </p>
      )}
      <div class="scenery">
        <Stage playhead={playhead} lineY={lineY} />
        <StageMessage workbench={playground} />
      </div>
      <div class="narration">
        <Caption playhead={playhead} />
        <Transport playhead={playhead} />
      </div>
      {isScheduling && <SchedulerBar playground={playground} />}
      {lesson && !lesson.puzzle && !isScheduling && (
        <Notes playhead={playhead} notes={stale.value ? [] : lesson.notes} />
      )}
    </div>
  );
}

function DeadlockButton({ playground: { playhead }, panels }: Props & { panels: OpenPanels }) {
  const deadlock = playhead.findings.value.find(({ mistake }) => mistake === "deadlock");
  if (!deadlock) return null;
  const explain = () => {
    playhead.seek(deadlock.step);
    void panels.open("Findings");
  };
  return (
    <button type="button" class="why" onClick={explain}>
      Who waits for whom?
    </button>
  );
}

export function App({ playground }: Props) {
  const [panels] = useState(() => new OpenPanels(playground));
  useTokenSelection(panels, playground);
  useCallsPanel(panels, playground);
  const docks = (["bottom", "side"] as const).filter((dock) => panels.in(dock).length > 0);
  return (
    <>
      <header class="top">
        <h1>
          <svg viewBox="0 0 22 22" width={22} height={22} aria-hidden="true">
            <circle cx={11} cy={11} r={9.8} />
            <circle cx={11} cy={11} r={5.6} />
          </svg>
          <span>Coroscope</span>
        </h1>
        <LibraryMenu playground={playground} />
        {playground.isOutdated.value && (
          <button type="button" title="Reload with the new release of Coroscope" onClick={() => location.reload()}>
            Update
          </button>
        )}
        <ShareMenu playground={playground} />
        <MoreMenu playground={playground} timelineOpen={panels.has("Timeline")} />
        <RunControls playground={playground} />
        <Notice playground={playground} />
      </header>
      <main class={docks.map((dock) => `with-panel with-${dock}`).join(" ")}>
        <div class="desk">
          <EditorView editor={playground.editor} />
          <Output runner={playground.runner} />
        </div>
        <Theatre playground={playground} />
        <PanelDock panels={panels} dock="side" playground={playground} />
        <PanelDock panels={panels} dock="bottom" playground={playground} />
      </main>
      <footer>
        <Status runner={playground.runner} link={() => playground.link()} />
        <DeadlockButton playground={playground} panels={panels} />
        <PanelButtons findings={playground.playhead.recording.value?.outline.findings ?? 0} panels={panels}>
          <SchedulerButton playground={playground} />
        </PanelButtons>
      </footer>
    </>
  );
}
