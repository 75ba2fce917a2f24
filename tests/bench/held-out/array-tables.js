const SIZE = 70;

function editDistance(a, b) {
  const table = Array.from({ length: a.length + 1 }, (_, row) => new Int32Array(b.length + 1).map((_, column) => row + column));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const change = table[i - 1][j - 1] + (a.charCodeAt(i - 1) === b.charCodeAt(j - 1) ? 0 : 1);
      table[i][j] = Math.min(change, table[i - 1][j] + 1, table[i][j - 1] + 1);
    }
  }
  return table[a.length][b.length];
}

function primesBelow(limit) {
  const composite = new Uint8Array(limit);
  let count = 0;
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    count++;
    for (let multiple = 2 * n; multiple < limit; multiple += n) composite[multiple] = 1;
  }
  return count;
}

const strand = (seed) => Array.from({ length: 400 }, (_, i) => "ACGT"[(i * i + (((seed * i) / 7) | 0)) % 4]).join("");

let sum = 0;
for (let i = 1; i <= SIZE; i++) sum += editDistance(strand(i), strand(i + 1)) + primesBelow(50_000 + i);
print(sum);
