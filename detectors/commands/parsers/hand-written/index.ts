import { ancestorsOf, codeOf } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { describedOptions } from "./descriptions.ts";
import { type Branch, branchesIn } from "./dispatch.ts";
import { comparedOptions, keyedOptions, tabledOptions } from "./literals.ts";
import { commandLiterals, OPTION_CONSTANT, optionConstants, optionSetRows } from "./own-types.ts";
import { optionsInUsage } from "./usage.ts";

const PARSER = "hand-written";
/** Its options are known from its usage text, so one that is not listed may still be accepted. */
export const BY_USAGE_TEXT = "hand-written, by its usage text";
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
  "commandLineArgs(",
];
const LONG_LITERAL = /["'`]--[A-Za-z]/;
const NAMES_A_LONG =
  /long_?(?:opt|name|flag)|name_?long|\blong["']? ?[:=] ?["']|\bLong\("|(?:option|flag)\w{0,12} = \[/i;
const DECLARES_AN_OPTION = [".addoption(", ".add_option(", ".add_argument("];
const PARSING_FILE =
  /(?:^|[/_.-])(?:main|cli|args?|argv|arguments|options?|opts|flags?|cmd_?(?:line|options)|command_?line)\b|[a-z](?:Cli|CLI|Args|Arguments|Options|CommandLine)/i;

/** Only files that see the command line or are named for it, since others may inspect another program's arguments. */
function isParsing({ project, program }: Resolver, path: string): boolean {
  return path === program.entry.path || PARSING_FILE.test(path) || project.mentions(path, READS_ARGUMENTS);
}

function optionsOf(resolver: Resolver, parsing: string[]): OptionDraft[] {
  const { project } = resolver;
  const parsingCode = (says: RegExp) =>
    parsing.flatMap((path) => (project.matches(path, says) && project.code(path)) || []);
  const describing = new Set([...parsingCode(NAMES_A_LONG), ...resolver.codeWith(DECLARES_AN_OPTION)]);
  const described = [...describing].flatMap((code) => describedOptions(resolver, code));
  const files = parsingCode(LONG_LITERAL);
  const typed = parsingCode(OPTION_CONSTANT).flatMap((code) => [
    ...optionConstants(code),
    ...optionSetRows(resolver, code),
  ]);
  const declared = [
    ...described,
    ...typed,
    ...files.flatMap((code) => [...keyedOptions(code), ...tabledOptions(code)]),
  ];
  const known = new Set(declared.flatMap(({ names, hiddenNames = [] }) => [...names, ...hiddenNames]));
  const compared = files.flatMap(comparedOptions).filter(({ names }) => names.some((name) => !known.has(name)));
  // A short name that stands alone in one test is often paired with its long one in another.
  const paired = new Set(compared.flatMap(({ names }) => (names.length > 1 ? names : [])));
  return [...declared, ...compared.filter(({ names }) => names.length > 1 || !paired.has(names[0] ?? ""))];
}

/** The options of the usage text, where the code was not seen to take most of them. */
function unreadUsage(resolver: Resolver, parsing: string[], options: OptionDraft[]): OptionDraft[] {
  const known = new Set(options.flatMap(({ names }) => names));
  const listed = optionsInUsage(resolver, new Set(parsing));
  const missing = listed.filter(({ names: [long = ""] }) => !known.has(long));
  return missing.length * 2 > listed.length ? listed : [];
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
    const parsing = program.files.filter((path) => isParsing(resolver, path));
    const options = optionsOf(resolver, parsing);
    const entry = project.code(program.entry.path);
    const dispatching = new Set([...(entry ? [entry] : []), ...options.slice(0, 1).map(({ node }) => codeOf(node))]);
    const found = [...dispatching].flatMap((code) => branchesIn(project, code));
    const branches = found.length > 1 ? found : [];
    const listed = unreadUsage(resolver, parsing, options);
    const declared = branches.length > 0 ? [] : commandLiterals(resolver, PARSER);
    const node = (options[0] ?? listed[0] ?? branches[0] ?? declared[0])?.node;
    if (!node) return;
    const root = resolver.command(listed.length > 0 ? BY_USAGE_TEXT : PARSER, node);
    const shown = new Set(listed.flatMap(({ names }) => names));
    const unlisted = options.filter(({ names }) => !names.some((name) => shown.has(name)));
    for (const option of listed.length > 0 ? unlisted : []) option.hidden ||= !option.help;
    for (const command of declared) root.add(command);
    root.isParsed = true;
    root.options = [...listed, ...unlisted];
    root.hasOwnHelp = listed.length === 0 && options.filter(({ help }) => help).length * 2 < options.length;
    root.handlers = entry?.all("function").filter(({ name }) => name?.toLowerCase() === "main") ?? [];
    addSubcommands(resolver, root, branches);
  },
};
