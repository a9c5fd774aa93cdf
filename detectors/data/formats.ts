// Whether an export's format is open, and whether the docs describe it.
import { searchDocs } from "../docs/search.ts";
import {
  absent,
  ancestorsOf,
  callsFrom,
  citeEach,
  codeOf,
  dotted,
  type Fact,
  type FactDetector,
  firstOf,
  type Node,
  type Project,
  present,
  presentIf,
  wordsOf,
} from "../kit/index.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { callTo, type Sign, searchSigns } from "../signs/signs.ts";
import type { Transfer } from "./candidate.ts";
import { dataExports } from "./transfers.ts";

const OPEN_FORMATS: Sign[] = [
  {
    label: "CSV",
    triggers: ["csv", "Papa"],
    text: /text\/csv|\.csv$/,
    declares: /^(?:Csv|CSV)(?:Exporter|Writer)$/,
    calls:
      /^(?:csv\.(?:NewWriter|writer|DictWriter)|CSV\.(?:generate|open)|fputcsv|Papa\.unparse|CsvWriter|CSVPrinter)$|\.to_csv$/,
  },
  {
    label: "SQL",
    triggers: ["vacuum into", "pg_dump", "mysqldump", ".sql", ".db", "sqlite", "wal_checkpoint"],
    text: /^VACUUM (?:main )?INTO|^pg_dump|^mysqldump|\.(?:sql|sqlite3?|db)$|wal_checkpoint/i,
  },
  {
    label: "an open format",
    triggers: [
      "opml",
      "parquet",
      "calendar",
      "vcard",
      "gpx",
      "ndjson",
      "jsonl",
      ".xml",
      ".json",
      ".yaml",
      "NETSCAPE",
      ".eml",
      ".mbox",
      ".geojson",
      ".kml",
      ".bib",
      ".tsv",
    ],
    text: /\.(?:opml|parquet|ics|vcf|gpx|ndjson|jsonl?|xml|ya?ml|eml|mbox|geojson|kml|bib|tsv)"?$|^text\/(?:calendar|vcard|x-opml)|NETSCAPE-Bookmark/,
    reads: /\.NETSCAPE_/,
  },
  {
    label: "JSON",
    triggers: ["json"],
    calls:
      /^(?:json\.(?:dumps?|Marshal\w{0,6}|NewEncoder)|JSON\.(?:stringify|generate|pretty_generate)|json_encode|serde_json\.to_\w{1,20}|JsonSerializer\.Serialize\w{0,5}|JsonConvert\.SerializeObject|Json|JsonResponse|jsonify)$|\.(?:to_json|json|JSON|writeValue\w{0,9}|(?:output|write)J(?:SON|son)(?:Sync)?|toJson|encodeToString)$/,
  },
  callTo("JSON", "call_command", { given: /^dumpdata/ }),
];
const NAMES_OPEN_FORMAT = /\b(?:csv|jsonl?|ndjson|xml|opml|sql|sqlite|parquet|ics|vcf|vcard|gpx|tar|ya?ml|markdown)\b/;
const BINARY_FORMATS = ["zip", "octet-stream", "xlsx", "pdf"];
const NOT_THE_EXPORT = /\.(?:[jt]sx|vue|svelte)$|migrations\//i;
const ENCODER =
  /^(?:(?:json|csv|xml|yaml)\.(?:NewEncoder|NewWriter|dump|writer|DictWriter)|serde_json\.to_writer\w{0,9})$/;
const DEFINES_EXPORT = ["def export", "func export", "fn export", "fun export", "function export", "async export"];
const EXPORT_CODE = /export|backup|dump|takeout/i;

export const openExport: FactDetector = {
  id: "data.open-export",
  detect(project, surface) {
    const exports = project.get(dataExports);
    if (exports.length === 0) return absent();
    const named = exports.find(({ name }) => NAMES_OPEN_FORMAT.test(wordsOf(name)));
    if (named) return present([named.evidence], named.name);
    const sample = exports.slice(0, 8);
    const declaring = sample.flatMap(filesOf);
    const alike = surface.files.filter((path) => EXPORT_CODE.test(path) && !NOT_THE_EXPORT.test(path));
    const defining = surface.files.filter(
      (path) => !NOT_THE_EXPORT.test(path) && project.mentions(path, DEFINES_EXPORT),
    );
    const files = [...new Set([...declaring, ...alike, ...defining])];
    const signs = OPEN_FORMATS.map((sign) => ({ ...sign, where: (node: Node) => isInExport(node, declaring) }));
    const asJson = exports.filter(
      (one) => one.returnsJson && !filesOf(one).some((path) => project.mentions(path, BINARY_FORMATS)),
    );
    return firstOf(
      () => searchSigns(project, { kind: "all", files }, signs),
      () =>
        presentIf(
          asJson.map(({ evidence }) => evidence),
          "JSON",
        ),
      () => writtenByHelper(project, sample),
    );
  },
};

const filesOf = ({ path, handlers }: Transfer) => [path, ...handlers().map((node) => codeOf(node).path)];

/** An export that leaves the writing to a function with a general name. */
function writtenByHelper(project: Project, exports: Transfer[]): Fact {
  const ownCode = ({ path }: Transfer) => (EXPORT_CODE.test(path) ? (project.code(path)?.all("function") ?? []) : []);
  const handlers = exports.flatMap((one) => [...one.handlers(), ...ownCode(one)]);
  const encoders = callsFrom(project, handlers, 2).filter((call) => ENCODER.test(dotted(call.callee)));
  return presentIf(citeEach(project, encoders, 1), encoders[0] && dotted(encoders[0].callee));
}

/** In a file of many handlers, only the export's own code counts. */
function isInExport(node: Node, declaring: string[]): boolean {
  const around = ancestorsOf(node).filter((outer) => outer.kind === "call");
  const isInRoute =
    declaring.includes(codeOf(node).path) && around.some((call) => EXPORT_CODE.test(textUnder(call.args.slice(0, 1))));
  return isInRoute || EXPORT_CODE.test(contextOf(node));
}

const ABOUT_EXPORT = /\b(?:export(?:s|ed|ing)?|back(?:ing )?ups?|dump)\b/i;
const FORMAT_NAME = /\b(?:CSV|JSONL?|NDJSON|XML|OPML|SQL(?:ite)?|Parquet|YAML|zip|tar)\b/i;
const DESCRIBES_LAYOUT =
  /\b(?:export(?:ed)?|backup|dump|archive|file|data|CSV|JSON|zip) (?:files? )?(?:format|structure|layout|schema|contains|consists)\b|\b(?:following|these) (?:columns|fields|files|properties)\b|\bformat of the\b/i;

export const formatDocumented: FactDetector = {
  id: "data.format-documented",
  detect: (project) =>
    project.get(dataExports).length === 0
      ? absent()
      : searchDocs(project, {
          triggers: ["export", "backup", "dump"],
          find: (doc) => {
            const isWholePage = EXPORT_CODE.test(doc.path) || /portable/i.test(doc.path);
            const sections = isWholePage ? [{ line: 1, endLine: doc.lines.length }] : doc.sections(ABOUT_EXPORT);
            return sections.flatMap(({ line, endLine }) => {
              const text = doc.lines.slice(line - 1, endLine).join("\n");
              return ABOUT_EXPORT.test(text) && FORMAT_NAME.test(text) && DESCRIBES_LAYOUT.test(text) ? [line] : [];
            });
          },
        }),
};
