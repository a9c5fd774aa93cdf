import {
  type CallNode,
  type Code,
  codeOf,
  constantOf,
  fieldOf,
  type Node,
  nameOf,
  type Project,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { dashed, type OptionDraft } from "../../drafts.ts";
import { helpAt, listed, textsAt } from "../as-written.ts";

/** The position and the field name of each part of a row. */
type Layout = Record<"short" | "help" | "argument", [position: number, field: string]>;

const GLIB: Layout = { short: [1, "short_name"], argument: [3, "arg"], help: [5, "description"] };
/** After its first, the arguments of `g_application_add_main_option` are a row without the place for the value. */
const GLIB_CALL: Layout = { ...GLIB, help: [4, ""] };
const LAYOUTS: [type: RegExp, parser: string, layout: Layout][] = [
  [/^(?:struct )?option\b/, "getopt_long", { argument: [1, "has_arg"], short: [3, "val"], help: [-1, ""] }],
  [/\bargp_option\b/, "argp", { short: [1, "key"], argument: [2, "arg"], help: [4, "doc"] }],
  [/\bGOptionEntry\b/, "GOption", GLIB],
  [/\bpoptOption\b/, "popt", { short: [1, "shortName"], argument: [2, "argInfo"], help: [5, "descrip"] }],
];
const GETOPT = /^(?:gnu_)?getopt(?:_long(?:_only)?)?$/;
const TAKES_NOTHING = /^no_argument$|_ARG_(?:NONE|VAL)$|_FLAG_NO_ARG$/;
/** Rows that are help text or positional arguments. */
const NOT_AN_OPTION = /^(?:OPTION_DOC|G_OPTION_REMAINING)$/;

function optionOfRow(resolver: Resolver, row: Node, cells: Node[], layout: Layout): OptionDraft[] {
  const { project } = resolver;
  const cell = ([position, field]: [number, string]) => (row.kind === "object" ? fieldOf(row, field) : cells[position]);
  const textIn = (node: Node | undefined) => (node?.kind === "literal" ? undefined : constantOf(project, node));
  const long = textIn(row.kind === "object" ? fieldOf(row, "name", "long_name", "longName") : cells[0]);
  const short = cell(layout.short);
  const names = [
    ...(long ? [`--${long}`] : []),
    ...(short?.kind === "string" && /^[\w?]$/.test(short.value) ? [`-${short.value}`] : []),
  ];
  const argument = cell(layout.argument);
  const marks = within(cells, "name").map(({ name }) => name);
  if (marks.some((mark) => NOT_AN_OPTION.test(mark))) return [];
  const isFlag = marks.some((mark) => TAKES_NOTHING.test(mark)) || (argument?.kind === "literal" && !argument.value);
  const hidden = marks.some((mark) => mark.endsWith("HIDDEN"));
  const help = helpAt(resolver, cell(layout.help));
  return names.length === 0 ? [] : [{ node: row, names, help, hidden, type: isFlag ? "boolean" : undefined }];
}

/** An argp row marked as an alias shares the help of the row above. */
function withAliases(options: OptionDraft[]): OptionDraft[] {
  for (const [index, option] of options.entries()) {
    const isAlias = within(option.node, "name").some(({ name }) => name === "OPTION_ALIAS");
    if (isAlias) option.help = options[index - 1]?.help;
  }
  return options;
}

function tablesIn(resolver: Resolver, code: Code): { parser: string; options: OptionDraft[] }[] {
  const cellsOf = (row: Node) => (row.kind === "array" ? row.items : row.kind === "object" ? row.fields : []);
  const added = code.all("call").filter((call) => nameOf(call) === "g_application_add_main_option");
  const rows = added.flatMap((call) => optionOfRow(resolver, call, call.args.slice(1), GLIB_CALL));
  const tables = code.all("binding").flatMap(({ type = "", value }) => {
    // The rows show a `struct option` that goes by another name.
    const [row] = value?.kind === "array" ? value.items : [];
    const isGetopt = row && cellsOf(row).some((cell) => /^(?:no|required|optional)_argument$/.test(nameOf(cell)));
    // C++ deduces the type of a `std::array` from its rows.
    const rowType = (row?.kind === "array" && row.type) || type;
    const [, parser, layout] = LAYOUTS.find(([written]) => written.test(isGetopt ? "option" : rowType)) ?? [];
    if (!parser || !layout || value?.kind !== "array") return [];
    const options = value.items.flatMap((row) => optionOfRow(resolver, row, cellsOf(row), layout));
    return { parser, options: withAliases(options) };
  });
  return [...tables, { parser: "GOption", options: rows }].filter(({ options }) => options.length > 0);
}

/** What `getopt` itself is given: a string of letters and, in Python and PHP, a list of long names. */
function optionsOfCall(project: Project, call: CallNode): OptionDraft[] {
  // In C, the letters come after `argc` and `argv`.
  const position = { python: 1, php: 0 }[codeOf(call).language] ?? 2;
  const letters = constantOf(project, call.args[position]) ?? "";
  const shorts = [...letters.matchAll(/[A-Za-z\d?]:?/g)].map(([spelling]) => ({ node: call, spelling }));
  const longs = listed(project, position === 2 ? undefined : call.args[position + 1]).flatMap((node) =>
    textsAt(project, node).map((spelling) => ({ node, spelling })),
  );
  return [...longs, ...shorts].map(({ node, spelling }) => ({
    node,
    names: [dashed(spelling.replace(/[:=]{1,2}$/, ""))],
    type: /[:=]$/.test(spelling) ? undefined : "boolean",
  }));
}

/** In a `getopt_long` table the last cell is only a letter of the option where the option string has it too. */
function merged(tabled: OptionDraft[], given: OptionDraft[]): OptionDraft[] {
  const letters = new Set(given.flatMap(({ names }) => names));
  for (const option of letters.size > 0 ? tabled : []) {
    option.names = option.names.filter((name) => name.startsWith("--") || letters.has(name));
  }
  const known = new Set(tabled.flatMap(({ names }) => names));
  return [...tabled, ...given.filter(({ names }) => !names.some((name) => known.has(name)))];
}

const TRIGGERS = ["getopt", "argp_option", "GOptionEntry", "poptOption", "g_application_add_main_option"];
const TABLE_TYPE = ["struct option"];
/** Many programs keep their settings in a `struct options`, which most of their files name. */
const HAS_TABLE = /struct option\b|\b(?:no|required|optional)_argument\b/;

export const getopt: ParserAdapter = {
  name: "getopt_long",
  languages: ["c", "cpp", "python", "php"],
  triggers: TRIGGERS,
  read(resolver) {
    const { project, program } = resolver;
    const mayDeclare = (path: string) =>
      project.mentions(path, TRIGGERS) || (project.mentions(path, TABLE_TYPE) && project.matches(path, HAS_TABLE));
    for (const code of program.files.filter(mayDeclare).flatMap((path) => project.code(path) ?? [])) {
      const tables = tablesIn(resolver, code);
      const calls = code.all("call").filter((call) => GETOPT.test(nameOf(call)));
      const options = merged(
        tables.flatMap((table) => table.options),
        calls.flatMap((call) => optionsOfCall(project, call)),
      );
      const node = calls[0] ?? options[0]?.node;
      if (!node || options.length === 0) continue;
      const parser = tables[0]?.parser ?? "getopt";
      const draft = resolver.command(parser, node);
      draft.options = options;
      draft.hasOwnHelp = parser.startsWith("getopt");
      draft.isParsed = code.path === program.entry.path;
    }
  },
};
