/** Writes dist/coroscope.d.ts. The plug-in needs TypeScript 6, which package.json installs beside the native `tsc`. */

import { join } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const here = (path: string) => join(import.meta.dirname, path);

const bundle = await rollup({ input: here("coroscope.ts"), plugins: [dts({ tsconfig: here("tsconfig.json") })] });
// A project for Node alone would otherwise lack the class that the element extends.
await bundle.write({ file: here("../dist/coroscope.d.ts"), banner: '/// <reference lib="dom" />' });
