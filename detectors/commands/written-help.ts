// Tables of options as they are written, for a program whose command tree could not be followed.
import { type Code, fieldOf, type Node, type ObjectNode, type Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";

export interface WrittenOption {
  node: Node;
  hasHelp: boolean;
}

const HELP_FIELDS = ["help", "desc", "description", "describe", "usage", "Help", "Description", "Usage"];
const HELP_WORDS = ["help", "desc", "usage"];
const OPTION_FIELDS = ["alias", "short", "long", "flag", "flags", "env", "default", "Short", "Long"];
const OPTIONS_FILE = /(?:^|[/_.-])(?:cli|args|arguments|options|opts|flags|commands?)[/_.-]/i;
const FEWEST_ROWS = 4;
const MOST_FILES = 12;

/** A table is about options when most of its rows have a field that only an option would. */
function optionsOfTable(items: Node[]): WrittenOption[] {
  const rows = items
    .map((item) => (item.kind === "field" ? item.value : item))
    .filter((row): row is ObjectNode => row.kind === "object");
  const options = rows.map((node) => ({ node, hasHelp: fieldOf(node, ...HELP_FIELDS) !== undefined }));
  const isTable =
    rows.length >= FEWEST_ROWS && rows.filter((row) => fieldOf(row, ...OPTION_FIELDS)).length * 2 > rows.length;
  return isTable && options.some(({ hasHelp }) => hasHelp) ? options : [];
}

function tabledIn(code: Code): WrittenOption[] {
  const tables = [...code.all("object").map(({ fields }) => fields), ...code.all("array").map(({ items }) => items)];
  return tables.flatMap(optionsOfTable);
}

export function writtenOptions(project: Project, { files }: Program): WrittenOption[] {
  const listing = files.filter((path) => OPTIONS_FILE.test(path) && project.mentions(path, HELP_WORDS));
  return listing
    .slice(0, MOST_FILES)
    .flatMap((path) => project.code(path) ?? [])
    .flatMap(tabledIn);
}
