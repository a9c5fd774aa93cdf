import { projectFiles } from "../files/roles.ts";
import { type FactDetector, folderOf, isInside, joinPath, type Project, type Surface } from "../kit/index.ts";
import { packages } from "../packages/packages.ts";
import { sourceOf } from "../shipping/installs.ts";
import { ownNameTest } from "../shipping/names.ts";
import { programOf, unwrap } from "../tasks/wrappers.ts";
import type { Doc, DocCommand } from "./doc.ts";
import { docFiles, readme } from "./files.ts";
import { searchDocs } from "./search.ts";

const BUILDS_OR_RUNS = [
  /^(?:npm|pnpm|yarn|bun|deno task|composer)(?: run)? (?:start|dev|build|serve|server|preview|setup|dist|package|make|electron|tauri)\b/,
  /^(?:make|just|task|mage|rake)(?: -\S{1,20}){0,3}(?: (?:all|build|install|run|serve|server|start|dev|up|release|app|dist|init|setup)\S{0,30}(?: |$)|$)/,
  /^(?:docker|podman)[ -]compose(?: -\S{1,20} \S{1,80}){0,3} (?:up|build)\b|^(?:docker|podman)(?: buildx)? build\b|^helm (?:install|upgrade)\b|^kubectl apply\b/,
  /^(?:go|cargo|dotnet|swift|zig|flutter|bazel|stack|cabal|wails) (?:build|run|publish)\b|^go install \.|^cargo (?:install --(?:path|git)|tauri)|^mix phx\.server/,
  /^(?:mvn|gradle) .{0,120}(?:package|install|build|assemble|[rR]un|[jJ]ar|quarkus:dev)\b|^java .{0,120}-jar /,
  /^(?:cmake (?:-[BSGD]|--build|--preset|\.)|meson (?:setup|compile|build)|ninja\b|configure\b|qmake\b|xcodebuild\b|msbuild\b|flatpak-builder )/,
  /^(?:uvicorn|gunicorn|hypercorn|daphne|puma|rackup|foreman start|flask .{0,60}run|fastapi (?:run|dev)|rails s(?:erver)?\b|php artisan serve|php -S|symfony serve|manage\.py runserver)/,
  /^python (?:\S{0,60}manage\.py runserver|setup\.py install|\S{0,60}(?:main|app|server|run)\.py)|^node \S{0,60}(?:server|index|app|main)\b|^pip install (?:-e )?\./,
  /^(?:(?:apt|apt-get|dnf|yum|zypper) install|dpkg -i|rpm -[iU]\w{0,3}) \S{1,120}\.(?:deb|rpm)$|^msiexec /,
  // An application in these languages has no other build than fetching what it needs.
  /^(?:php composer\.phar|composer|bundle|poetry|pipenv|pdm) install\b|^uv sync\b|^pip install -r requirements\.txt/,
];
const STARTS_IT = /^(?:-|serve|start$|run$|daemon$|init|setup$|install$)/;
const ABOUT_SOMETHING_ELSE =
  /\b(?:docs?|documentation|website|tests?|testing|lint|storybook|translations?|benchmarks?)\b/i;

/** The README of an add-on or a tool tells how to build that. */
const NOTE_ON_AN_ACCESSORY =
  /(?:^|\/)(?:plugins?|extensions?|addons?|themes?|tools?|scripts?|hack|sdks?|bench\w{0,6}|e2e)\/(?:[^/]{1,60}\/){0,4}readme\.\w{1,8}$/i;
const OF_AN_EXAMPLE = /(?:^|\/)(?:examples?|samples?|demos?)\//;
const FOLDER_README = /\/readme\.\w+$/i;
const ON_DEPLOYING = /doc|deploy|install|server|backend/i;

const isOffTopic = (title: string) =>
  ABOUT_SOMETHING_ELSE.test(title) && !/install|build(?:ing)? (?:and|&)/i.test(title);

/** The README of some folder, whose sentences mention a command only in passing. */
const isFolderNote = (path: string) => FOLDER_README.test(path) && !ON_DEPLOYING.test(path);

function buildsOrRuns(command: DocCommand, isOwn: (name: string) => boolean): boolean {
  if (sourceOf(command, isOwn)) return true;
  const [executable = "", ...args] = unwrap(command.words);
  const program = programOf(executable);
  if (isOwn(program) && (executable.startsWith("./") || STARTS_IT.test(args[0] ?? ""))) return true;
  const text = [program, ...args].join(" ");
  return BUILDS_OR_RUNS.some((form) => form.test(text)) && !ABOUT_SOMETHING_ELSE.test(text);
}

/** The README of an example, the documentation site or an unrelated package tells how to run that. */
function isAboutTheProduct(project: Project, { files }: Surface, path: string): boolean {
  const folder = folderOf(path);
  if (OF_AN_EXAMPLE.test(path) || project.get(projectFiles).get(joinPath(folder, "package.json"))?.role === "docs")
    return false;
  const isOfPackage = folder !== "" && project.get(packages).some(({ root }) => root === folder);
  return !isOfPackage || files.some((file) => isInside(file, folder));
}

export const runCommands: FactDetector = {
  id: "docs.run-commands",
  detect(project, surface) {
    const isOwn = ownNameTest(project, surface);
    const main = project.get(readme);
    const files = project
      .get(docFiles)
      .filter(
        (path) => !NOTE_ON_AN_ACCESSORY.test(path) && (path === main || isAboutTheProduct(project, surface, path)),
      );
    const find = (doc: Doc) =>
      doc.commands
        .filter(({ isInline }) => !isInline || doc.path === main || !isFolderNote(doc.path))
        .filter((command) => buildsOrRuns(command, isOwn) && !isOffTopic(doc.headingAt(command.line)?.title ?? ""))
        .sort((a, b) => Number(a.isInline) - Number(b.isInline))
        .map(({ line }) => line);
    return searchDocs(project, { files, triggers: [" "], limit: 2, find });
  },
};
