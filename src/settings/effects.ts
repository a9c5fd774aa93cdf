import { allRungs, suddenRemovals } from "../report/reading.ts";
import type { Notice, Report, Waiver } from "../report/schema.ts";
import { rungsOf } from "../rubric/rubric.ts";
import type { Rubric } from "../rubric/schema.ts";
import { excerptOf } from "../safety/text.ts";
import type { SettingsFile } from "./read.ts";

const QUOTED_LENGTH = 500;
const quoted = (text: string) => excerptOf(text, QUOTED_LENGTH);

/** The report with every setting that had an effect, and a notice for each that looks mistyped. */
export function withSettings(report: Report, file: SettingsFile, effects: Set<string>, rubric: Rubric): Report {
  const { ignore = [], waivers = [] } = file.values;
  const known = new Set(rubric.ladders.flatMap(rungsOf).map(({ id }) => id));
  const idle = [
    ...ignore.filter((glob) => !effects.has(`ignore: ${glob}`)).map((glob) => `ignore: ${glob} hides no file`),
    ...waivers.flatMap(({ rung }) => (rung && !known.has(rung) ? `waivers: no rung is named ${rung}` : [])),
  ];
  const notices = idle.map((message): Notice => ({ path: file.path, message: quoted(message) }));
  return {
    ...report,
    settings: {
      path: file.path,
      effects: [...effects].sort().map(quoted),
      waivers: waiversInForce(report, waivers, known).map((waiver) => ({ ...waiver, reason: quoted(waiver.reason) })),
    },
    notices: [...notices, ...report.notices],
  };
}

/** A rung that is missing from its ladder can still fail a baseline, so its waiver is in force too. */
function waiversInForce(report: Report, waivers: Waiver[], knownRungs: Set<string>): Waiver[] {
  const met = new Set(allRungs(report).flatMap(({ id, verdict }) => (verdict === "met" ? id : [])));
  const isJudged = (rung: string) => report.ladders.some(({ id }) => rung.startsWith(`${id}.`));
  return waivers.filter(({ rung, removal }) =>
    rung
      ? knownRungs.has(rung) && isJudged(rung) && !met.has(rung)
      : suddenRemovals(report).some(({ item }) => item === removal),
  );
}
