const SIZE = 200_000;

function* prices() {
  for (let seed = 12345; ; ) {
    seed = (Math.imul(seed, 1103515245) + 12345) | 0;
    yield (seed >>> 16) % 500;
  }
}

function* windowed(items, size, transform) {
  const window = [];
  for (const item of items) {
    if (window.push(item) < size) continue;
    yield transform(window);
    window.shift();
  }
}

function* zipWithNext(items, transform) {
  let before = items.next().value;
  for (const after of items) {
    yield transform(before, after);
    before = after;
  }
}

const averages = windowed(prices().take(SIZE), 4, (window) => (window.reduce((sum, price) => sum + price) / 4) | 0);
const changes = zipWithNext(averages, (before, after) => after - before)
  .filter((change) => change !== 0)
  .map((change, index) => (index % 2 === 0 ? change : -change));
const trends = new Map();
for (const change of changes) {
  const key = (change / 25) | 0;
  trends.set(key, (trends.get(key) ?? 0) + 1);
}
print(`{${[...trends].sort((a, b) => a[0] - b[0]).map(([key, count]) => `${key}=${count}`).join(", ")}}`);
