const sales = Array.from({ length: 300_000 }, (_, i) => ({ shop: `shop${i % 1000}`, cents: (i * 31) % 997 }));
const byShop = Map.groupBy(sales.filter((sale) => sale.cents > 10), (sale) => sale.shop);
const totals = new Map([...byShop].map(([shop, own]) => [shop, own.reduce((sum, sale) => sum + sale.cents, 0)]));
const best = [...totals].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, 3);
print(`[${best.map(([shop, total]) => `${shop}=${total}`).join(", ")}]`);
