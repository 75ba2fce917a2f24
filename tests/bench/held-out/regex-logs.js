const SIZE = 25_000;

const entry = /^(\d+)\.(\d+) \[(\w+)] (GET|POST) (\/[\w/]*) took (\d+)ms$/;
const number = /\/\d+/g;

const levels = ["INFO", "WARN", "DEBUG"];
const lines = Array.from({ length: SIZE }, (_, i) =>
  `${(i / 100) | 0}.${i % 100} [${levels[i % 3]}] ${i % 5 === 0 ? "POST" : "GET"} /api/v${i % 4}/users/${i} took ${(i * 7) % 300}ms`);
const slowest = new Map();
for (const line of lines) {
  const match = entry.exec(line);
  if (!match) continue;
  const [, , , level, method, path, took] = match;
  if (level.toLowerCase() === "debug") continue;
  const key = `${method.toLowerCase()} ${path.replace(number, "/:id")}`;
  slowest.set(key, Math.max(slowest.get(key) ?? 0, Number(took)));
}
print(`{${[...slowest.keys()].sort().map((key) => `${key}=${slowest.get(key)}`).join(", ")}}`);
