import { EngineFault } from "./fault.ts";

const PATIENCE_S = 20;

/**
 * The engine bounds all work that it cannot interrupt. Should something escape that, `onSilence` is called, unless
 * the function that this gives is called first. It counts ticks, so that a sleeping laptop is no silence.
 */
export function watch(onSilence: (fault: EngineFault) => void): () => void {
  let seconds = 0;
  const timer = setInterval(() => {
    if (++seconds < PATIENCE_S) return;
    clearInterval(timer);
    onSilence(new EngineFault(`it gave no answer within its time limit of ${PATIENCE_S} s`));
  }, 1000);
  return () => clearInterval(timer);
}
