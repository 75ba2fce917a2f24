import "../styles/fonts.ts";
import { keepOffline } from "../hosting/client.ts";
import { openAddress } from "./opening.ts";
import { startTalk } from "./start.tsx";

await startTalk(openAddress, "./index.html");
void keepOffline();
