// Programs that no manifest declares, known by their place, their name or the README.

import { grammarFor } from "../../grammars/index.ts";
import { readme } from "../docs/files.ts";
import { hasGrammar, interpreterOf, languageOf } from "../files/languages.ts";
import { repositoryName } from "../files/repository-name.ts";
import { launcherPath, productSources } from "../files/roles.ts";
import { familyOf, fileNameOf, folderOf, literally, type Project, stemOf } from "../kit/index.ts";
import type { Program } from "./package.ts";
import { isNamesake, packageOf, packages } from "./packages.ts";

export const MAIN_FUNCTION: Record<string, RegExp> = {
  c: /^(?:int|void|auto)?[ \t]{0,4}(?:w?main|w?WinMain|_tmain)[ \t]?\(/m,
  java: /\bstatic void main ?\(|^[ \t]{0,8}(?:suspend )?fun main ?\(/m,
  csharp: /\bstatic (?:async )?[\w<>]{1,20} Main ?\(/,
  go: /^func main\(/m,
  rust: /^(?:pub )?(?:async )?fn main\(/m,
  swift: /^@(?:main|NSApplicationMain|UIApplicationMain)\b/m,
  python: /^if __name__ ?== ?["']__main__["']/m,
};
export const LIKELY_MAIN = /(?:main|app|application|program|cli|launcher|appdelegate)\.\w+$/i;
const SHEBANG = /^#!/;
const MAINTAINERS_SCRIPT = /translat|i18n|l10n|lint|build|release/i;
const NAMED_AS_MODULE = /^(?:core|app|application|main|src|launcher|runner|console|tool|client|bootstrap)$/i;
const STOCK_SCRIPT = /(?:^|\/)(?:manage|[aw]sgi)\.py$/;

/** Only `python -m` runs it. */
export const isRunAsModule = ({ entry }: Program) => entry.path.endsWith("__main__.py") && !entry.function;

/** The pattern of the line that makes a file runnable. */
function startIn(project: Project, path: string, language: string): RegExp | undefined {
  return [MAIN_FUNCTION[language], SHEBANG].find((pattern) => pattern && project.matches(path, pattern));
}

/** A package that `python -m` can run doesn't displace the script that bears the product's name. */
export function withStartScript(project: Project, declared: Program[]): Program[] {
  const isInner = (program: Program) => isRunAsModule(program) && !isNamesake(project, program.name);
  if (!declared.every(isInner)) return declared;
  return [...looseScripts(project).filter(({ name }) => isNamesake(project, name)), ...declared];
}

/** The name under which the README runs the repository's namesake with options. */
function commandInReadme(project: Project): string | undefined {
  const command = new RegExp(
    `^[ \\t$>%]{0,8}(?:sudo |\\./|java -jar (?:\\S{0,60}/)?)?(${literally(repositoryName(project))})(?:\\.exe|\\S{0,60}\\.jar)?(?: [\\w./-]{1,40}){0,3} (?:\\[?--?[a-z]|\\[(?:options|flags))`,
    "im",
  );
  return command.exec(project.text(project.get(readme) ?? "") ?? "")?.[1];
}

/** Where the build hides the command's name, or the command itself, the README still shows it. */
export function withCommandOfReadme(project: Project, found: Program[]): Program[] {
  const [only, second] = found.filter(({ kind }) => kind !== "helper");
  if (second || (only && (only.kind !== "command" || !NAMED_AS_MODULE.test(only.name)))) return found;
  const name = commandInReadme(project);
  if (!name) return found;
  if (only) only.name = name;
  const paths = only ? [] : project.get(productSources).filter((path) => mayBeEntry(project, path));
  for (const path of paths.sort((a, b) => a.length - b.length)) {
    const language = languageOf(project, path) ?? "";
    const start = startIn(project, path, familyOf(language));
    if (!start) continue;
    const files = [...new Set([path, ...project.get(productSources)])];
    const [owner, evidence] = [packageOf(project, path), project.citeLine(path, start)];
    return [{ name, kind: "command", isReleased: false, language, package: owner, entry: { path }, files, evidence }];
  }
  return found;
}

const mayBeEntry = (project: Project, path: string) => LIKELY_MAIN.test(path) || isNamesake(project, stemOf(path));

/** Compiled code that is built by a script of its own starts in a file named `main`, or after the product. */
function isNamedAsMain(project: Project, path: string): boolean {
  const stem = /([^/]{1,100})\.(?:c|cc|cpp|java|kt)$/.exec(path)?.[1];
  return stem !== undefined && (/^main$/i.test(stem) || isNamesake(project, stem));
}

export function undeclaredPrograms(project: Project): Program[] {
  const launched = launchedProgram(project);
  const others = looseScripts(project).filter(({ name }) => name !== launched?.name);
  return launched ? [launched, ...others] : others;
}

/** A script under `bin/` with the product's name. One in the shell only starts the source file of that name. */
function launchedProgram(project: Project): Program | undefined {
  const script = launcherPath(project);
  const interpreter = interpreterOf(project, script);
  if (!interpreter) return undefined;
  const name = fileNameOf(script);
  const files = project.get(productSources);
  const isStarted = (path: string) => fileNameOf(path).startsWith(`${name}.`) && grammarFor(path) !== undefined;
  const path = hasGrammar(interpreter) ? script : files.filter(isStarted).sort((a, b) => a.length - b.length)[0];
  const language = path && languageOf(project, path);
  // Beside a published library, such a script is for trying it out.
  if (!path || !language || project.get(packages)[0]?.forRegistry) return undefined;
  return {
    name,
    kind: "command",
    isReleased: false,
    language,
    entry: { path },
    files,
    evidence: project.citeLine(script),
  };
}

/** Where no manifest declares a program, they are the scripts at the top or under `bin/` or `cli/` that can be run. */
function looseScripts(project: Project): Program[] {
  const [main] = project.get(packages);
  const isLoose = project.get(packages).every(({ onlyDependencies }) => onlyDependencies);
  if (!isLoose && main?.forRegistry) return [];
  const files = project.get(productSources);
  const isCommandScript = (path: string) => folderOf(path) === "cli" && interpreterOf(project, path) !== undefined;
  return files.flatMap((path): Program | [] => {
    const isCommand = folderOf(path) === "cli" && !MAINTAINERS_SCRIPT.test(path);
    if (!isLoose && !isCommand && main?.ecosystem !== "python") return [];
    const mayStart = isCommand || ["", "bin", "src"].includes(folderOf(path)) || isNamedAsMain(project, path);
    const language = mayStart && !STOCK_SCRIPT.test(path) ? languageOf(project, path) : undefined;
    const start = language && startIn(project, path, language);
    if (!language || !start || !(isLoose || isCommand || language === "python")) return [];
    const stem = stemOf(path);
    const name = /^(?:main|__main__|cli|app)$/i.test(stem) ? repositoryName(project) : stem;
    return {
      name,
      kind: "command",
      isReleased: false,
      language,
      package: main,
      entry: { path },
      files: isCommand ? files.filter((other) => other === path || !isCommandScript(other)) : files,
      evidence: project.citeLine(path, start),
    };
  });
}
