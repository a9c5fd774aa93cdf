import { projectFiles } from "../files/roles.ts";
import { absent, type FactDetector, fileNameOf, folderOf, joinPath, type Project, present } from "../kit/index.ts";
import { packages } from "../packages/packages.ts";

const INSTRUCTIONS =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI|QWEN|WARP)\.md|\.(?:cursor|windsurf|cline|roo)rules|\.goosehints|\.rules|\.github\/copilot-instructions\.md|\.github\/instructions\/[^/]+\.md|\.(?:cursor|windsurf|roo|continue|amazonq|augment|claude|agents|trae)\/rules\/.+\.mdc?|\.clinerules\/[^/]+|\.junie\/guidelines\.md|\.kiro\/steering\/[^/]+\.md)$|^(?:agents|claude|Agents|Claude)\.md$/;
/** These are often copied in from elsewhere, so they must name the project. */
const MAY_BE_BORROWED = /(?:^|\/)(?:SKILL\.md|llms(?:-full)?\.txt)$/;
const FOR_OTHER_PROJECTS = /(?:^|\/)(?:templates?|scaffolds?|starters?|boilerplates?|stubs)[\w-]{0,30}\//i;
const REFERENCE = /[\w./-]{1,120}\.mdc?\b/g;
const LONGEST_POINTER = 160;
const MAIN_PACKAGES = 5;

function bodyOf(project: Project, path: string): string {
  const lines = project.text(path)?.split("\n") ?? [];
  const start = lines[0] === "---" ? lines.indexOf("---", 1) + 1 : 0;
  return lines
    .slice(start)
    .filter((line) => !/^(?:#|<!--)/.test(line))
    .join("\n")
    .trim();
}

/** A file that only points to others says something when one of them does. */
function saysSomething(project: Project, path: string, mayPoint = true): boolean {
  const body = bodyOf(project, path);
  const targets = body.length <= LONGEST_POINTER ? (body.match(REFERENCE) ?? []) : [];
  if (targets.length === 0 || body.includes("\n")) return /\p{L}{2}/u.test(body) && !/^(?:todo|tbd)\W*$/i.test(body);
  return mayPoint && targets.some((target) => saysSomething(project, joinPath(folderOf(path), target), false));
}

export const forAgents: FactDetector = {
  id: "docs.for-agents",
  detect(project) {
    const names = [project, ...project.get(packages).slice(0, MAIN_PACKAGES)]
      .map(({ name }) => fileNameOf(name).toLowerCase())
      .filter(Boolean);
    const rank = (path: string) => path.split("/").length + (INSTRUCTIONS.test(path) ? 0 : 10);
    const candidates = project.paths
      .filter((path) => (INSTRUCTIONS.test(path) || MAY_BE_BORROWED.test(path)) && !FOR_OTHER_PROJECTS.test(path))
      .filter((path) => !["test", "vendored", "example"].includes(project.get(projectFiles).get(path)?.role ?? ""))
      .sort((a, b) => rank(a) - rank(b));
    const found = candidates.filter(
      (path) => saysSomething(project, path) && (INSTRUCTIONS.test(path) || project.mentions(path, names)),
    );
    if (found[0])
      return present(
        found.slice(0, 2).map((path) => project.citeLine(path, /^(?!---)\S/)),
        found[0],
      );
    const empty = candidates.find((path) => INSTRUCTIONS.test(path));
    return empty ? absent(`${empty} says nothing`, [project.citeLine(empty)]) : absent();
  },
};
