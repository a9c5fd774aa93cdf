import { expect, test, vi } from "vitest";
import { rungOf } from "../support/reports.mjs";
import { makeRepository } from "../support/repository.mjs";
import { scanFromSource } from "./source-scan.mjs";
import { TOOL } from "./support.mjs";

vi.mock("../../detectors/commands/clis.ts", () => {
  const endless = () => [endless()];
  return { clis: endless };
});

test("a model that overflows the stack gives a notice and unknown, and the rest of the report", async () => {
  vi.stubEnv("LADDERSCAN_DEBUG", "");
  const report = await scanFromSource(makeRepository(TOOL, { "v1.0.0": {} }));
  expect(report.notices.map(({ message }) => message)).toContain(
    "the detector of the cli surface failed: Maximum call stack size exceeded",
  );
  expect(report.ladders.find(({ id }) => id === "automation")).toMatchObject({ applicable: true, ceiling: 4 });
  expect(rungOf(report, "changeability.all.1").verdict).toBe("met");
});
