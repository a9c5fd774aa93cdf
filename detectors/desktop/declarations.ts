import { projectFiles } from "../files/roles.ts";
import { absent, type Fact, fileNameOf, type Model, memo, type Project, present } from "../kit/index.ts";

/** Something that a manifest, property list or installer script tells the operating system. */
export interface Declaration {
  label: string;
  /** Its file's name. */
  file: RegExp;
  /** What the file says, outside comments. */
  says: RegExp;
  unless?: RegExp;
}

export const PROPERTY_LIST = /\.plist(?:\.in|\.cmake)?$/;
export const DESKTOP_ENTRY = /\.desktop(?:\.in){0,2}$|\.desktop\.(?:cmake|template)$/;
export const ELECTRON_PACKAGING = /^(?:electron-builder|forge\.config)[\w.-]{0,30}$|^package\.json$/;
export const TAURI_CONFIG = /^tauri(?:\.\w{1,20})?\.conf\.json5?$|^Tauri\.toml$/;

const OTHERS_FILES = new Set(["test", "example", "vendored"]);
const COMMENT = /<!--(?:(?!<!--)[\s\S]){0,5000}?-->|^[ \t]{0,80}(?:#|\/\/|;).*/gm;

/** Packaging often lives among scripts, so only what belongs to tests, examples and other projects is left out. */
export function ownFilesNamed(project: Project, name: RegExp): string[] {
  return memo(project.get(named), name, () =>
    project
      .get(ownNames)
      .filter((file) => name.test(file.name))
      .map(({ path }) => path),
  );
}

const named: Model<Map<RegExp, string[]>> = () => new Map();

const ownNames: Model<{ path: string; name: string }[]> = (project) => {
  const files = project.get(projectFiles);
  return project.paths
    .filter((path) => !OTHERS_FILES.has(files.get(path)?.role ?? ""))
    .map((path) => ({ path, name: fileNameOf(path) }));
};

export function withoutComments(project: Project, path: string): string {
  return project.text(path)?.replace(COMMENT, (comment) => comment.replace(/.+/g, "")) ?? "";
}

/** The line that makes the declaration, or 0. */
function lineDeclaring(project: Project, path: string, { says, unless }: Declaration): number | undefined {
  return project.answer(path, `declares ${says} unless ${unless}`, () => {
    const text = withoutComments(project, path);
    const at = text.search(says);
    return at === -1 || unless?.test(text) ? 0 : text.slice(0, at).split("\n").length;
  });
}

/** Present with the first of the declarations that a file makes. */
export function searchDeclarations(project: Project, declarations: readonly Declaration[]): Fact {
  for (const declaration of declarations) {
    for (const path of ownFilesNamed(project, declaration.file)) {
      const line = lineDeclaring(project, path, declaration);
      if (line) return present([project.citeLine(path, line)], declaration.label);
    }
  }
  return absent();
}
