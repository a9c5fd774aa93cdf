import { codeOf, isInside, type Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { programs } from "../packages/programs.ts";
import type { ParserAdapter } from "./adapter.ts";
import { CommandDraft } from "./drafts.ts";
import { sizeOf } from "./tree.ts";

export function otherPrograms(project: Project, program: Program): Program[] {
  return project.get(programs).filter(({ entry }) => entry.path !== program.entry.path);
}

/** Programs share files, so a tree that the entry was not seen to reach may be a neighbour's. */
function belongsTo(other: Program, program: Program, draft: CommandDraft): boolean {
  const { path } = codeOf(draft.node);
  if (path === other.entry.path) return true;
  if (other.name === program.name) return false;
  const [theirs = "", ours = ""] = [other.package?.root, program.package?.root];
  const isInTheirPackage =
    theirs !== "" && isInside(path, theirs) && !isInside(ours, theirs) && other.package?.ecosystem === "npm";
  return draft.name === other.name || isInTheirPackage;
}

/** The draft that the entry hands the command line; failing that, one that any code does; failing that, the largest. */
export function rootAmong(
  project: Project,
  program: Program,
  drafts: CommandDraft[],
  parsedFromEntry: Set<CommandDraft>,
): CommandDraft | undefined {
  const others = otherPrograms(project, program);
  const isOwn = (draft: CommandDraft) => !draft.isAttached && !others.some((other) => belongsTo(other, program, draft));
  const candidates = drafts
    .filter((draft) => parsedFromEntry.has(draft) || isOwn(draft))
    .map((draft) => {
      const size = sizeOf(draft);
      const certainty = Number(parsedFromEntry.has(draft)) + Number(draft.isParsed);
      // An empty one counts only when it is parsed, and after all that hold something.
      return { draft, size, rank: size > 0 ? certainty + 3 : certainty };
    });
  return candidates.filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank || b.size - a.size)[0]?.draft;
}

/** A program that imports a parser takes arguments, even when nothing of its tree could be resolved. */
export function unresolvedRoot(
  project: Project,
  program: Program,
  adapters: ParserAdapter[],
): CommandDraft | undefined {
  for (const { name, triggers } of adapters) {
    const importPaths = triggers.filter((word) => word.includes("/"));
    // A Go program's files are only those that it imports, so any of them speaks for it.
    const path =
      program.language === "go" ? program.files.find((file) => project.mentions(file, importPaths)) : undefined;
    const entry = project.code(path ?? program.entry.path);
    const imported = entry
      ?.all("import")
      .find(({ module }) => name === module || importPaths.some((word) => `"${module}"`.includes(word)));
    if (imported && !imported.typeOnly) return Object.assign(new CommandDraft(name, imported), { complete: false });
  }
  return undefined;
}
