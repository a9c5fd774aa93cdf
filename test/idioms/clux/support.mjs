import { describe, expect, test } from "vitest";
import { review } from "../../../dist/index.js";
import { makeRepository } from "../../support/repository.mjs";

export const sound = (name, files) => ({ name, files, outcome: "rates 4" });
export const faulty = (name, files) => ({ name, files, outcome: "has a finding" });
/** For code that only resembles the signal's subject, which may leave the signal unrated. */
export const harmless = (name, files) => ({ name, files, outcome: "has no finding" });

export function signal(id, rows) {
  describe(id, () => {
    for (const { name, files, outcome } of rows) {
      test(`${outcome}: ${name}`, async () => {
        const { clux } = await review(makeRepository(files), { cache: false, audience: "human" });
        const { rating, reason } = clux[0].signals.find((candidate) => candidate.id === id);
        const finding = clux[0].findings.find((candidate) => candidate.signal === id);
        expect(Boolean(finding), `${rating}: ${reason}`).toBe(outcome === "has a finding");
        if (finding) expect(Object.keys(files)).toContain(finding.evidence[0].path);
        if (outcome === "rates 4") expect(rating, reason).toBe(4);
      });
    }
  });
}
