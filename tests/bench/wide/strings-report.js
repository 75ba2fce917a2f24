const SIZE = 20_000;

const names = ["oak desk", "steel lamp", "wool rug", "glass vase", "pine shelf"];
const rows = [];
for (let row = 0; row < SIZE; row++) rows.push(`${row}, ${names[row % names.length]} ,${((row * 13) % 5000) / 100}\n`);
const report = rows
  .join("")
  .split("\n")
  .filter((line) => line.trim() !== "")
  .map((line) => {
    const [id, name, price] = line.split(",").map((field) => field.trim());
    const title = name.split(" ").map((word) => word[0].toUpperCase() + word.slice(1)).join(" ");
    return `${id.padStart(7, "0")} ${title.padEnd(12)} ${(Number(price) * 1.2).toFixed(2).padStart(8)}`;
  })
  .join("\n");
let digits = 0;
for (const char of report) if (char >= "0" && char <= "9") digits++;
print(`${report.length} ${digits} ${report.slice(report.lastIndexOf("\n") + 1)}`);
