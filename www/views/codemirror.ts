/** Preact views inside CodeMirror. Those with equal keys are not drawn again. */

import { GutterMarker, WidgetType } from "@codemirror/view";
import { type ComponentChild, render } from "preact";

type Content = () => ComponentChild;

export function draw(tag: "span" | "div", className: string, content: Content): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  render(content(), element);
  return element;
}

export class ViewWidget extends WidgetType {
  readonly key: string;
  readonly #draw: () => HTMLElement;

  constructor(key: string, tag: "span" | "div", className: string, content: Content) {
    super();
    this.key = key;
    this.#draw = () => draw(tag, className, content);
  }

  override eq(other: ViewWidget): boolean {
    return this.key === other.key;
  }

  toDOM(): HTMLElement {
    return this.#draw();
  }
}

export class ViewMarker extends GutterMarker {
  readonly key: string;

  constructor(key: string, className: string, content: Content) {
    super();
    this.key = key;
    this.toDOM = () => draw("span", className, content);
  }

  override eq(other: ViewMarker): boolean {
    return this.key === other.key;
  }
}

/** Gives a line's gutter a class. */
export class ClassMarker extends GutterMarker {
  constructor(className: string) {
    super();
    this.elementClass = className;
  }
}
