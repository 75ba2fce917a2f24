import { describeCases, throughModule } from "../harness/cases.ts";
import { run } from "../harness/module.ts";

describeCases("in Node", "simulated", (subject) => throughModule(run, subject, "simulated"));
