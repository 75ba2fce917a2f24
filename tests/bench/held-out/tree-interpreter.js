const SIZE = 30_000;

class Num {
  constructor(value) {
    this.value = value;
  }
}

class Name {
  constructor(name) {
    this.name = name;
  }
}

class Binary {
  constructor(operator, left, right) {
    this.operator = operator;
    this.left = left;
    this.right = right;
  }
}

class Parser {
  constructor(text) {
    this.text = text;
    this.at = 0;
  }

  sum() {
    return this.chain("+-", () => this.chain("*/", () => this.atom()));
  }

  chain(operators, operand) {
    let left = operand();
    while (this.at < this.text.length && operators.includes(this.text[this.at])) {
      left = new Binary(this.text[this.at++], left, operand());
    }
    return left;
  }

  atom() {
    const first = this.text[this.at++];
    if (first !== "(") return first >= "0" && first <= "9" ? new Num(Number(first)) : new Name(first);
    const inner = this.sum();
    if (this.text[this.at++] !== ")") throw new Error("Failed requirement.");
    return inner;
  }
}

function evaluate(expr, names) {
  if (expr instanceof Num) return expr.value;
  if (expr instanceof Name) return names.get(expr.name);
  const a = evaluate(expr.left, names);
  const b = evaluate(expr.right, names);
  if (expr.operator === "+") return a + b;
  if (expr.operator === "-") return a - b;
  if (expr.operator === "*") return a * b;
  if (b === 0) throw new Error("/ by zero");
  return (a / b) | 0;
}

const results = Array.from({ length: SIZE }, (_, i) => {
  try {
    const expr = new Parser(`(x+${i % 10})*(y-3)/(x-y)+x*(2+y*(4-x))-8/y`).sum();
    return evaluate(expr, new Map([["x", i % 13], ["y", i % 17]]));
  } catch (error) {
    return error;
  }
});
const failed = (result) => result instanceof Error;
print(`${results.reduce((sum, result) => sum + (failed(result) ? 0 : result), 0)} ${results.filter(failed).length}`);
