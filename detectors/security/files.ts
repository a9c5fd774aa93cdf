import type { Problem, SignalDetector } from "../clux/observation.ts";
import { callList, collectEffect, type FileChange, fileChanges, type Site } from "../effects/index.ts";
import {
  citeEach,
  codeOf,
  collectCode,
  constantOf,
  counted,
  dotted,
  familyOf,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  receiverOf,
} from "../kit/index.ts";
import { problemAt, replacing } from "./problem.ts";

const TEMPORARY_FOLDER =
  /(?:TempDir|gettempdir|tmpdir|temp_dir|GetTempPath|sys_get_temp_dir|NSTemporaryDirectory|temporaryDirectory|temp_directory_path)(?:\(\))?$/;
const JOINS = /^(?:join|Join|resolve|Combine|Path|of|get|from|Sprintf|format|appendingPathComponent|str)$/;
const GUESSABLE = /(?:^|\.)(?:get)?pid(?:\(\))?$/i;
const MOST_STEPS = 4;
const OTHERS_WRITE = 0o002;
/** `0777`, `rw-rw-rw-` or `a+w`. */
const OPEN_MODE = /^(?:0?[67][67][67]|[r-][w-][x-][r-][w-][x-][r-]w[x-]|[ao]\+r?wx?)$/;

const racyNames = callList({ python: "tempfile.mktemp os.{tempnam,tmpnam}", c: "mktemp tmpnam tempnam" });

const SAFE_TEMPORARY = new Map([
  ["go", 'os.CreateTemp("", "name-*")'],
  ["python", "tempfile.NamedTemporaryFile()"],
  ["javascript", 'path.join(await fs.mkdtemp(path.join(os.tmpdir(), "name-")), …)'],
  ["rust", "tempfile::NamedTempFile::new()?"],
  ["java", 'Files.createTempFile("name", null)'],
  ["csharp", "Path.GetTempFileName()"],
  ["ruby", 'Tempfile.create("name")'],
  ["php", 'tempnam(sys_get_temp_dir(), "name")'],
]);

/** The pieces that a path is joined from. */
function piecesOf(project: Project, path: Node, steps = MOST_STEPS): Node[] {
  const node = heldBy(project, path);
  const inner = (parts: Node[]) => (steps > 0 ? parts.flatMap((part) => piecesOf(project, part, steps - 1)) : [node]);
  if (node.kind === "template") return inner(node.parts);
  if (node.kind === "operation" && ["+", "/"].includes(node.operator)) return inner(node.operands);
  if (node.kind !== "call" || !JOINS.test(nameOf(node))) return [node];
  const receiver = receiverOf(node);
  return inner(receiver?.kind === "call" ? [receiver, ...node.args] : node.args);
}

function isPredictableTemporary(project: Project, { action, path }: Site<FileChange>): boolean {
  if (action !== "write" || !path) return false;
  const [first, ...rest] = piecesOf(project, path);
  if (!first) return false;
  const isShared =
    first.kind === "string"
      ? /^\/(?:var\/)?tmp(?:\/|$)/.test(first.value)
      : first.kind !== "name" && TEMPORARY_FOLDER.test(dotted(first)) && !/^(?:this|t)\./.test(dotted(first));
  return isShared && rest.every((piece) => constantOf(project, piece) !== undefined || GUESSABLE.test(dotted(piece)));
}

/** Only setting a mode counts: one given when a file is made is narrowed by the umask. */
function isWorldWritable(project: Project, { action, node }: Site<FileChange>): boolean {
  // On Windows a mode only sets the read-only mark.
  if (action !== "setMode" || node.kind !== "call" || /windows|win32/i.test(codeOf(node).path)) return false;
  return node.args.some((argument) => {
    const mode = heldBy(project, argument);
    if (mode.kind === "string") return OPEN_MODE.test(mode.value);
    if (mode.kind !== "literal") return nameOf(mode) === "ModePerm";
    // A higher mode has the sticky bit, as a shared folder should.
    const bits = Number(mode.value);
    return bits >= 0o600 && bits <= 0o777 && (bits & OTHERS_WRITE) !== 0;
  });
}

const narrowed = replacing(/\b0o?777\b|os\.ModePerm/, "0o755", "leave out the write bit for others, as in 0644");

export const filesMadeSafely: SignalDetector = {
  id: "SEC-8",
  observe(project, { program: { files } }) {
    const predictable = (node: Node) =>
      problemAt(
        project,
        "predictable-temporary",
        node,
        () => SAFE_TEMPORARY.get(familyOf(node)) ?? "mkstemp(template)",
      );
    const { hits, gap } = collectEffect(project, fileChanges, {
      files,
      keep: ({ action }) => action !== "delete" && action !== "move",
    });
    const racy = collectCode(project, {
      files,
      triggers: ["mktemp", "tmpnam", "tempnam"],
      find: (code) => code.all("call").filter((call) => racyNames(project, call) && !fieldOf(call, "dir")),
    }).hits;
    const problems: Problem[] = racy.map(predictable);
    const sound: Node[] = [];
    for (const site of hits) {
      if (isPredictableTemporary(project, site)) problems.push(predictable(site.node));
      else if (isWorldWritable(project, site)) problems.push(problemAt(project, "world-writable", site.node, narrowed));
      else sound.push(site.node);
    }
    return {
      sound: citeEach(project, sound),
      problems,
      detail: `${counted(hits.length, "place")} where a file is made`,
      gap,
    };
  },
};
