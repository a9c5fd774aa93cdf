import {
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Node,
  nameOf,
  type Project,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { server } from "../service/server.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { type Candidate, candidateAt } from "./candidate.ts";

const DOWNLOAD = /^attachment; ?filename=.{0,120}\.(csv|jsonl?|ndjson|opml|sql|sqlite3?|db)\b/i;
const NO_RECORDS = /\b(?:templates?|samples?|examples?|client|proxy|errors?)\b/;

function downloadAt(project: Project, node: Node, format: string, text: string): Candidate[] {
  const words = `${contextOf(node)} ${wordsOf(text)} export`;
  return NO_RECORDS.test(words) ? [] : [{ ...candidateAt(project, node, `a .${format} download`), words }];
}

/** A response that is saved as a file of records, whatever its route is called. */
export function downloads(project: Project): Candidate[] {
  const texts = (code: Code) => [...code.all("string"), ...code.all("template")];
  return collectCode(project, {
    files: project.get(server)?.files ?? [],
    triggers: ["attachment;"],
    pattern: /attachment; ?filename=[^\n]{0,120}\.(?:csv|json|ndjson|opml|sql|db)/i,
    find: (code) =>
      texts(code).flatMap((node) => {
        const text = textOf(project, node);
        const format = DOWNLOAD.exec(text)?.[1];
        return format ? downloadAt(project, node, format, text) : [];
      }),
  }).hits;
}

const SENDS_FILE =
  /^(?:send_file|send_data|attachment|download|streamDownload|FileAttachment|Attachment|File|FileResponse)$/;
const FILE_OF_RECORDS = /\.(csv|jsonl|ndjson|opml)$/;

/** The same through a framework's helper, which is given the file's name. Rails offers a list as `format.csv`. */
export function sentFiles(project: Project): Candidate[] {
  const formatOf = (call: CallNode) => {
    if (dotted(call.callee) === "format.csv") return "csv";
    const names = SENDS_FILE.test(nameOf(call)) && !isOnlyNamed(call) ? within(call.args, "string") : [];
    return names.flatMap(({ value }) => FILE_OF_RECORDS.exec(value)?.[1] ?? [])[0];
  };
  return collectCode(project, {
    files: project.get(server)?.files ?? [],
    triggers: [".csv", ".jsonl", ".ndjson", ".opml"],
    pattern:
      /format\.csv|(?:send_file|send_data|attachment|download|File(?:Response)?)[( ][^\n]{0,160}\.(?:csv|jsonl|ndjson|opml)/i,
    find: (code) =>
      code.all("call").flatMap((call) => {
        const format = formatOf(call);
        return format ? downloadAt(project, call, format, textUnder(call.args)) : [];
      }),
  }).hits;
}

/** `new File("a.csv")` and `download(url)` send nothing: ASP.NET's `File` and a response's `download` do. */
function isOnlyNamed(call: CallNode): boolean {
  if (nameOf(call) === "File") return codeOf(call).language !== "csharp" || call.args.length < 3;
  return /download$/i.test(nameOf(call)) && !/^(?:res|response\(\)|Excel|Storage)\./.test(dotted(call.callee));
}
