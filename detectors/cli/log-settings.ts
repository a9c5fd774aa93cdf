// Ways to set a log's level or format that are not among the program's own options.

import type { Cli } from "../commands/inventory.ts";
import { type Doc, docOf } from "../docs/doc.ts";
import { userDocs } from "../docs/files.ts";
import { absent, type Code, type Fact, firstImportOf, type Project, present, searchCode } from "../kit/index.ts";

const LOG_FLAG_PACKAGES = ["promslog/flag", "promlog/flag"];

/** Where the program takes on Prometheus' `--log.level` and `--log.format`. */
export function borrowedLogFlags(project: Project, { program }: Cli): Fact {
  const modules = LOG_FLAG_PACKAGES.map((name) => `github.com/prometheus/common/${name}`);
  const find = (code: Code) => firstImportOf(code, ...modules);
  return program.language === "go"
    ? searchCode(project, { files: program.files, triggers: LOG_FLAG_PACKAGES, find, limit: 1 })
    : absent();
}

const SAMPLE_SETTINGS =
  /^(?:(?:conf(?:igs?)?|etc|examples?|docs?)\/)?(?:[\w.-]{0,40}(?:conf|settings|example|sample|default)[\w.-]{0,30}\.(?:ya?ml|toml|ini|json|dist)|[\w.-]{1,40}\.(?:conf|example|sample|template))$/i;
const LOG_SECTION = /^[\s#]{0,12}["[]?log(?:s|ger|ging)?["\]]?:?[ {]{0,3}$/i;
const SECTION_LINES = 10;

/** A setting of the log, such as `log_level` or `format` under `log:`, in the docs or a sample settings file. */
export function logSetting(project: Project, key: string, values: RegExp): Fact {
  const whole = new RegExp(`(?<![a-z-])log(?:s|ger|ging)?(?:[_.]|__)?${key}\\b`, "i");
  const nested = new RegExp(`^[\\s#]{0,12}"?${key}"? ?[:=]`, "i");
  const isSetting = ({ lines }: Doc, index: number) =>
    whole.test(lines[index] ?? "") ||
    (nested.test(lines[index] ?? "") &&
      lines.slice(Math.max(0, index - SECTION_LINES), index).some((line) => LOG_SECTION.test(line)));
  const hasKey = new RegExp(key, "i");
  const samples = project.paths.filter((path) => SAMPLE_SETTINGS.test(path));
  for (const path of [...samples, ...project.get(userDocs)]) {
    const doc = project.mentions(path, [key]) && project.mentions(path, ["log"]) ? docOf(project, path) : undefined;
    const hasValue = (line: number) => values.test(doc?.lines.slice(Math.max(0, line - 2), line + 2).join(" ") ?? "");
    const line = doc?.linesMatching(hasKey).find((at) => isSetting(doc, at - 1) && hasValue(at));
    if (line) return present([project.citeLine(path, line)], `the log ${key} setting`);
  }
  return absent();
}
