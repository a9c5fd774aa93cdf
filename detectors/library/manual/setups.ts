import { projectFiles } from "../../files/roles.ts";
import { absent, type Fact, fileNameOf, foundIn, type Project, present } from "../../kit/index.ts";
import { linesOf } from "../../packages/readers/reader.ts";

/** A tool that is set up by a file of some name, or by a line in one. */
export interface Setup {
  tool: string;
  file: RegExp;
  line?: RegExp;
}

export const TASK_FILE =
  /^(?:Makefile|[Jj]ustfile|Taskfile\.ya?ml|tox\.ini|noxfile\.py|pyproject\.toml|setup\.cfg|pytest\.ini|\.readthedocs\.ya?ml|conftest\.py)$/;
export const GRADLE_FILE = /\.gradle(?:\.kts)?$|Plugin\.kt$/;

export const isOurs = (project: Project, path: string) =>
  !/^(?:vendored|example|generated)$/.test(project.get(projectFiles).get(path)?.role ?? "") &&
  !/fixtures?\/|testdata\//i.test(path);

export function findSetup(project: Project, setups: Setup[], paths: readonly string[] = project.paths): Fact {
  for (const { tool, file, line } of setups) {
    for (const path of paths.filter((one) => file.test(fileNameOf(one)) && isOurs(project, one))) {
      if (!line) return present([project.citeLine(path)], tool);
      const [found] = foundIn(project, path, `sets up ${line}`, () =>
        linesOf(project, path).filter(({ text }) => line.test(text)),
      );
      if (found) return present([project.citeLine(path, found.number)], tool);
    }
  }
  return absent();
}
