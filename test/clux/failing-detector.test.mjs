import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { rateFromSource } from "../../src/clux/rating/scanner.ts";

vi.mock("../../detectors/commands/clis.ts", () => ({ clis: () => [] }));
vi.mock("../../detectors/clux/index.ts", () => {
  const fail = () => {
    throw new Error("out of berths");
  };
  return {
    cluxDetectors: [{ signals: [{ id: "ERR-2", observe: fail }], conditions: [{ id: "canPrompt", detect: fail }] }],
  };
});

test("a failing fact keeps its signal applicable, and a failing detector leaves it unverified", () => {
  vi.stubEnv("LADDERSCAN_DEBUG", "");
  const { clux } = JSON.parse(readFileSync("dist/rubric.json", "utf8"));
  const { signal } = rateFromSource({}, {}, "agent", clux).find((rated) => rated.signal.id === "ERR-2");
  expect(signal).toMatchObject({ rating: "unverified", reason: "its detector failed: out of berths" });
});
