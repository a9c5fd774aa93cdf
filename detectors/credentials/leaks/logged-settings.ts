import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { logs, prints } from "../../effects/index.ts";
import {
  type CallNode,
  type Code,
  collectCode,
  dotted,
  type Node,
  type Project,
  parentOf,
  within,
} from "../../kit/index.ts";
import { HIDING_WORDS } from "../names.ts";
import { keysInDocs } from "../settings-in-docs.ts";
import { sourcesIn } from "../sources.ts";
import { shownParts } from "./flow.ts";

/** The calls by which settings libraries give every value at once. */
const EVERY_SETTING =
  /(?:\.AllSettings|\.GetDebugView|\b(?:k|koanf)\.(?:All|Sprint)|\b(?:settings|config)\.(?:model_dump(?:_json)?|as_dict|to_dict|getProperties))\(\)$/;
/** Helpers that spell out every field of what they are given. */
const DUMPER = /^(?:cmp\.Diff|spew\.Sdump|litter\.Sdump|pretty\.(?:Sprint|Diff|Compare))$/;
const SETTINGS_NAME = /^(?:old|new|current)?(?:conf|config|cfg|settings)s?$/i;
const givesEverySetting = (call: CallNode) =>
  call.args.length === 0
    ? EVERY_SETTING.test(dotted(call))
    : DUMPER.test(dotted(call.callee)) && call.args.some((given) => SETTINGS_NAME.test(dotted(given)));

const TRIGGERS = [
  ...["cmp.Diff(", ".Sdump(", "pretty.Sprint(", "pretty.Diff(", "pretty.Compare("],
  "AllSettings(",
  "GetDebugView(",
  "koanf",
  "settings.model_dump",
  "config.model_dump",
  "config.as_dict",
  "config.to_dict",
  "config.getProperties",
];

/** The names that the statement around a call stores its result in. */
function holdersOf(call: Node): string[] {
  let user = parentOf(call);
  while (user?.kind === "call" && /marshal|dumps|stringify/i.test(dotted(user.callee))) user = parentOf(user);
  if (user?.kind === "binding") return [user.name];
  return user?.kind === "assign"
    ? within(user.target, "name")
        .slice(0, 1)
        .map(({ name }) => name)
    : [];
}

function dumpsIn(project: Project, code: Code): Node[] {
  if (project.mentions(code.path, [...HIDING_WORDS, "SecretStr"])) return [];
  return code
    .all("call")
    .filter(givesEverySetting)
    .flatMap((call) => {
      const scope = namedFunctionOf(call) ?? code;
      const holders = holdersOf(call);
      // What goes to standard output is a command's answer, as in `config show`.
      const diagnostics = [
        ...logs.in(project, scope),
        ...prints.in(project, scope).filter(({ stream }) => stream === "stderr"),
      ];
      return diagnostics
        .filter(({ values }) =>
          values.flatMap(shownParts).some((part) => part === call || holders.includes(dotted(part))),
        )
        .map(({ node }) => node);
    });
}

/** The statements that log all the settings of a product that keeps a credential among them. */
export function loggedSettings(project: Project, files: readonly string[]): Node[] {
  const { hits } = collectCode(project, { files, triggers: TRIGGERS, find: (code) => dumpsIn(project, code) });
  if (hits.length === 0) return [];
  const keepsOne =
    sourcesIn(project, files).hits.some(({ way }) => way === "settings") || keysInDocs(project, files).length > 0;
  return keepsOne ? hits : [];
}
