import { userDocs } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  enclosing,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  folderOf,
  isInside,
  type Node,
  nameOf,
  type Project,
  parentOf,
  searchCode,
  within,
} from "../kit/index.ts";
import { programs } from "../packages/programs.ts";
import { searchUses, type Usage } from "../signs/usage.ts";
import { desktopApp } from "./app.ts";
import {
  DESKTOP_ENTRY,
  type Declaration,
  ELECTRON_PACKAGING,
  PROPERTY_LIST,
  searchDeclarations,
  TAURI_CONFIG,
} from "./declarations.ts";

const APPX_MANIFEST = /(?:appxmanifest|AppxManifest\.xml)$/;
const label = "arguments";

const ARGUMENT_READERS: Usage[] = [
  {
    label,
    languages: ["swift"],
    triggers: ["CommandLine.arguments", "processInfo.arguments", "ProcessInfo().arguments"],
    reads: /^(?:CommandLine|ProcessInfo\.processInfo|ProcessInfo\(\))\.arguments$/,
  },
  {
    label,
    languages: ["javascript", "typescript"],
    triggers: ["process.argv", "app.commandLine"],
    reads: /^process\.argv$/,
    calls: /app\.commandLine\.(?:hasSwitch|getSwitchValue)$/,
  },
  {
    label,
    languages: ["python"],
    triggers: ["parse_args", "parse_known_args", "click.option", "click.argument", "sys.argv"],
    calls: /\.parse_(?:known_)?args$|^click\.(?:option|argument)$/,
    reads: /^sys\.argv$/,
  },
  {
    label,
    languages: ["go"],
    triggers: ["os.Args", "flag.Parse", "cobra.Command"],
    reads: /^os\.Args$|^cobra\.Command$/,
    calls: /^p?flag\.Parse$/,
  },
  {
    label,
    languages: ["rust"],
    triggers: ["env::args", "clap", "tauri_plugin_cli"],
    calls:
      /(?:^|\.)(?:env\.args(?:_os)?|get_matches|this\.parse|(?:\w{0,20}(?:Cli|Args|Opts?|Options))\.(?:try_)?parse|tauri_plugin_cli\.init)$/,
  },
  {
    label,
    languages: ["csharp"],
    triggers: ["GetCommandLineArgs", " e.Args", "(e.Args", "desktop.Args", "lifetime.Args"],
    calls: /\.GetCommandLineArgs$/,
    reads: /^(?:e|desktop|lifetime)\.Args$/,
  },
  {
    label,
    languages: ["java", "kotlin"],
    triggers: ["getParameters()"],
    calls: /^getParameters\(\)\.get(?:Raw|Named|Unnamed)$/,
  },
  {
    label,
    triggers: [
      "QCommandLineOption",
      "ositionalArgument",
      "pplication::arguments()",
      "pplication.arguments()",
      "app.arguments()",
      "app->arguments()",
    ],
    calls:
      /(?:^|\.)(?:QCommandLineOption|addPositionalArgument|positionalArguments|(?:Q\w{0,4}Application|qApp|app)\.arguments)$/,
  },
  {
    label,
    triggers: [
      "add_main_option",
      "HANDLES_OPEN",
      "HANDLES_COMMAND_LINE",
      "g_option_context_parse",
      "getopt",
      "wxCmdLineParser",
    ],
    calls: /add_main_option(?:_entries)?$|^g_option_context_parse|^getopt(?:_long)?$/,
    reads: /HANDLES_(?:OPEN|COMMAND_LINE)$/,
    declares: /^wxCmdLineParser$/,
  },
];

export const REGISTRATIONS: Usage[] = [
  { label: "a URL scheme", triggers: ["setAsDefaultProtocolClient"], calls: /\.setAsDefaultProtocolClient$/ },
];

