import { clis } from "../commands/clis.ts";
import { docFiles, isTranslation } from "../docs/files.ts";
import { projectFiles } from "../files/roles.ts";
import { codeOf, type Model, type Project } from "../kit/index.ts";
import { ownFiles } from "./sources.ts";

export const VARIABLE = /\b(?:[A-Z][A-Z\d]{0,30}(?:_{1,2}[A-Za-z\d]{1,30}){1,10}|PORT|HOST)\b/g;
/** Without such a sign, `PORT` and `HOST` are placeholders or output. */
const MARKED_AS_VARIABLE =
  /[`$'"*|] ?\{?(?:PORT|HOST)\b(?!:\w)|\b(?:PORT|HOST)(?:=|: )|^[\s#*-]{0,12}(?:PORT|HOST)\b|\b[Ee]nv|<code>/;
/** Set by the system, a toolchain or a CI service, not to configure the product. */
const NOT_ITS_OWN =
  /^(?:SCRIPT_(?:FILE)?NAME$|PATH_INFO$|QUERY_STRING$|REQUEST_(?:METHOD|URI)$|REMOTE_(?:ADDR|USER)$|CONTENT_(?:TYPE|LENGTH)$|SERVER_PROTOCOL$|XDG_|LC_|LD_|DYLD_|CGO_|GITHUB_(?:ACTIONS|TOKEN|OUTPUT|ENV|SHA|REF)|CARGO_|RUST_BACKTRACE|NODE_(?:ENV|OPTIONS)|NPM_|JAVA_(?:HOME|OPTS)|VIRTUAL_ENV|NO_COLOR|FORCE_COLOR|HTTPS?_PROXY|NO_PROXY|BUNDLE_|RAILS_ENV|RACK_ENV|DJANGO_SETTINGS_MODULE|TEST_|SSH_AUTH)/;
export const EXAMPLE_FILE =
  /(?:^|\/)(?:\.?env[\w.-]{0,30}\.(?:example|sample|template|dist|defaults?)|[\w.-]{1,40}\.env\.(?:example|sample)|[\w.-]{0,30}\.env|\.env\.(?:example|sample)[\w.-]{0,20}|(?:docker-)?compose(?:\/[\w.-]{1,60}|[\w.-]{0,30})\.ya?ml|app\.json)$/i;
/** Its comments are docs where they speak of variables. */
const SAMPLE_SETTINGS =
  /^(?:[\w-]{1,20}\/)?(?:config|settings)(?:[._-](?:dist|example|sample)\.\w{1,5}|\.\w{1,5}\.(?:dist|example|sample))$/i;
const NEAR_CHARACTERS = 80;

export const exampleFiles: Model<string[]> = (project) =>
  [...project.get(projectFiles).values()]
    .filter(
      ({ path, role }) =>
        role !== "test" && role !== "vendored" && EXAMPLE_FILE.test(path) && !/test|devcontainer/.test(path),
    )
    .map(({ path }) => path);

/** The part of a line that is near a position. */
function around(text: string, index: number): string {
  const start = text
    .slice(Math.max(0, index - NEAR_CHARACTERS), index)
    .split("\n")
    .at(-1);
  return `${start}${text.slice(index, index + NEAR_CHARACTERS).split("\n")[0]}`;
}

/** Each variable that the docs or an example file name, with the first file that does. */
export function documentedVariables(project: Project): Map<string, string> {
  const examples = project.get(exampleFiles);
  const pages = project
    .get(docFiles)
    .filter((path) => !isTranslation(path) && project.mentions(path, ["env", "export ", " -e ", "=", "set `"]));
  const samples = project
    .get(ownFiles)
    .filter((path) => SAMPLE_SETTINGS.test(path) && project.mentions(path, ["environment variable"]));
  const written = [...pages.slice(0, 1), ...examples, ...pages.slice(1), ...samples].map((path) => ({
    path,
    text: project.text(path) ?? "",
  }));
  const variables = new Map<string, string>();
  for (const { path, text } of [...written, ...helpOnVariables(project)]) {
    for (const { 0: name, index } of text.matchAll(VARIABLE)) {
      if (variables.has(name) || NOT_ITS_OWN.test(name)) continue;
      if (name.includes("_") || MARKED_AS_VARIABLE.test(around(text, index))) variables.set(name, path);
    }
  }
  return variables;
}

/** The paragraphs about variables in the file that declares the command line, where its help is. */
function helpOnVariables(project: Project): { path: string; text: string }[] {
  const root = project.get(clis)[0]?.commands[0];
  const code = root && codeOf(root.node);
  const isHelp = (text: string) => text.split("\n").length > 3 && /environment/i.test(text);
  return code?.all("string").flatMap(({ value }) => (isHelp(value) ? { path: code.path, text: value } : [])) ?? [];
}
