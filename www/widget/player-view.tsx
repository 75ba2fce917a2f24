/** The chosen views of a widget that is awake, in the poster's places. */

import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { EditorView } from "../editor/editor-view.tsx";
import { StageMessage } from "../editor/stage-message.tsx";
import { Caption } from "../views/caption.tsx";
import { Output } from "../views/output.tsx";
import type { PanelProps } from "../views/panel.tsx";
import { PANELS } from "../views/panel-list.ts";
import { Stage } from "../views/stage/stage.tsx";
import { Status } from "../views/status.tsx";
import { Transport } from "../views/transport.tsx";
import { programOf } from "./listing.ts";
import { picturesOf } from "./options.ts";
import type { Player } from "./player.ts";
import { canUnfold, drawListing, foldLabel } from "./poster.ts";
import { Answers, QuizFoot } from "./prediction.tsx";

/** More than the frame ever shows. */
const MOST_LINES = 30;

interface Props {
  player: Player;
  /** Views have been added to the page. */
  onShown(): void;
}

function Picture({ player, onShown, name }: Props & { name: string }) {
  const [panel, setPanel] = useState<{ View: ComponentType<PanelProps> }>();
  useEffect(() => {
    PANELS.find(({ title }) => title.toLowerCase().replaceAll(" ", "-") === name)
      ?.load()
      .then(
        (View) => setPanel({ View }),
        (error: Error) => {
          player.notice.value = error.message;
        },
      );
  }, [player, name]);
  useLayoutEffect(onShown);
  if (name !== "stage") return panel ? <panel.View playhead={player.playhead} /> : <div class="panel" />;
  return (
    <div class="scenery">
      <Stage playhead={player.playhead} />
      <StageMessage workbench={player} />
    </div>
  );
}

/** A link must have its address before it is clicked, and making one takes a moment. */
function PlaygroundLink({ player }: { player: Player }) {
  const { playhead, options, settings, host } = player;
  const page = options.value.playground ?? host.playground;
  const [href, setHref] = useState<string>();
  const [program, step] = [programOf(player.listing.value), playhead.playing.value ? undefined : playhead.step.value];
  useEffect(() => {
    let isCurrent = true;
    if (page)
      void player.link(new URL(page, document.baseURI).href, program).then((link) => isCurrent && setHref(link));
    return () => {
      isCurrent = false;
    };
  }, [player, page, program, step, settings.value]);
  if (!page) return null;
  return (
    <a class="open" href={href} target="_blank" rel="noopener">
      Open <span>in Coroscope </span>
      <span aria-hidden="true">↗</span>
    </a>
  );
}

/** An ordinary end needs no remark, and any other but a limit is told when the playhead gets there. */
function Remark({ player }: { player: Player }) {
  const { runner, playhead, notice } = player;
  const state = runner.apparentState.value;
  if (notice.value) {
    return (
      <p class="run-status bad" role="alert">
        {notice.value}
      </p>
    );
  }
  const atEnd = playhead.isAtEnd.value;
  const isUnusual = state.phase === "ended" && !["finished", "rejected"].includes(state.result.status);
  const unexplained =
    state.phase === "ended" && state.result.status === "rejected" && state.result.diagnostics.length === 0;
  const isLimited =
    (state.phase === "ended" && state.result.status === "limit") || playhead.recording.value?.outline.truncated;
  return state.phase === "paused" || state.phase === "failed" || isLimited || unexplained || (isUnusual && atEnd) ? (
    <Status runner={runner} onRetry={() => player.run()} />
  ) : null;
}

function Foot({ player }: { player: Player }) {
  const { playhead, host } = player;
  const reset = () => {
    host.onReset();
    player.focusControls();
  };
  return (
    <div class="foot">
      <Remark player={player} />
      <Caption playhead={playhead} />
      <div class="footbar">
        <Transport playhead={playhead} />
        {player.isEdited() ? (
          <button type="button" class="plain" onClick={reset}>
            Reset
          </button>
        ) : (
          <span class="mode">Simulated</span>
        )}
        <PlaygroundLink player={player} />
      </div>
    </div>
  );
}

export function PlayerView({ player, onShown }: Props) {
  const [options, listing, unfolded] = [player.options.value, player.listing.value, player.unfolded.value];
  const [pictures, quiz] = [picturesOf(options), player.quiz.value !== undefined];
  useLayoutEffect(onShown);
  return (
    <>
      {options.views.includes("code") && (
        <div class="desk" style={{ "--indent": listing.indent.replaceAll("\t", "    ").length }}>
          <div class="sizer" ref={(sizer) => sizer?.replaceChildren(drawListing(listing, unfolded, MOST_LINES))} />
          <EditorView editor={player.editor} />
          {canUnfold(listing, options) && (
            <button
              type="button"
              class="fold"
              title={foldLabel(unfolded)}
              aria-label={foldLabel(unfolded)}
              aria-expanded={unfolded}
              onClick={player.host.onFold}
            />
          )}
        </div>
      )}
      {options.views.includes("output") &&
        (quiz ? (
          <div key="hidden" class="printed-pane waiting">
            {pictures.length > 0 ? (
              <>
                <b>Output</b>
                <p>Hidden until you watch it run.</p>
              </>
            ) : (
              <Answers player={player} />
            )}
          </div>
        ) : (
          <div class="printed-pane">
            <Output runner={player.runner} />
          </div>
        ))}
      {pictures.length > 0 && (
        <div class="pictures">
          {quiz ? (
            <Answers player={player} />
          ) : (
            pictures.map((name) => <Picture key={name} name={name} player={player} onShown={onShown} />)
          )}
        </div>
      )}
      {quiz ? <QuizFoot player={player} /> : <Foot player={player} />}
    </>
  );
}
