import { exits, logs, prints, searchEffect } from "../effects/index.ts";
import {
  absent,
  type Code,
  enclosing,
  type Fact,
  type FactDetector,
  firstOf,
  type Node,
  type Project,
  present,
  searchCode,
} from "../kit/index.ts";
import { headlessMode } from "./headless-mode.ts";
import { optionsNamed } from "./options.ts";

/** Without a headless mode, whether it is absent or unknown is that of the app's code as a whole. */
function noHeadlessMode(project: Project, detail?: string): Fact {
  const readable = project.fact("product.readable");
  return readable.state === "unknown" ? readable : absent(detail);
}

export const headless: FactDetector = {
  id: "desktop.headless",
  detect(project) {
    const mode = project.get(headlessMode);
    return mode ? present(mode.evidence, mode.detail) : noHeadlessMode(project);
  },
};

/** A companion is judged as any CLI is. A mode of the app is judged by `ofMode`, on the files that serve it. */
function headlessFact(
  id: string,
  ofCompanion: string,
  ofMode: (project: Project, files: string[]) => Fact,
): FactDetector {
  return {
    id,
    detect(project) {
      const mode = project.get(headlessMode);
      if (!mode) return noHeadlessMode(project, "it has no headless mode");
      return "companion" in mode ? project.fact(ofCompanion, mode.companion) : ofMode(project, mode.files);
    },
  };
}

function failingReturns(code: Code): Node[] {
  return code.all("jump").filter((jump) => {
    const { value } = jump;
    if (value?.kind === "name") return value.name === "EXIT_FAILURE";
    const isStatus = value?.kind === "literal" && typeof value.value === "number" && value.value !== 0;
    return isStatus && /main|run|cli|headless|batch|exec/i.test(enclosing(jump, "function")?.name ?? "");
  });
}

function optionFact(name: RegExp): (project: Project) => Fact {
  return (project) => {
    const isJson = (choice: string) => /json/i.test(choice);
    const option = optionsNamed(project, name).find(
      ({ long = "", help = "", choices = [] }) => !/format|output/.test(long) || [long, help, ...choices].some(isJson),
    );
    return option ? present([project.cite(option.node)], option.long) : absent();
  };
}

export const headlessFacts: FactDetector[] = [
  headlessFact("desktop.headless-failure-status", "cli.failure-status", (project, files) =>
    firstOf(
      () => searchEffect(project, exits, { files, keep: ({ status }) => status !== undefined && status !== 0 }),
      () => searchCode(project, { files, triggers: ["return"], find: failingReturns }),
    ),
  ),
  headlessFact("desktop.headless-streams", "cli.diagnostics-on-stderr", (project, files) => {
    const data = searchEffect(project, prints, { files, keep: ({ stream }) => stream === "stdout", limit: 1 });
    if (data.state !== "present") return data;
    const diagnostics = firstOf(
      () => searchEffect(project, prints, { files, keep: ({ stream }) => stream === "stderr", limit: 1 }),
      () =>
        searchEffect(project, logs, { files, keep: ({ library }) => library === "qt" || library === "glib", limit: 1 }),
    );
    return diagnostics.state === "present" ? present([...diagnostics.evidence, ...data.evidence]) : diagnostics;
  }),
  headlessFact("desktop.headless-json", "cli.machine-output", optionFact(/json|^(?:output|(?:output-)?format)$/)),
  headlessFact("desktop.headless-dry-run", "cli.dry-run", optionFact(/^(?:dry-?run|simulate|what-?if|no-?op)$/)),
];
