import { nameOfOption } from "../../cli/options.ts";
import type { Cli } from "../../commands/inventory.ts";
import { collectEffect, environmentReads } from "../../effects/index.ts";
import {
  type Code,
  citeEach,
  collectCode,
  counted,
  importsAny,
  type Node,
  nameOf,
  type StringNode,
  unknown,
  wordsOf,
} from "../../kit/index.ts";
import { declaredOptions, inventoryGap } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

const SETTINGS_OPTION =
  /(?:^|-)(?:config|configuration|conf|cfg|rc|rcfile|settings|profile|env-file)(?:-(?:file|path|dir))?$/;
const SETTINGS_LIBRARIES =
  `github.com/spf13/viper github.com/knadh/koanf github.com/kelseyhightower/envconfig github.com/caarlos0/env
  cosmiconfig lilconfig c12 configstore conf dotenv configparser configargparse pydantic_settings dynaconf figment confy envy
  com.typesafe.config Microsoft.Extensions.Configuration`.split(/\s+/);
const SETTINGS_FILE =
  /(?:^|[/.~-])(?:config|settings|preferences)\.(?:json[5c]?|ya?ml|toml|ini|js|xml|properties)$|(?:^|\/)\.[\w-]{1,30}rc(?:\.\w{1,5})?$/;
const DATA_FILE = /\.(?:json|ya?ml|toml|ini|conf|cfg)$/;
const LONGEST_PATH = 100;
const SETTINGS_WORDS = `conf settings preferences env viper figment fromfile rc" rc' rc. .toml .yaml .ini`.split(" ");
const PARSER_SWITCH = /^(?:auto_envvar_prefix|fromfile_prefix_chars|AutomaticEnv|DefaultEnvars|defaultValueProvider)$/;
/** Variables of the system, which are no setting of the program's own. */
const AMBIENT =
  /^(?:HOME|PATH|USER|USERNAME|USERPROFILE|SHELL|TERM|PWD|TMPDIR|TEMP|TMP|LANG|LC_\w+|CI|COLUMNS|APPDATA|LOCALAPPDATA|NODE_ENV|XDG_\w+|\w*COLOR\w*)$/;
const ENOUGH = 3;

function settingsSourcesIn(code: Code, program: string): Node[] {
  const library = importsAny(code, ...SETTINGS_LIBRARIES);
  const namesFile = ({ value }: StringNode) =>
    value.length < LONGEST_PATH &&
    !value.includes(" ") &&
    (SETTINGS_FILE.test(value) || (value.includes(program) && DATA_FILE.test(value)));
  return [
    ...(library ? [library] : []),
    ...code.all("string").filter(namesFile),
    ...[...code.all("field"), ...code.all("call")].filter((node) => PARSER_SWITCH.test(nameOf(node))),
  ];
}

/** A variable is a setting when it is named after the program or one of its options. */
function isSetting(variable: string, cli: Cli, optionWords: string[]): boolean {
  const words = ` ${wordsOf(variable)} `;
  return (
    words.startsWith(` ${wordsOf(cli.program.name)} `) || optionWords.some((option) => words.endsWith(` ${option} `))
  );
}

export const lastingSettings: SignalDetector = {
  id: "EFF-2",
  observe(project, cli) {
    const options = declaredOptions(cli).map(({ option }) => option);
    const cited = (places: (Node | { node: Node })[], detail: string) => ({
      sound: citeEach(project, places),
      problems: [],
      detail,
    });
    const declared = options.filter(
      (option) => option.env || (option.type !== "boolean" && SETTINGS_OPTION.test(nameOfOption(option))),
    );
    if (declared.length > 0) return cited(declared, "options take an environment variable or name a settings file");

    const { files, name } = cli.program;
    const stored = collectCode(project, {
      files,
      triggers: SETTINGS_WORDS,
      find: (code) => settingsSourcesIn(code, name),
      limit: ENOUGH,
    });
    if (stored.hits.length > 0) return cited(stored.hits, "it reads a settings file, or uses a library for settings");

    const optionWords = options.flatMap(({ long }) => (long ? wordsOf(long) : []));
    const reads = collectEffect(project, environmentReads, { files, keep: ({ name = "" }) => !AMBIENT.test(name) });
    const settings = reads.hits.filter((read) => read.name && isSetting(read.name, cli, optionWords));
    if (settings.length > 0) return cited(settings, "it reads settings from the environment");

    const valued = options.filter(({ type }) => type !== "boolean");
    const unclear =
      reads.hits.length > 0 ? unknown("it reads variables that may or may not be settings", "read them") : undefined;
    const gap = unclear ?? stored.gap ?? reads.gap ?? inventoryGap(cli);
    if (gap || !valued[0]) return { sound: [], problems: [], detail: "no option takes a value to repeat", gap };
    const problem = { kind: "options-only", at: project.cite(valued[0].node) };
    return { sound: [], problems: [problem], detail: `${counted(valued.length, "option")} with a value inspected` };
  },
};
