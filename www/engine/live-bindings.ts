/** A chunk of its own, so that it can be evaluated again: generated bindings serve one instance for good. */

export * from "./generated/live/coroscope.js";
export { default as init } from "./generated/live/coroscope.js";

export const url = import.meta.url;
