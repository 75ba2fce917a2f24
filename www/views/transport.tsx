/** Play, step, scrub, follow and speed. */

import { useMemo, useRef } from "preact/hooks";
import { type Playhead, SPEEDS } from "../store/playhead.ts";
import { clamp, formatCount, formatTime, fullName, tint } from "./format.ts";
import { Icon } from "./icon.tsx";
import { Select } from "./select.tsx";
import { useSize } from "./size.ts";

/** Narrower segments would blur into each other. */
const LEAST_SEGMENT_PX = 3;

function toggleCalls({ throughCalls }: Playhead): void {
  throughCalls.value = !throughCalls.peek();
}

/** False for a key that belongs to the browser, or to the control that has the focus. */
export function isShortcut(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (within("[contenteditable=true], select, textarea, input:not([type=range]), [popover]")) return false;
  return event.key !== " " || !within("button, a, summary");
}

export function handleTransportKey(playhead: Playhead, event: KeyboardEvent): void {
  if (!isShortcut(event)) return;
  const changeSpeed = (by: number) => {
    const index = clamp(SPEEDS.indexOf(playhead.speed.peek()) + by, 0, SPEEDS.length - 1);
    playhead.speed.value = SPEEDS[index] ?? 1;
  };
  const actions: Record<string, () => void> = {
    " ": () => playhead.toggle(),
    ArrowRight: () => playhead.stepForward(),
    PageDown: () => playhead.stepForward(),
    ArrowLeft: () => playhead.stepBack(),
    PageUp: () => playhead.stepBack(),
    Home: () => playhead.seek(0),
    End: () => playhead.seek(Infinity),
    h: () => toggleCalls(playhead),
    "<": () => changeSpeed(-1),
    ">": () => changeSpeed(1),
  };
  const action = actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function Scrubber({ playhead }: { playhead: Playhead }) {
  const track = useRef<HTMLDivElement>(null);
  const { width } = useSize(track);
  const [recording, step, steps] = [playhead.recording.value, playhead.step.value, playhead.steps.value];
  const ribbon = useMemo(() => {
    const colours = [...(recording?.playback.colours(Math.floor(width / LEAST_SEGMENT_PX)) ?? [])];
    const pitch = width / colours.length;
    const gap = pitch >= 7 ? 2 : 0;
    return colours.map((colour, index) => (
      <rect
        key={index}
        class={tint(colour)}
        x={index * pitch + gap / 2}
        width={pitch - gap + (gap ? 0 : 0.5)}
        height={6}
        rx={gap * 1.5}
      />
    ));
  }, [recording, width]);
  return (
    <div class="scrubber" ref={track} style={{ "--played": `${steps > 0 ? (100 * step) / steps : 0}%` }}>
      <svg aria-hidden="true">{ribbon}</svg>
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`Step ${step} of ${steps}`}
        min={0}
        max={steps}
        value={step}
        disabled={steps === 0}
        onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Position({ playhead }: { playhead: Playhead }) {
  const [steps, call] = [formatCount(playhead.steps.value), playhead.call.value];
  return (
    <span class="position" style={{ "--digits": steps.length }}>
      <b>{formatCount(playhead.step.value)}</b> of {steps}
      <span class="clock">{call === undefined ? formatTime(playhead.scene.value?.time ?? 0) : `call ${call + 1}`}</span>
    </span>
  );
}

export function Transport({ playhead }: { playhead: Playhead }) {
  const playing = playhead.playing.value;
  const empty = playhead.steps.value === 0;
  return (
    <fieldset class="transport" aria-label="Playback" disabled={empty}>
      <button
        type="button"
        class="plain"
        aria-label="Step back"
        title="Step back (←)"
        onClick={() => playhead.stepBack()}
      >
        <Icon name="previous" size={14} />
      </button>
      <button
        type="button"
        class="play"
        aria-label={playing ? "Pause" : "Play"}
        title="Play or pause (Space)"
        onClick={() => playhead.toggle()}
      >
        <Icon name={playing ? "pause" : "play"} size={14} />
      </button>
      <button
        type="button"
        class="plain"
        aria-label="Step forward"
        title="Step forward (→)"
        onClick={() => playhead.stepForward()}
      >
        <Icon name="next" size={14} />
      </button>
      <Scrubber playhead={playhead} />
      <Position playhead={playhead} />
      <button
        type="button"
        class="plain through-calls"
        aria-label="Step through the library’s calls"
        title="Under the hood: step through the library’s calls too (H)"
        aria-pressed={playhead.throughCalls.value}
        onClick={() => toggleCalls(playhead)}
      >
        <Icon name="calls" size={15} />
      </button>
      <Select
        class="follow"
        label="Follow"
        value={playhead.following.value}
        onChange={(value) => {
          playhead.following.value = Number(value) || undefined;
        }}
      >
        <option value="">Follow all</option>
        {playhead.recording.value?.outline.coroutines.map((who) => (
          <option key={who.id} value={who.id}>
            Follow {fullName(who)}
          </option>
        ))}
      </Select>
      <Select
        label="Speed"
        title="Speed (< and >)"
        value={playhead.speed.value}
        onChange={(value) => {
          playhead.speed.value = Number(value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </Select>
    </fieldset>
  );
}
