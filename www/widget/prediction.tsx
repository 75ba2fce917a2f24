/** "Predict the output": the question, and then every output that the snippet can give. */

import type { Exploration, Outcome } from "../engine/index.ts";
import { formatCount } from "../views/format.ts";
import { ANSWER, type Player, QUESTION } from "./player.ts";

const MOST_OUTCOMES = 60;
const MOST_CHARACTERS = 2000;
/** More answers than this are set in smaller type. */
const FEW = 6;

function Answer({ outcome: { stdout, status, reason }, onWatch }: { outcome: Outcome; onWatch(): void }) {
  const text = stdout.length > MOST_CHARACTERS ? `${stdout.slice(0, MOST_CHARACTERS)}…` : stdout.replace(/\n$/, "");
  return (
    <li>
      <button type="button" class="answer" title="Step through this run" onClick={onWatch}>
        {stdout ? <samp>{text}</samp> : <small>Nothing is printed.</small>}
        {status !== "finished" && <small class="ending">{reason}</small>}
      </button>
    </li>
  );
}

export function Answers({ player }: { player: Player }) {
  const outcomes = player.answers.value?.found.outcomes ?? [];
  if (player.quiz.value === QUESTION || outcomes.length === 0) {
    return (
      <p class="question-mark" aria-hidden="true">
        ?
      </p>
    );
  }
  const watch = (schedule: string) => {
    player.watch(schedule);
    player.focusControls();
  };
  return (
    <ul class={outcomes.length > FEW ? "answers many" : "answers"} aria-label="Possible outputs">
      {outcomes.slice(0, MOST_OUTCOMES).map((outcome) => (
        <Answer key={outcome.schedule} outcome={outcome} onWatch={() => watch(outcome.schedule)} />
      ))}
      {outcomes.length > MOST_OUTCOMES && <li class="rest">and {formatCount(outcomes.length - MOST_OUTCOMES)} more</li>}
    </ul>
  );
}

function verdict({ complete, outcomes, diagnostics }: Exploration): string {
  if (diagnostics.some(({ severity }) => severity === "error")) return "Nothing: it does not compile.";
  const count = formatCount(outcomes.length);
  if (complete) return outcomes.length === 1 ? "It always prints this." : `It prints one of these ${count}.`;
  return `The search found ${outcomes.length === 1 ? "this" : `these ${count}`}, and there may be more.`;
}

export function QuizFoot({ player }: { player: Player }) {
  const [asks, answers] = [player.quiz.value === QUESTION, player.answers.value];
  const answer = answers?.isFinal ? verdict(answers.found) : (player.notice.value ?? "Trying every order…");
  return (
    <div class="foot quiz-foot">
      <p class="caption" aria-live="polite">
        <span>{asks ? "What does this print?" : answer}</span>
      </p>
      <button type="button" class="start" onClick={() => (asks ? player.goTo(ANSWER) : player.start(true))}>
        {asks ? "Reveal the output" : "Watch it run"}
      </button>
    </div>
  );
}
