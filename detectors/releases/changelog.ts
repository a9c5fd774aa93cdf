import { unlistedTags, versionTags } from "../contracts/series.ts";
import { readTagName } from "../contracts/tag-names.ts";
import { type Doc, docOf } from "../docs/doc.ts";
import { changelogs, readme } from "../docs/files.ts";
import {
  absent,
  counted,
  type Evidence,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  type Model,
  type Project,
  present,
  unknown,
} from "../kit/index.ts";
import { packages } from "../packages/packages.ts";

export const VERSION = /(?<![\w.])v?(\d{1,4}\.\d{1,4}(?:\.\d{1,6})?(?:[-.]?(?:alpha|beta|rc|a|b)[.\d]{0,4})?)/i;
/** In plain text a release has no heading: `1.2.0 (2024-01-01)`, `Version 1.2`, `* Noteworthy changes in release 1.2`. */
const RELEASE_LINE =
  /^[*=[ ]{0,4}(?:(?:\w{1,20} ){0,3}(?:version|release|in) |[\w-]{1,30} \(?(?=v?\d{1,4}\.\d{1,4}\.\d))?v?\d{1,4}\.\d/i;
const UPGRADE_GUIDE = /^upgrad/i;
const LOG_AS_DATA = /^(?:change_?-?log|changes|release[-_]?notes)\.(?:ya?ml|html?)$/i;
const LOGS_READ = 5;

export const releaseLogs: Model<string[]> = (project) => [
  ...project.get(changelogs).filter((path) => !UPGRADE_GUIDE.test(fileNameOf(path))),
  ...project.paths.filter((path) => LOG_AS_DATA.test(path)),
];

/** The line of each version's section. */
export function sectionsOf(doc: Doc): number[] {
  const headed = doc.headings.filter(({ title }) => VERSION.test(title.slice(0, 80))).map(({ line }) => line);
  const lines = headed.length > 0 ? headed : doc.linesMatching(RELEASE_LINE);
  return [
    ...new Map(lines.toReversed().map((line) => [VERSION.exec(doc.lines[line - 1] ?? "")?.[1], line])).values(),
  ].sort((a, b) => a - b);
}

function versionedSections(project: Project): Fact {
  const logs = project.get(releaseLogs);
  for (const path of logs.slice(0, LOGS_READ)) {
    const doc = docOf(project, path);
    const lines = doc ? sectionsOf(doc) : [];
    if (lines.length >= 2) {
      return present(
        lines.slice(0, 2).map((line) => project.citeLine(path, line)),
        `${lines.length} sections in ${path}`,
      );
    }
  }
  const notes = logs.filter((path) => VERSION.test(fileNameOf(path)));
  return notes.length >= 2
    ? present(
        notes.slice(-2).map((path) => project.citeLine(path)),
        `notes for ${notes.length} releases`,
      )
    : absent();
}

function tagged(project: Project): Fact {
  const { history } = project;
  if (!history) return unknown("this folder has no git history", "scan a git clone that has the tags");
  const unlisted = unlistedTags(project);
  if (unlisted) return unlisted;
  const stable = versionTags(project);
  const tags = stable.length >= 2 ? stable : history.tags().filter(({ name }) => readTagName(name));
  const latest = tags.at(-1);
  if (latest && tags.length >= 2) {
    const files = [project.get(packages)[0]?.manifest, project.get(readme)];
    const evidence = history.remember(JSON.stringify(["version line", latest, files]), (): Evidence[] => {
      const release = history.at(latest);
      const path = [...files, release.paths[0]].find((file) => file && release.has(file));
      return path ? [release.citeLine(path, /^\W{0,8}version\b/i)] : [];
    });
    return present(evidence, `${tags.length} tags, up to ${latest.name}`);
  }
  if (history.isShallow) return unknown("this clone is shallow", "run git fetch --unshallow --tags");
  if (history.tags().length === 0)
    return unknown("this clone has no tags", "run git fetch --tags, or tag the releases");
  return absent(counted(tags.length, "version tag"));
}

export const versioned: FactDetector = {
  id: "releases.versioned",
  detect: (project) =>
    firstOf(
      () => versionedSections(project),
      () => tagged(project),
    ),
};
