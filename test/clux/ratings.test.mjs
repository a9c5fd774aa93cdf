import { expect, test } from "vitest";
import { git, makeRepository } from "../support/repository.mjs";
import { BERTHS, reviewOf, session } from "./support.mjs";

const SAVED = '{ "ratings": [{ "id": "LRN-3", "basis": { "quote": "words that were made up" } }] }';
const folder = makeRepository({ ...BERTHS, "ratings.json": SAVED }, { v1: {} });
const TRANSCRIPT = session("$ tool list\nnorth is free\n$ tool moor x\nerror: no berth is named x");
const finding = { severity: "low", confidence: 80, fix: "rename it to delete-all" };
const rate = (...ratings) => reviewOf(folder, { ...TRANSCRIPT, ratings: { ratings } });

test.each([
  ["LRN-3", { quote: "Remove all berths" }, "reviewer", "cli.js:4"],
  ["LRN-8", { quote: "track of berths in a harbour" }, "reviewer", "README.md:3"],
  ["LRN-8", { at: "README.md:4" }, "reviewer", "README.md:4"],
  ["ERR-5", { quote: "no berth is named x" }, "reviewer", "session.txt:4"],
  ["PLS-5", { at: "session.txt:2" }, "reviewer", "session.txt:2"],
  ["EFF-6", { knowledge: "The verbs are git's" }, "knowledge", undefined],
])("%s is rated from %j", async (id, basis, label, place) => {
  const review = await rate({ id, rating: 3, basis });
  const [at] = review.signal(id).evidence;
  expect(review.refused).toEqual([]);
  expect(review.signal(id)).toMatchObject({ rating: 3, basis: label });
  expect(at && `${at.path}:${at.line}`).toBe(place);
});

test.each([
  [{ id: "LRN-3", rating: 4 }, "no basis"],
  [{ id: "LRN-3", rating: 4, basis: { quote: "words that were made up" } }, "neither in the repository"],
  [{ id: "LRN-3", rating: 4, basis: { quote: " " } }, "too short"],
  [{ id: "LRN-3", rating: 4, basis: { at: "README.md:99" } }, "no text at line 99"],
  [{ id: "LRN-3", rating: 4, basis: { at: "../outside.txt:1" } }, "not a readable file"],
  [{ id: "LRN-3", rating: 1, basis: { at: "README.md:1" } }, "needs a finding"],
  [{ id: "LRN-3", rating: 5, basis: { at: "README.md:1" } }, "rating:"],
  [{ id: "LRN-3", rating: "n/a" }, "only the signal table"],
  [{ id: "ERR-4", rating: 4, basis: { knowledge: "Its errors are good" } }, "knowledge can't"],
  [{ id: "ERR-4", rating: 4, basis: { quote: "north is free" } }, "not in an error run"],
  [{ id: "PLS-5", rating: 4, basis: { quote: "Remove all berths" } }, "not in a transcript"],
])("%j is refused", async (answer, reason) => {
  const review = await rate(answer);
  expect(review.refused).toEqual([{ id: answer.id, reason: expect.stringContaining(reason) }]);
  expect(review.rating(answer.id)).toBe("unverified");
});

test("a reviewer overrides neither the scanner nor the table, and rates nothing twice", async () => {
  const answer = (id, rating = 3) => ({ id, rating, basis: { at: "README.md:1" } });
  const review = await rate(answer("LRN-1"), answer("ACC-5"), answer("XYZ-1"), answer("LRN-8"), answer("LRN-8", 4));
  expect(review.refused.map(({ id }) => id)).toEqual(["ACC-5", "LRN-1", "LRN-8", "XYZ-1"]);
  expect(["LRN-1", "ACC-5", "LRN-8"].map(review.rating)).toEqual([4, "n/a", "unverified"]);
});

test("a misstating name is at least high, and a critical finding leads and caps the grade", async () => {
  const basis = { quote: "Remove all berths" };
  const review = await rate(
    { id: "LRN-3", rating: 1, basis, finding },
    { id: "SAF-1", rating: 0, basis, finding: { ...finding, severity: "critical", cause: "LRN-3" } },
  );
  expect(review.finding("LRN-3").severity).toBe("high");
  expect(review.findings[0]).toMatchObject({ signal: "SAF-1", cause: "LRN-3" });
  expect(review).toMatchObject({ cappedBy: "SAF-1", grade: "D" });
});

test("the commit and the rubric's major version are checked", async () => {
  const withStamp = (stamp) => reviewOf(folder, { ratings: { ...stamp, ratings: [] } });
  expect((await withStamp({ commit: git(folder, "rev-parse", "--short", "HEAD"), rubric: "1.9.0" })).refused).toEqual(
    [],
  );
  await expect(withStamp({ commit: "0123456789" })).rejects.toThrow(/are for commit 0123456789/);
  await expect(withStamp({ rubric: { version: "2.0.0" } })).rejects.toThrow(/rubric 2\.0\.0/);
});
