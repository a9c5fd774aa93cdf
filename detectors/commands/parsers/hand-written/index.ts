import { ancestorsOf, type Code, codeOf } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { describedOptions } from "./descriptions.ts";
import { type Branch, branchesIn } from "./dispatch.ts";
import { comparedOptions, keyedOptions, tabledOptions } from "./literals.ts";

const PARSER = "hand-written";
const READS_ARGUMENTS = [
  "argv",
  "os.Args",
  "env::args",
  "from_env()",
  "CommandLine.arguments",
  "processInfo.arguments",
  "Deno.args",
  "[] args",
  "args: Array<String>",
  "... args",
  "GetCommandLineArgs",
  "StartupEventArgs",
  "arguments()",
];
const LONG_LITERAL = /["'`]--[A-Za-z]/;
const NAMES_A_LONG = /long_?(?:opt|name|flag)|name_?long|\blong["']? ?[:=] ?["']|\bLong\("/i;
const DECLARES_AN_OPTION = [".addoption(", ".add_option(", ".add_argument("];
const PARSING_FILE =
  /(?:^|[/_.-])(?:main|cli|args?|argv|arguments|options?|opts|flags?|cmdline|command_?line)\b|[a-z](?:Cli|CLI|Args|Arguments|Options|CommandLine)/i;

/** Only files that see the command line or are named for it, since others may inspect another program's arguments. */
function parsingCode({ project, program }: Resolver, says: RegExp): Code[] {
  return program.files
    .filter((path) => path === program.entry.path || PARSING_FILE.test(path) || project.mentions(path, READS_ARGUMENTS))
    .filter((path) => says.test(project.text(path) ?? ""))
    .flatMap((path) => project.code(path) ?? []);
}

function optionsOf(resolver: Resolver): OptionDraft[] {
  const describing = new Set([...parsingCode(resolver, NAMES_A_LONG), ...resolver.codeWith(DECLARES_AN_OPTION)]);
  const described = [...describing].flatMap((code) => describedOptions(resolver, code));
  const files = parsingCode(resolver, LONG_LITERAL);
  const declared = [...described, ...files.flatMap((code) => [...keyedOptions(code), ...tabledOptions(code)])];
  const known = new Set(declared.flatMap(({ names, hiddenNames = [] }) => [...names, ...hiddenNames]));
  const compared = files.flatMap(comparedOptions).filter(({ names }) => names.some((name) => !known.has(name)));
  // A short name that stands alone in one test is often paired with its long one in another.
  const paired = new Set(compared.flatMap(({ names }) => (names.length > 1 ? names : [])));
  return [...declared, ...compared.filter(({ names }) => names.length > 1 || !paired.has(names[0] ?? ""))];
}

function addSubcommands(resolver: Resolver, root: CommandDraft, branches: Branch[]): void {
  const ownersOf = ({ node }: OptionDraft) => {
    const around = new Set([node, ...ancestorsOf(node)]);
    return branches.filter(({ code }) => code.some((part) => around.has(part)));
  };
  const owners = new Map(root.options.map((option) => [option, ownersOf(option)]));
  for (const branch of branches) {
    const command = resolver.command(PARSER, branch.node);
    [command.name, ...command.aliases] = branch.names;
    command.handlers = branch.code;
    command.options = root.options.filter((option) => owners.get(option)?.includes(branch));
    command.hasOwnHelp = true;
    root.add(command);
  }
  root.options = root.options.filter((option) => owners.get(option)?.length === 0);
}

export const handWritten: ParserAdapter = {
  name: PARSER,
  languages: [
    "c",
    "cpp",
    "csharp",
    "go",
    "java",
    "javascript",
    "kotlin",
    "php",
    "python",
    "ruby",
    "rust",
    "swift",
    "typescript",
  ],
  triggers: READS_ARGUMENTS,
  isLastResort: true,
  read(resolver) {
    const { project, program } = resolver;
    const options = optionsOf(resolver);
    const entry = project.code(program.entry.path);
    const dispatching = new Set([...(entry ? [entry] : []), ...options.slice(0, 1).map(({ node }) => codeOf(node))]);
    const found = [...dispatching].flatMap((code) => branchesIn(project, code));
    const branches = found.length > 1 ? found : [];
    const node = options[0]?.node ?? branches[0]?.node;
    if (!node) return;
    const root = resolver.command(PARSER, node);
    root.isParsed = true;
    root.options = options;
    root.hasOwnHelp = options.filter(({ help }) => help).length * 2 < options.length;
    root.handlers = entry?.all("function").filter(({ name }) => name?.toLowerCase() === "main") ?? [];
    addSubcommands(resolver, root, branches);
  },
};
