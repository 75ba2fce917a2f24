/** What the Outcomes panel says of a set of outputs. */

import assert from "node:assert/strict";
import { it } from "node:test";
import { lawsOf } from "../../www/store/laws.ts";

/** Each output is its lines with spaces between, and `!` at its end for a deadlock. */
function told(...outputs: string[]) {
  const { shared, varying } = lawsOf(
    outputs.map((output) => ({
      status: output.endsWith("!") ? "deadlock" : "finished",
      lines: output.match(/\w+/g) ?? [],
    })),
  );
  return [shared, varying].map((laws) => laws.map((law) => law.map(({ value }) => value).join("")).join(" "));
}

it("says nothing of one outcome", () => assert.deepEqual(told("a b"), ["", ""]));

it("tells the orders that hold from those that do not", () => {
  assert.deepEqual(told("2 4 1", "4 2 1", "4 1 2"), [
    "It prints the same 3 lines. 4 comes before 1.",
    "2 can come before or after 4 or 1.",
  ]);
  assert.deepEqual(told("go a b c x y end", "go x y a b c end"), [
    "It prints the same 7 lines. go comes first. a, b and c come in that order. x comes before y. end comes last.",
    "a and x come in either order, as do 5 more pairs.",
  ]);
  assert.deepEqual(told("a b c", "c b a"), [
    "It prints the same 3 lines.",
    "Any of a, b and c can come before any other.",
  ]);
});

it("tells the lines that are always printed from the others", () => {
  assert.deepEqual(told("a b 2", "a b 3", "a b 4"), ["The first 2 lines are the same.", "It can print 2, 3 or 4."]);
  assert.deepEqual(told("x a done", "a !"), [
    "a is printed.",
    "It can finish, or deadlock. x and done are printed only sometimes.",
  ]);
  assert.deepEqual(told("", "a"), ["", "a is printed only sometimes."]);
});

it("counts the printings of a repeated line", () => {
  assert.deepEqual(told("tick tick end", "tick end"), [
    "tick comes first. end comes last.",
    "tick (no. 2) is printed only sometimes.",
  ]);
});
