// The signals that would fall if a rule's fix were made.
import { isDryRun, isForce, isLimit, isMachineOutput, isNoInput } from "../../../detectors/cli/options.ts";
import { commonest } from "../../../detectors/clux/inventory.ts";
import { namesOf, styleOf } from "../../../detectors/clux/learning/naming-style.ts";
import type { Cli, Option } from "../../../detectors/commands/inventory.ts";

export const SECRET_OPTION = /(?:^|-)(?:password|passwd|passphrase|token|secret|api-?key)$/;

const NEEDED_BY: [signal: string, needs: (option: Option) => boolean][] = [
  ["EFF-3", isMachineOutput],
  ["EFF-7", isLimit],
  ["ERR-2", isNoInput],
  ["SAF-2", isForce],
  ["SAF-4", isDryRun],
  ["ACC-1", ({ long = "" }) => /colou?r$/.test(long)],
];

export function hurtByRemoving(options: Option[]): string[] {
  return NEEDED_BY.filter(([, needs]) => options.some(needs)).map(([signal]) => signal);
}

export function hurtByAdding(name: string, cli: Cli): string[] {
  const names = namesOf(cli).map((named) => named.name);
  return [...(breaksStyle([name], names) ? ["LRN-6"] : []), ...(SECRET_OPTION.test(name) ? ["SEC-1"] : [])];
}

export function hurtByRenaming(renames: { before: string; after?: string }[], cli: Cli): string[] {
  const renamed = new Set(renames.map(({ before }) => before));
  const kept = namesOf(cli).flatMap(({ name }) => (renamed.has(name) ? [] : name));
  const fresh = renames.flatMap(({ after }) => after ?? []);
  return breaksStyle(fresh, kept) ? ["LRN-6"] : [];
}

function breaksStyle(fresh: string[], kept: string[]): boolean {
  const house = commonest(kept, styleOf);
  return house !== undefined && fresh.some((name) => (styleOf(name) ?? house) !== house);
}
