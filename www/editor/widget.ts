import { WidgetType } from "@codemirror/view";
import { type ComponentChild, render } from "preact";

/** Draws a Preact view inside CodeMirror. Widgets with equal keys are not drawn again. */
export class ViewWidget extends WidgetType {
  readonly #key: string;
  readonly #draw: () => HTMLElement;

  constructor(key: string, tag: "span" | "div", className: string, content: () => ComponentChild) {
    super();
    this.#key = key;
    this.#draw = () => {
      const element = Object.assign(document.createElement(tag), { className });
      render(content(), element);
      return element;
    };
  }

  override eq(other: ViewWidget): boolean {
    return this.#key === other.#key;
  }

  toDOM(): HTMLElement {
    return this.#draw();
  }

  override destroy(element: HTMLElement): void {
    render(null, element);
  }
}
