import { familyOf } from "../../detectors/kit/families.ts";
import type { Fact } from "../project/fact.ts";
import type { Evidence, RungResult, Verdict } from "../report/schema.ts";
import { excerptOf } from "../safety/text.ts";
import type { Need, Wording } from "./schema.ts";

const EVIDENCE_PER_PART = 5;
const REASON_LENGTH = 900;

/** One fact's contribution to a rung. */
interface Part {
  verdict: Verdict;
  says: string;
  fix: string;
  evidence: Evidence[];
}

interface Outcome {
  verdict: Verdict;
  parts: Part[];
}

interface Bench {
  fact(id: string): Fact;
  wording: Wording;
  /** Chooses among a fact's fixes. */
  language: string;
}

/** Derives a rung's verdict from its facts, in three-valued logic. */
export function judgeRung(id: string, needs: Need, bench: Bench): RungResult {
  const { verdict, parts } = weigh(needs, bench);
  const deciding = parts.filter((part) => part.verdict === verdict);
  const fulfilled = verdict === "met" ? [] : parts.filter((part) => part.verdict === "met");
  const reason = [fulfilled, deciding].map(sentenceOf).filter(Boolean).join(", but ");
  const fixes = new Set(deciding.map((part) => part.fix).filter(Boolean));
  const evidence = [...deciding, ...fulfilled].flatMap((part) => part.evidence.slice(0, EVIDENCE_PER_PART));
  return {
    id,
    verdict,
    reason: excerptOf(reason, REASON_LENGTH),
    fix: verdict === "met" ? null : excerptOf([...fixes].join("; "), REASON_LENGTH),
    fixAt: verdict === "met" ? undefined : deciding.find((part) => part.fix && part.evidence.length > 0)?.evidence[0],
    evidence: [...new Map(evidence.map((item) => [`${item.ref}:${item.path}:${item.line}`, item])).values()],
  };
}

function sentenceOf(parts: Part[]): string {
  return [...new Set(parts.map((part) => part.says))].join(", and ");
}

function weigh(need: Need, bench: Bench): Outcome {
  if (typeof need !== "string" && "all" in need) {
    const outcomes = need.all.map((inner) => weigh(inner, bench));
    const verdict = (["unmet", "unknown"] as const).find((worst) => outcomes.some((one) => one.verdict === worst));
    return { verdict: verdict ?? "met", parts: outcomes.flatMap(({ parts }) => parts) };
  }
  if (typeof need !== "string" && "any" in need) return weighAlternatives(need.any, bench);
  const part = weighFact(need, bench);
  return { verdict: part.verdict, parts: [part] };
}

function weighAlternatives(needs: Need[], bench: Bench): Outcome {
  const missed: Outcome[] = [];
  for (const need of needs) {
    const outcome = weigh(need, bench);
    if (outcome.verdict === "met") return outcome;
    missed.push(outcome);
  }
  // One way is enough, so only the first alternative's fix is offered.
  const withoutFix = ({ parts }: Outcome) => parts.map((part) => ({ ...part, fix: "" }));
  const parts = missed.flatMap((outcome, index) => (index === 0 ? outcome.parts : withoutFix(outcome)));
  return missed.find(({ verdict }) => verdict === "unknown") ?? { verdict: "unmet", parts };
}

function weighFact(need: Exclude<Need, { all: unknown } | { any: unknown }>, bench: Bench): Part {
  const rule = typeof need === "string" ? { fact: need } : need;
  const id = "none" in rule ? rule.none : rule.fact;
  const fact = bench.fact(id);
  if (fact.state === "unknown")
    return { verdict: "unknown", says: fact.why, fix: fact.remedy, evidence: fact.evidence };

  const { atLeast = -Infinity, atMost = Infinity } = "fact" in rule ? rule : {};
  const holds = fact.state === "measured" ? fact.value >= atLeast && fact.value <= atMost : fact.state === "present";
  const wording = bench.wording[id] ?? { present: id, absent: `no ${id}`, fix: "" };
  const clause = holds ? wording.present : wording.absent;
  return {
    verdict: holds === "none" in rule ? "unmet" : "met",
    says: fact.detail ? `${clause} (${fact.detail})` : clause,
    fix: fixFor(wording.fix, bench.language),
    evidence: fact.state === "measured" && !holds ? fact.offenders : fact.evidence,
  };
}

function fixFor(fix: Wording[string]["fix"], language: string): string {
  return typeof fix === "string" ? fix : (fix[language] ?? fix[familyOf(language)] ?? fix.default);
}
