/** Where two schedules of one snippet part. */

import { loadPlainModule, run } from "../engine/index.ts";
import type { Phrase } from "./trace.ts";

export interface Parting {
  step: number;
  /** That step's caption in each run; none for a run that has ended by then. */
  captions: (Phrase[] | undefined)[];
}

export async function findParting(
  source: string,
  debug: boolean,
  schedules: [string, string],
  signal: AbortSignal,
): Promise<Parting> {
  const { Playback } = await loadPlainModule();
  const playbacks = [new Playback(), new Playback()] as const;
  try {
    for (const [index, playback] of playbacks.entries()) {
      await run(source, { debug, schedule: schedules[index], signal, onTracePart: (part) => playback.append(part) });
    }
    const step = playbacks[0].partingFrom(playbacks[1]);
    const scenes = playbacks.map((playback) => playback.scene(step));
    return { step, captions: scenes.map((scene) => (scene.step === step ? scene.caption : undefined)) };
  } finally {
    for (const playback of playbacks) playback.free();
  }
}
