// A review as an outline, which the text and Markdown forms both print.
import { counted, placeOf } from "../../report/reading.ts";
import type { Citation, Clux, Facet, Finding, Footprint, RuleResult } from "../schema.ts";
import { boundText, costLines, gradeNotes, scoreText } from "./summary.ts";

const BRIEF_SITES = 10;

export interface Site {
  place: string;
  note?: string;
  /** The line itself, or the text to change. */
  code?: string;
  after?: string;
}

export interface Item {
  label?: string;
  text: string;
  sites?: Site[];
  notes?: string[];
}

export interface Section {
  title?: string;
  lines?: string[];
  /** The first row is the heading. */
  table?: string[][];
  items?: Item[];
}

export function outlineOf(clux: Clux, verbose: boolean): Section[] {
  const { dimensions, findings, refused = [], footprint, rules } = clux;
  const rows = dimensions.flatMap((dimension) => [
    scoreRow(dimension),
    ...(dimension.facets ?? []).map((facet) => scoreRow(facet, "· ")),
  ]);
  const sections: (Section | false | undefined)[] = [
    { lines: gradeNotes(clux) },
    { table: [["Dimension", "Level", "Score", "Rated", "Note"], ...rows] },
    findings.length > 0 && {
      title: "Fixes, the most severe first",
      items: findings.map((finding) => findingItem(finding, verbose)),
    },
    refused.length > 0 && {
      title: "Refused ratings",
      items: refused.map(({ id, reason }) => ({ label: id, text: reason })),
    },
    verbose ? signalTable(clux) : signalSummary(clux),
    footprint &&
      (clux.audience === "agent" ? footprintPanel(footprint) : { lines: [`Token footprint: ${footprint.summary}`] }),
    rules && {
      title: `Rules: ${rules.set} (not part of the score)`,
      items: rules.results.map((rule) => ruleItem(rule, verbose)),
    },
  ];
  return sections.flatMap((section) => section || []);
}

function scoreRow(facet: Facet, indent = ""): string[] {
  const { name, level, rated, applicable, reason = "" } = facet;
  return [indent + name, level ?? "–", scoreText(facet), `${rated}/${applicable}`, reason];
}

function sitesOf(evidence: Citation[], omitted: number, verbose: boolean): Pick<Item, "sites"> & { more: string[] } {
  const shown = verbose ? evidence : evidence.slice(0, BRIEF_SITES);
  const left = evidence.length - shown.length + omitted;
  return {
    sites: shown.map((site) => ({
      place: placeOf(site),
      note: site.note,
      code: site.before ?? (site.note ? undefined : site.excerpt),
      after: site.after,
    })),
    more: left > 0 ? [`and ${counted(left, "more site")}${shown.length < evidence.length ? " (--verbose)" : ""}`] : [],
  };
}

function findingItem(finding: Finding, verbose: boolean): Item {
  const { signal, severity, confidence, basis, summary, evidence, omittedSites = 0, fix, cause } = finding;
  const { sites, more } = sitesOf(evidence, omittedSites, verbose);
  const grounds = [`confidence ${confidence}`, `basis: ${basis}`, ...(cause ? [`root cause: ${cause}`] : [])];
  return {
    label: `${severity} ${signal}`,
    text: `${summary} [${grounds.join(", ")}]`,
    sites,
    notes: [...more, `fix: ${fix}`],
  };
}

function signalTable({ signals }: Clux): Section {
  const rows = signals.map(({ id, rating, basis, reason, evidence }) => [
    id,
    String(rating),
    basis ?? "",
    reason + (evidence[0] ? ` (${placeOf(evidence[0])})` : ""),
  ]);
  return { title: "Signals", table: [["Signal", "Rating", "Basis", "Reason"], ...rows] };
}

function signalSummary({ signals }: Clux): Section {
  const lines = [4, 3, 2, 1, 0, "unverified", "n/a"].flatMap((rating) => {
    const ids = signals
      .filter((signal) => signal.rating === rating)
      .map(({ id, basis }) => (basis === "knowledge" ? `${id} (knowledge)` : id));
    return ids.length > 0 ? [`${typeof rating === "number" ? `rated ${rating}` : rating}: ${ids.join(" ")}`] : [];
  });
  const isOpen = signals.some(({ rating }) => rating === "unverified");
  const next = isOpen ? ["To rate the rest, give --transcript, and --ratings made from --evidence."] : [];
  return { title: "Signals (--verbose gives each one's reason)", lines: [...lines, ...next] };
}

function footprintPanel(footprint: Footprint): Section {
  const { measures, runs, opportunities } = footprint;
  const inferred = new Set(runs.filter((run) => run.inferred).map(({ id }) => id));
  const runNames = (ids: string[]) =>
    ids
      .slice(0, 3)
      .map((id) => (inferred.has(id) ? `${id} (inferred)` : id))
      .join(", ") + (ids.length > 3 ? ", …" : "");
  const rows = measures.map(({ name, shown, rule, runs: ids, settledBy }) => [
    name,
    shown,
    settledBy ? `run ${settledBy}` : `${rule}: ${runNames(ids)}`,
  ]);
  const unclassified = runs
    .filter(({ kind }) => kind === "unclassified")
    .map(({ id, tokens, truncated }) => ["Unclassified", `${truncated ? "≥ " : ""}${counted(tokens, "token")}`, id]);
  return {
    title: "Token footprint (not part of the score)",
    lines: costLines(footprint),
    table: [["Measure", "Value", "From"], ...rows, ...unclassified, ["Bounded output", boundText(footprint), ""]],
    items: opportunities.map(({ run, step }) => ({ label: run, text: step })),
  };
}

function ruleItem({ id, asks, result, reason, evidence, fix, hurts = [] }: RuleResult, verbose: boolean): Item {
  const { sites, more } = sitesOf(result === "violation" || verbose ? evidence : [], 0, verbose);
  const cost = hurts.length > 0 ? ` (this would hurt ${hurts.join(", ")})` : "";
  return {
    label: `${result} ${id}`,
    text: `${asks} (${reason})`,
    sites,
    notes: [...more, ...(fix ? [`fix: ${fix}${cost}`] : [])],
  };
}
