/** Which coroutine the panels look at. */

import type { Playhead } from "../../store/playhead.ts";
import type { Inspection, Who } from "../../store/trace.ts";
import { fullName, tint } from "../format.ts";
import { Select } from "../select.tsx";

/** Of the selected coroutine, or else of the one that the step is about. */
export function inspect(playhead: Playhead): Inspection | undefined {
  const { recording, selected, following, scene, step } = playhead;
  const id = selected.value ?? following.value ?? scene.value?.subject?.id ?? 1;
  return recording.value?.outline.cast.coroutines ? recording.value.playback.inspect(step.value, id) : undefined;
}

export function Badge({ who }: { who: Who }) {
  return (
    <span class={`badge ${tint(who.colour)}`}>
      <b>#{who.id}</b> {who.name}
    </span>
  );
}

export function CoroutinePicker({ playhead, who }: { playhead: Playhead; who: Who }) {
  const listed = playhead.recording.value?.outline.coroutines ?? [];
  const selected = playhead.selected.value;
  const options = selected === undefined || listed.some(({ id }) => id === selected) ? listed : [...listed, who];
  return (
    <Select
      label="Coroutine to inspect"
      value={selected}
      onChange={(value) => {
        playhead.selected.value = Number(value) || undefined;
      }}
    >
      <option value="">Each step’s</option>
      {options.map((option) => (
        <option key={option.id} value={option.id}>
          Only {fullName(option)}
        </option>
      ))}
    </Select>
  );
}

export function Unrecorded({ what }: { what: string }) {
  return (
    <p class="remark">
      {what} were not recorded this far. Only the start of a long run is recorded in detail, so that it stays fast.
    </p>
  );
}
