/** Lincheck's model checker, on the unchanged `main` of a program. */

import { peerFiles } from "../cache.ts";
import type { Rig } from "../rig.ts";
import { callMain, compile } from "./jvm.ts";

const driver = (schedules: number) => `
private fun scenario() = main()

object Search {
    @JvmStatic
    fun main(args: Array<String>) {
        try {
            org.jetbrains.lincheck.Lincheck.runConcurrentTest(${schedules}) { scenario() }
            println("passed")
        } catch (failure: org.jetbrains.lincheck.LincheckAssertionError) {
            println(failure.message)
        }
    }
}
`;

/** Searches several times in one new JVM. Gives each search's time, and all that they reported. */
export async function searchWithLincheck(rig: Rig, source: string, schedules: number, searches: number) {
  const compiled = await compile(rig, { path: "Main.kt", source: source + driver(schedules) }, peerFiles(".jar"));
  return callMain(compiled, searches, "Search");
}
