/** "Predict the output": the question, and then every output that the snippet can give. */

import { formatCount } from "../views/format.ts";
import { ANSWER, type Player, QUESTION } from "./player.ts";

export function Answers({ player }: { player: Player }) {
  if (player.quiz.value === QUESTION)
    return (
      <p class="question-mark" aria-hidden="true">
        ?
      </p>
    );
  return <pre>{player.result()?.stdout}</pre>;
}

export function QuizFoot({ player }: { player: Player }) {
  const asks = player.quiz.value === QUESTION;
  const goOn = () => {
    if (asks) player.goTo(ANSWER);
    else player.start(true);
  };
  return (
    <div class="foot quiz-foot">
      <p class="caption" aria-live="polite">
        <span>{asks ? "What does this print?" : `It printed this in ${formatCount(1)} run.`}</span>
      </p>
      <button type="button" class="start" onClick={goOn}>
        {asks ? "Reveal the output" : "Watch it run"}
      </button>
    </div>
  );
}
