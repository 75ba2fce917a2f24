/** The lessons, and the user's own snippets. */

import { lessons } from "../lessons/index.ts";
import { Icon } from "../views/icon.tsx";
import { Prose } from "../views/prose.tsx";
import type { Draft } from "./drafts.ts";
import { Item, Menu } from "./menu.tsx";
import type { Playground } from "./playground.ts";

const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The first line that tells one snippet from another. */
function gist({ source }: Draft): string {
  return /^(?!\s*(import|package|fun main)\b)\s*(\S.{0,80})/m.exec(source)?.[2] ?? "(empty)";
}

export function LibraryMenu({ playground }: { playground: Playground }) {
  const opened = playground.opened.value;
  const face = (
    <>
      <span>{opened.title.replaceAll("`", "")}</span>
      <Icon name="down" />
    </>
  );
  return (
    <Menu class="library" face={face} onOpen={() => playground.refreshDrafts()}>
      <h2>Your snippets</h2>
      <Item onChoose={() => playground.openBlank()}>
        <Icon name="plus" /> New snippet
      </Item>
      {playground.drafts.value.map((draft) => (
        <div key={draft.id} class="draft">
          <Item current={draft.id === opened.draft} onChoose={() => playground.openDraft(draft)}>
            <samp>{gist(draft)}</samp>
            <small>{when(draft.edited)}</small>
          </Item>
          <button
            type="button"
            class="plain"
            aria-label={`Delete ${gist(draft)}`}
            disabled={draft.id === opened.draft}
            onClick={() => confirm("Delete this snippet for good?") && playground.discard(draft)}
          >
            <Icon name="cross" />
          </button>
        </div>
      ))}
      <h2>Lessons</h2>
      {lessons.map((lesson, index) => (
        <Item key={lesson.id} current={lesson === opened.lesson} onChoose={() => playground.openLesson(lesson)}>
          <small class="number">{index + 1}</small>
          <span>
            <Prose text={lesson.question} />
          </span>
        </Item>
      ))}
    </Menu>
  );
}
