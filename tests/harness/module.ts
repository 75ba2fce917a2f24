/** dist/coroscope.js, as Node loads it. */

export type Module = typeof import("../../www/coroscope.ts");

export const moduleUrl = new URL("../../dist/coroscope.js", import.meta.url).href;

export const { run, check, explore }: Module = await import(moduleUrl);
