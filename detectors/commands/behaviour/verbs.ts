import { wordsOf } from "../../kit/index.ts";
import type { Command } from "../inventory.ts";

/** What a command that `runs` changes, only its code shows. */
export type Intent = "reads" | "runs" | "changes" | "destroys";

const VERBS: [Intent, string][] = [
  [
    "destroys",
    "delete del remove rm rmi destroy purge prune clean cleanup clear drop wipe erase uninstall reset truncate kill terminate revoke nuke flush forget gc",
  ],
  [
    "changes",
    `create add new init initialize set unset edit update upgrade autoupdate upsert install import upload push publish deploy apply
    merge rename move mv copy cp close reopen lock unlock pin unpin enable disable archive unarchive transfer sync migrate restore
    rollback revert fix write save put link unlink mark rerun cancel stop restart rebuild fork clone checkout comment bump rotate
    register unregister approve reject assign grant modify change replace insert commit tag setup configure scale patch`,
  ],
  ["runs", "run exec serve start dev shell login logout switch open download build"],
  [
    "reads",
    `list ls show view get describe inspect status info search find query cat print display diff log logs history version help
    check checks verify validate lint count stats browse watch explain whoami which doctor tree top ps dump completion completions outdated`,
  ],
];
const INTENTS = new Map(VERBS.flatMap(([intent, verbs]) => verbs.split(/\s+/).map((verb) => [verb, intent] as const)));

/** What a command's name says that it does, or else the verb that opens its help. */
export function intentOf({ path, help = "" }: Command): Intent | undefined {
  const name = wordsOf(path.at(-1) ?? "").split(" ");
  const [opening = ""] = wordsOf(help.slice(0, 40)).split(" ");
  const byName = name.map((word) => INTENTS.get(word)).find(Boolean);
  // Emptying a cache loses nothing.
  if (byName === "destroys" && /\bcached?\b/.test(wordsOf(`${path.at(-1)} ${help}`))) return "changes";
  return byName ?? (path.length > 0 ? (INTENTS.get(opening) ?? INTENTS.get(opening.replace(/s$/, ""))) : undefined);
}
