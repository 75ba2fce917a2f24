/** Programs that have no recording of their own, so real Kotlin is asked what they print. */

import type { Case } from "../harness/cases.ts";
import { observe } from "../harness/recording.ts";
import { cached } from "./cache.ts";
import { compile, printedOnJvm } from "./peers/jvm.ts";
import { withSize } from "./programs.ts";
import type { Rig } from "./rig.ts";

export async function recorded(rig: Rig, name: string, source: string): Promise<Case> {
  const path = `${name}.kt`;
  const stdout = await cached(["stdout", path, source], async () => printedOnJvm(await compile(rig, { path, source })));
  const outcomes = [{ ...observe(stdout, "", 0), seen: 1 }];
  return { path, source, debug: false, recording: { recorded_on: "the oracle", debug: false, outcomes } };
}

export const sized = (rig: Rig, name: string, size: number) => recorded(rig, name, withSize(name, size));