export const URL_SCHEMES: Declaration[] = [
  { label: "a URL scheme", file: PROPERTY_LIST, says: /<key>CFBundleURLSchemes</ },
  { label: "a URL scheme", file: DESKTOP_ENTRY, says: /^MimeType=.{0,2000}x-scheme-handler/m },
  { label: "a URL scheme", file: ELECTRON_PACKAGING, says: /\bschemes["']?:/ },
  { label: "a URL scheme", file: TAURI_CONFIG, says: /"schemes"/ },
  { label: "a URL scheme", file: APPX_MANIFEST, says: /"windows\.protocol"/ },
];

const FILE_ASSOCIATIONS: Declaration[] = [
  { file: PROPERTY_LIST, says: /<key>CFBundleTypeRole<|<key>LSItemContentTypes<|<key>CFBundleTypeExtensions</ },
  { file: DESKTOP_ENTRY, says: /^MimeType=\w|^Exec=.{1,200}%[fFuU]/m },
  { file: ELECTRON_PACKAGING, says: /\bfileAssociations["']?:/ },
  { file: TAURI_CONFIG, says: /"fileAssociations"/ },
  { file: APPX_MANIFEST, says: /"windows\.fileTypeAssociation"/ },
  { file: /\.(?:iss|nsi|wxs)(?:\.in)?$/, says: /\\shell\\open\\command/i },
].map((declaration) => ({ ...declaration, label: "file associations" }));

/** Calls that only hand the arguments to the toolkit, or to a new copy of the app. */
const PASSES_ON =
  /Application$|^(?:launch|run|Run|relaunch|exec[lv]\w{0,2}|execute|g_application_run|gtk_init|init|main|Main|main_with_\w+|Start(?:WithClassicDesktopLifetime)?|App)$/;
const FOR_TESTS = /test|screenshot|snapshot|preview|e2e|mock|squirrel|at-login|autostart/i;

/** Any app of the toolkit takes these. */
const TOOLKIT_OPTION =
  /^(?:[^\w-]|--?(?:(?:no|enable|disable|ozone|gtk|gapplication|force|remote-debugging)-|style|platform|help|version))/;
const LEAST_DOCUMENTED = 2;

function isPassedOn(read: Node): boolean {
  const parent = parentOf(read);
  return parent?.kind === "call" && parent.callee !== read && PASSES_ON.test(nameOf(parent));
}

/** Every argument that the code around the read looks for is a test's or an installer's. */
function servesOnlyTests(read: Node): boolean {
  const around = ancestorsOf(read).find((node) => node.kind === "call" || node.kind === "operation");
  const nearby = around ? within(around, "string") : [];
  const holder = enclosing(read, "function");
  const sought =
    nearby.length > 0 || !holder ? nearby : within(holder, "string").filter(({ value }) => value.startsWith("-"));
  return sought.length > 0 && sought.every(({ value }) => FOR_TESTS.test(value));
}

function isOwnPath(read: Node): boolean {
  const parent = parentOf(read);
  return parent?.kind === "index" && parent.index.kind === "literal" && parent.index.value === 0;
}

/** `[sys.executable] + sys.argv[1:]` starts the app again. */
function isRestart(read: Node): boolean {
  const sum = ancestorsOf(read)
    .slice(0, 3)
    .find((outer) => outer.kind === "operation" && outer.operator === "+");
  return [...within(sum ?? [], "name"), ...within(sum ?? [], "member")].some(({ name }) => name === "executable");
}

function takesInput(read: Node): boolean {
  return !isPassedOn(read) && !isRestart(read) && !isOwnPath(read) && !servesOnlyTests(read);
}

/** Uses of `args` or `argv` in a main function. */
function mainArguments(code: Code): Node[] {
  return code
    .all("function")
    .filter(({ name }) => name === "main" || name === "Main")
    .flatMap(({ parameters, body }) => within(body, "name").filter(({ name }) => name === parameters.at(-1)?.name))
    .filter((read) => parentOf(read)?.kind !== "call" || /pars|arg|cli|command|option/i.test(nameOf(parentOf(read))))
    .filter(takesInput);
}

/** The app's files, without those of helper tools that sit beside it and read arguments of their own. */
function launchFiles(project: Project): string[] {
  const app = project.get(desktopApp);
  if (!app) return [];
  const start = app.program.entry.path;
  const isToolMain = (path: string) => fileNameOf(path) === "main.swift" && folderOf(path) !== folderOf(start);
  const entries = project.get(programs).map(({ entry }) => entry.path);
  const toolFolders = entries.map(folderOf).filter((folder) => !isInside(start, folder));
  return app.files.filter(
    (path) => path === start || !(isToolMain(path) || entries.includes(path) || toolFolders.includes(folderOf(path))),
  );
}

/** The docs run the app's own executable with several different arguments. */
function documentedArguments(project: Project): Fact {
  const name = project.get(desktopApp)?.program.name.toLowerCase() ?? "";
  return searchDocs(project, {
    files: project.get(userDocs),
    triggers: [`${name} `],
    find(doc) {
      const runs = doc.commands.filter(
        ({ words: [program = "", first] }) => program === name && first && !TOOLKIT_OPTION.test(first),
      );
      return new Set(runs.map(({ words }) => words[1])).size >= LEAST_DOCUMENTED ? runs.map(({ line }) => line) : [];
    },
  });
}

export const launchInput: FactDetector = {
  id: "desktop.launch-input",
  detect(project) {
    const files = launchFiles(project);
    const entry = project.get(desktopApp)?.program.entry.path;
    const isScriptOfItsOwn = (node: Node) =>
      codeOf(node).path !== entry &&
      ancestorsOf(node).some(
        (outer) => outer.kind === "if" && within(outer.condition, "name").some(({ name }) => name === "__name__"),
      );
    return firstOf(
      () =>
        searchUses(project, {
          files,
          usages: ARGUMENT_READERS,
          keep: ({ node }) => takesInput(node) && !isScriptOfItsOwn(node),
        }),
      () =>
        searchCode(project, {
          files: files.filter((path) => path === entry || folderOf(path) === folderOf(entry ?? "")),
          triggers: ["main("],
          find: mainArguments,
          limit: 1,
        }),
      () => searchDeclarations(project, [...URL_SCHEMES, ...FILE_ASSOCIATIONS]),
      () => searchUses(project, { files, usages: REGISTRATIONS }),
      () => documentedArguments(project),
    );
  },
};
