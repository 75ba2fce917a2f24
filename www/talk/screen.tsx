/** What the audience sees, and the controls that show while the pointer moves. */

import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../views/icon.tsx";
import { useSize } from "../views/size.ts";
import { COMMANDS, type Command, perform } from "./commands.ts";
import example from "./example.md?raw";
import type { Talk } from "./talk.ts";

/** A slide is laid out at about this size, and magnified to the window. */
const SLIDE = { width: 980, height: 550 };
const CONTROLS_MS = 2500;
const MESSAGE_MS = 3500;

interface Props {
  talk: Talk;
}

/** deck.ts has escaped all of the deck's own HTML. */
function Html({ as: Tag, html }: { as: "h1" | "div"; html: string }) {
  return html ? (
    <Tag class="prose" tabIndex={Tag === "div" ? 0 : undefined} dangerouslySetInnerHTML={{ __html: html }} />
  ) : null;
}

function SlideView({ talk }: Props) {
  const [slide, widget] = [talk.slide.value, talk.widget.value];
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    place.current?.replaceChildren(...(widget ? [widget] : []));
    void widget?.run();
  }, [widget]);
  if (!slide) return null;
  return (
    <>
      <div class={widget ? "words" : "words alone"} aria-live="polite">
        {slide.html.title ? (
          <Html as="h1" html={slide.html.title} />
        ) : (
          <h1 class="unseen">Slide {talk.index.value + 1}</h1>
        )}
        <Html as="div" html={slide.html.text} />
      </div>
      <div class="snippet" ref={place} hidden={!widget} />
    </>
  );
}

interface ButtonProps extends Props {
  command: Command;
  class?: string;
  pressed?: boolean;
  icon?: IconName;
  children?: ComponentChildren;
}

function Button({ talk, command, class: className = "plain", pressed, icon, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={className}
      title={`${command.title} (${command.hint})`}
      aria-label={icon && command.title}
      aria-pressed={pressed}
      onClick={({ currentTarget, detail }) => {
        currentTarget.closest("dialog")?.close();
        // After a click, Space is the clicker's again.
        if (detail > 0) (document.activeElement as HTMLElement | null)?.blur();
        void perform(talk, command);
      }}
    >
      {icon ? <Icon name={icon} /> : command.title}
      {children}
    </button>
  );
}

function Controls({ talk }: Props) {
  const list = useRef<HTMLDialogElement>(null);
  const stirred = useSignal(true);
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const stir = () => {
      stirred.value = true;
      clearTimeout(timer);
      timer = setTimeout(() => {
        stirred.value = false;
      }, CONTROLS_MS);
    };
    stir();
    for (const type of ["pointermove", "pointerdown"]) addEventListener(type, stir);
    addEventListener("keydown", ({ key }) => key === "?" && list.current?.showModal());
  }, [stirred]);
  const { next, previous, mark, reset, fullScreen } = COMMANDS;
  return (
    <nav class={stirred.value ? "controls stirred" : "controls"} aria-label="Talk">
      <Button talk={talk} command={previous} icon="previous" />
      <span class="count">
        {talk.index.value + 1} / {talk.deck.value?.slides.length}
      </span>
      <Button talk={talk} command={next} icon="next" />
      {talk.widget.value && (
        <>
          <Button talk={talk} command={mark} class="plain extra" pressed={talk.stops.value.includes(talk.step.value)} />
          <Button talk={talk} command={reset} class="plain extra" />
        </>
      )}
      <Button talk={talk} command={fullScreen} class="plain extra" />
      <button
        type="button"
        class="plain"
        title="Keys and files (?)"
        aria-label="Keys and files"
        onClick={() => list.current?.showModal()}
      >
        <Icon name="more" size={14} />
      </button>
      <dialog ref={list} aria-label="Keys and files" closedby="any">
        {Object.values(COMMANDS).map((command) => (
          <Button key={command.title} talk={talk} command={command}>
            <kbd>{command.hint}</kbd>
          </Button>
        ))}
      </dialog>
    </nav>
  );
}

function Message({ talk: { message } }: Props) {
  const dismiss = () => {
    message.value = undefined;
  };
  useSignalEffect(() => {
    if (!message.value || message.value.isProblem) return;
    const timer = setTimeout(dismiss, MESSAGE_MS);
    return () => clearTimeout(timer);
  });
  return (
    <div class="message" role="status">
      {message.value && (
        <p class={message.value.isProblem ? "problem" : undefined}>
          {message.value.text}
          {message.value.isProblem && (
            <button type="button" class="plain" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="cross" />
            </button>
          )}
        </p>
      )}
    </div>
  );
}

function Welcome({ talk }: Props) {
  return (
    <div class="words alone welcome">
      <h1>Give a talk with Coroscope</h1>
      <p>
        A deck is one Markdown file. Each heading starts a slide, and each <code>kotlin</code> fence runs. Drop one
        here: it stays on this computer.
      </p>
      <div class="choices">
        <Button talk={talk} command={COMMANDS.open} class="primary" />
        <button type="button" onClick={() => talk.open("example.md", example)}>
          See an example
        </button>
      </div>
    </div>
  );
}

export function Screen({ talk }: Props) {
  const frame = useRef<HTMLElement>(null);
  const { width, height } = useSize(frame);
  const scale = Math.max(1, Math.min(width / SLIDE.width, height / SLIDE.height));
  return (
    <main ref={frame} class={talk.blank.value ? "blank" : undefined}>
      <div class="screen" style={{ "--scale": scale }}>
        {talk.deck.value ? <SlideView talk={talk} /> : <Welcome talk={talk} />}
      </div>
      {talk.deck.value && <Controls talk={talk} />}
      <Message talk={talk} />
    </main>
  );
}
