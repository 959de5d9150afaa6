import { expect, test } from "vitest";
import { formatDuration, formatNumber, formatQuantity } from "./format";

test.each([
  [null, "–"],
  [0, "0"],
  [0.000123456, "0.0001235"],
  [12.3456, "12.35"],
  [109297, "109,297"],
])("%s is written %s", (value, text) => {
  expect(formatNumber(value)).toBe(text);
});

test("zero is a quantity and null is not", () => {
  expect([formatQuantity(0, "DSPs"), formatQuantity(null, "DSPs")]).toEqual(["0 DSPs", "not measured"]);
});

test("a duration rounds before it is split", () => {
  expect([59_400, 119_700].map(formatDuration)).toEqual(["59 s", "2 min 0 s"]);
});
