import { hash } from "node:crypto";
import type { Location, Log, ReportingDescriptor, Result } from "sarif";
import type { Clux, Severity } from "../clux/schema.ts";
import { allRungs, suddenRemovals, waiverOf } from "../report/reading.ts";
import type { Evidence, Report } from "../report/schema.ts";
import { explain } from "../rubric/explain.ts";
import { rungsOf } from "../rubric/rubric.ts";
import type { Rubric } from "../rubric/schema.ts";
import { printable } from "../safety/text.ts";
import { encodePath, repositoryLink } from "./links.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const REMOVAL_RULE = "undeprecated-removal";
const LEVELS: Record<Severity, Result.level> = { critical: "error", high: "error", medium: "warning", low: "note" };

/** One thing to act on, before it is put in SARIF's words. */
interface Alert {
  rule: string;
  /** Tells it from others of its rule, and doesn't change when lines move. */
  identity: string;
  level: Result.level;
  text: string;
  evidence: Evidence[];
  waiver?: string;
}

/** The rungs that are not met, the removals about to ship and the CLUX findings, as SARIF 2.1.0. */
export function sarifOf(report: Report, rubric: Rubric): Log {
  const alerts = [...rungAlerts(report), ...removalAlerts(report), ...report.clux.flatMap(findingAlerts)];
  const rules = [...new Set(alerts.map(({ rule }) => rule))];
  const repositoryUri = repositoryLink(report.repository);
  const revisionId = report.repository.commit;
  return {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: {
            name: "ladderscan",
            semanticVersion: report.scanner.version,
            rules: rules.map((id) => describeRule(id, report, rubric)),
          },
        },
        ...(repositoryUri && revisionId && { versionControlProvenance: [{ repositoryUri, revisionId }] }),
        results: alerts.map((alert) => resultOf(alert, rules.indexOf(alert.rule), report)),
        properties: { rubric: report.rubric, levels: report.ladders.map(({ id, level }) => ({ id, level })) },
      },
    ],
  };
}

function rungAlerts(report: Report): Alert[] {
  return allRungs(report)
    .filter(({ verdict }) => verdict !== "met")
    .map(({ id, verdict, reason, fix, evidence }) => ({
      rule: id,
      identity: "",
      level: verdict === "unmet" && report.ladders.some(({ next }) => next === id) ? "warning" : "note",
      text: `${id} is ${verdict}: ${reason}.${fix ? ` Fix: ${fix}.` : ""}`,
      evidence,
      waiver: waiverOf(report, "rung", id)?.reason,
    }));
}

function removalAlerts(report: Report): Alert[] {
  return suddenRemovals(report).map(({ kind, item, lastRelease, evidence }) => ({
    rule: REMOVAL_RULE,
    identity: `${kind} ${item}`,
    level: "error",
    text: `The ${kind} "${item}" of ${lastRelease} is gone, and was not deprecated there.`,
    evidence,
    waiver: waiverOf(report, "removal", item)?.reason,
  }));
}

function findingAlerts({ program, findings }: Clux): Alert[] {
  return findings.map(({ signal, severity, summary, fix, evidence }) => ({
    rule: signal,
    identity: program,
    level: LEVELS[severity],
    text: `${program}: ${summary}. Fix: ${fix}.`,
    evidence: evidence.filter(({ transcript }) => !transcript),
  }));
}

function describeRule(id: string, report: Report, rubric: Rubric): ReportingDescriptor {
  if (id === REMOVAL_RULE) return { id, shortDescription: { text: "Nothing is removed without a deprecation." } };
  const isSignal = report.clux.some(({ findings }) => findings.some(({ signal }) => signal === id));
  const isKnown = isSignal || rubric.ladders.flatMap(rungsOf).some((rung) => rung.id === id);
  const [explanation] = isKnown ? explain(id, rubric) : [];
  if (!explanation) return { id };
  const { asks, counts, fixes } = explanation;
  return {
    id,
    shortDescription: { text: asks },
    fullDescription: { text: counts.join(" ") || asks },
    help: { text: fixes.join("\n") || asks },
  };
}

function resultOf({ rule, identity, level, text, evidence, waiver }: Alert, ruleIndex: number, report: Report): Result {
  // A line of an earlier release is no place in this revision.
  const [first = anchorOf(report, rule), ...others] = evidence.filter(({ ref }) => ref === undefined);
  const fingerprint = JSON.stringify([report.repository.folder ?? "", rule, identity]);
  return {
    ruleId: rule,
    ruleIndex,
    level,
    message: { text: messageText(text) },
    locations: [locationOf(report, first)],
    ...(others.length > 0 && { relatedLocations: others.map((item, id) => ({ id, ...locationOf(report, item) })) }),
    partialFingerprints: { "ladderscan/v1": hash("sha256", fingerprint).slice(0, 32) },
    ...(waiver !== undefined && { suppressions: [{ kind: "external", justification: waiver }] }),
  };
}

/** Brackets would start a link, and braces a placeholder. */
function messageText(text: string): string {
  return printable(text)
    .replace(/[[\]\\]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}

/** What is missing has no line, so it is shown where its surface is declared, or else at any file that is cited. */
function anchorOf(report: Report, rule: string): Evidence {
  const kind = rule.includes(".") ? rule.split(".")[1] : "cli";
  const surfaces = [...report.surfaces.filter((surface) => surface.kind === kind), ...report.surfaces];
  const cited = [...surfaces, ...allRungs(report)].flatMap(({ evidence }) => evidence);
  return cited.find(({ ref }) => ref === undefined) ?? { path: "README.md", line: 1, excerpt: "" };
}

function locationOf({ repository }: Report, { path, line, excerpt }: Evidence): Location {
  return {
    physicalLocation: {
      artifactLocation: { uri: encodePath((repository.folder ?? "") + path), uriBaseId: "%SRCROOT%" },
      region: { startLine: line, ...(excerpt && { snippet: { text: excerpt } }) },
    },
  };
}
