import { parseLesson } from "./lesson.ts";

const files = import.meta.glob<string>("./*.kt", { query: "?raw", import: "default", eager: true });

/** In the order of their files' names. */
export const lessons = Object.entries(files).map(([path, file]) => parseLesson(path, file));
