import { describe, expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { rungOf } from "../support/reports.mjs";
import { makeRepository } from "../support/repository.mjs";

process.env.LADDERSCAN_DEBUG = "1";

/** `files` is one set of files or a list of them. */
export function scanFiles(files, ladder, releases) {
  return scan(makeRepository(Object.assign({}, ...[files].flat()), releases), { only: [ladder], cache: false });
}

/**
 * One test a row: the rung gets the row's verdict, has the words of `says` in its reason, and first cites the path
 * `cited`, or any of a list. Where a rung has several parts, any of them may be cited first.
 */
export function rung(id, rows, { hasParts = false } = {}) {
  describe(id, () => {
    for (const { name, files, releases, verdict, cited, says } of rows) {
      test(`${verdict}: ${name}`, async () => {
        const found = rungOf(await scanFiles(files, id.split(".")[0], releases), id);
        expect(found?.verdict ?? "n/a", found?.reason).toBe(verdict);
        if (verdict === "unmet") expect(found.fix).toBeTruthy();
        if (says) expect(found.reason).toContain(says);
        if (verdict !== "met" && !cited) return;
        const paths = found.evidence.slice(0, hasParts ? undefined : 1).map(({ path }) => path);
        const isCited = [cited].flat().some((path) => paths.includes(path));
        expect(isCited, `cited ${paths} instead of ${cited}`).toBe(true);
      });
    }
  });
}
