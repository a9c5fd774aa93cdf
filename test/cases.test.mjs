import { expect, test } from "vitest";
import { scan } from "../dist/index.js";
import { readCases } from "./support/cases.mjs";
import { rungOf } from "./support/reports.mjs";
import { makeRepository, writeFiles } from "./support/repository.mjs";

process.env.LADDERSCAN_DEBUG = "1";

for (const entry of readCases()) {
  test(entry.title, async () => {
    const { files, releases, unreleased = {}, verdicts = {}, cites = {}, says = {}, surfaces, traits, notices } = entry;
    const folder = makeRepository(files, releases);
    writeFiles(folder, unreleased);
    const only = [...new Set(Object.keys({ ...verdicts, ...cites, ...says }).map((id) => id.split(".")[0]))];
    const report = await scan(folder, { only, cache: false });
    const rung = (id) => rungOf(report, id);

    expect.hasAssertions();
    if (surfaces) expect(report.surfaces.map(({ kind }) => kind).sort()).toEqual(surfaces.toSorted());
    if (traits) expect(report.traits).toMatchObject(traits);
    if (notices) expect(report.notices.map(({ path }) => path)).toEqual(notices);
    for (const [id, verdict] of Object.entries(verdicts)) {
      expect(rung(id)?.verdict ?? "n/a", `${id}: ${rung(id)?.reason}`).toBe(verdict);
      if (verdict === "met") expect(rung(id).evidence, `${id} cites nothing`).not.toHaveLength(0);
      if (verdict === "unmet") expect(rung(id).fix, `${id} has no fix`).toBeTruthy();
    }
    for (const [id, place] of Object.entries(cites)) {
      const [{ path, line } = {}] = rung(id)?.evidence ?? [];
      expect(place.includes(":") ? `${path}:${line}` : path, id).toBe(place);
    }
    for (const [id, words] of Object.entries(says)) expect(`${rung(id)?.reason} ${rung(id)?.fix}`).toContain(words);
  });
}
