import picomatch from "picomatch";
import { clis } from "../../../detectors/commands/clis.ts";
import { type Cli, commandLine } from "../../../detectors/commands/inventory.ts";
import type { Project } from "../../project/api.ts";
import { counted } from "../../report/reading.ts";
import { judgeRung } from "../../rubric/judge.ts";
import type { Need, Rubric } from "../../rubric/schema.ts";
import { excerptOf } from "../../safety/text.ts";
import { citationOf, MOST_SITES } from "../rating/thresholds.ts";
import type { Rule, RuleSet } from "../rubric/schema.ts";
import type { Clux, RuleResult } from "../schema.ts";
import { inspect, type Subject } from "./inspections.ts";

const PASS_CITATIONS = 3;

/** Checks a set of conventions. Nothing here feeds a rating. */
export function checkRules(set: RuleSet, project: Project, cli: Cli, rubric: Rubric): NonNullable<Clux["rules"]> {
  const inherited = set.extends
    ? rubric.clux.unix.rules.filter(({ id }) => !set.rules.some((own) => own.id === id))
    : [];
  const results = [...inherited, ...set.rules].map((rule) => {
    const matches = rule.commands ? picomatch(rule.commands) : () => true;
    // The program itself has no words, and is matched by its name.
    const commands = cli.commands.filter(
      (command) => matches(command.path.join(" ")) || matches(commandLine(cli, command)),
    );
    return checkRule(rule, { project, cli, scope: { ...cli, commands }, rubric });
  });
  return { set: excerptOf(set.name ?? ""), results };
}

function checkRule(rule: Rule, subject: Subject): RuleResult {
  const id = excerptOf(rule.id);
  const need = rule.needs ?? (rule.never && { none: rule.never });
  if (need) return { id, asks: excerptOf(rule.asks ?? rule.needs ?? `never ${rule.never}`), ...byFact(need, subject) };

  const { asks, noun, sound, violations, unseen, fix, hurts } = inspect(rule, subject);
  const head = { id, asks: excerptOf(rule.asks ?? asks) };
  if (violations.length > 0) {
    const reason = `${violations.length} of ${counted(sound.length + violations.length, noun)}`;
    const evidence = violations.slice(0, MOST_SITES).map(citationOf);
    return { ...head, result: "violation", reason, evidence, fix: excerptOf(fix), hurts: hurts ?? [] };
  }
  if (unseen) return { ...head, result: "unverified", reason: excerptOf(unseen), evidence: [] };
  if (sound.length === 0) return { ...head, result: "n/a", reason: `no ${noun} matches`, evidence: [] };
  const reason = `${counted(sound.length, noun)} inspected`;
  return { ...head, result: "pass", reason, evidence: sound.slice(0, PASS_CITATIONS) };
}

function byFact(need: Need, { project, cli, rubric }: Subject): Omit<RuleResult, "id" | "asks"> {
  const surface = project.surface("cli");
  if (!surface || project.get(clis)[0] !== cli) {
    return { result: "unverified", reason: "this is known only of the repository's main program", evidence: [] };
  }
  const bench = { fact: (id: string) => project.fact(id, surface), wording: rubric.facts, language: surface.language };
  const { verdict, reason, evidence, fix } = judgeRung("", need, bench);
  if (verdict === "unmet") return { result: "violation", reason, evidence, fix: fix ?? "", hurts: [] };
  return { result: verdict === "met" ? "pass" : "unverified", reason, evidence };
}
