/** A view's drawing as an SVG file that needs no style sheet. */

const PROPERTIES = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
  "overflow",
  "font-family",
  "font-size",
  "font-weight",
];

/** A name may hold these, but a file that did would not open. */
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function standaloneSvg(drawing: SVGSVGElement, background: string): string {
  for (const animation of drawing.getAnimations({ subtree: true })) animation.finish();
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  for (const [index, original] of drawing.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    copies[index]?.removeAttribute("style");
    copies[index]?.removeAttribute("class");
    // A viewer that lacks the page's fonts must still keep each label to the room that it was given.
    if (original instanceof SVGTextElement) {
      copies[index]?.setAttribute("textLength", original.getComputedTextLength().toFixed(1));
      copies[index]?.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    for (const property of PROPERTIES) {
      // A pattern's address must not name the page.
      copies[index]?.setAttribute(property, style.getPropertyValue(property).replace(/^url\(".*#(.*)"\)$/, "url(#$1)"));
    }
  }
  const ground = document.createElementNS(copy.namespaceURI, "rect");
  for (const [name, value] of Object.entries({ width: "100%", height: "100%", fill: background }))
    ground.setAttribute(name, value);
  copy.prepend(ground);
  return new XMLSerializer().serializeToString(copy).replace(NOT_XML, "\uFFFD");
}
