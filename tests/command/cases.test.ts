import { describeCases } from "../harness/cases.ts";
import { coroscope } from "../harness/command.ts";
import { observe } from "../harness/recording.ts";

const REJECTED = 3;
const DEADLOCK = 4;

for (const mode of ["simulated", "live"] as const) {
  describeCases(
    "through the command",
    mode,
    async ({ path, debug }) => {
      const { stdout, stderr, exit } = await coroscope("run", path, "--mode", mode, ...(debug ? ["--debug"] : []));
      const errors = [...stderr.matchAll(/\.kt:(\d+):\d+: error: (.*)/g)];
      if (exit === REJECTED && errors.length) {
        return { errors: errors.map(([, line, message = ""]) => ({ line: Number(line), message })) };
      }
      return observe(stdout, stderr, exit === DEADLOCK ? "hang" : exit);
    },
    // A live case that shared the cores with another could miss its timing.
    mode === "live" ? 1 : 2,
  );
}
