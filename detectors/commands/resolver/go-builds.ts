import { fileNameOf, fileTest, type Project } from "../../kit/index.ts";

const HEAD_LENGTH = 3_000;
const CONSTRAINT = /^\/\/go:build (.{1,300})$/m;
/** Before Go 1.17, a space meant "or" and a comma "and". */
const OLD_CONSTRAINT = /^\/\/ ?\+build (.{1,300})$/m;
const OTHER_PLATFORM = /_(?:windows|darwin|freebsd|openbsd|netbsd|plan9|solaris|js|wasm)(?:_\w{1,10})?\.go$/;
const DEFAULT_TAGS = /^(?:linux|unix|amd64|cgo|gc|go1\.\d{1,3})$/;

/** Brackets in a constraint are ignored. */
const isConstrainedOut = fileTest("go build constraint fails", (text) => {
  const head = text.slice(0, HEAD_LENGTH);
  const constraint =
    CONSTRAINT.exec(head)?.[1] ?? OLD_CONSTRAINT.exec(head)?.[1]?.trim().replaceAll(" ", "||").replaceAll(",", "&&");
  const holds = (term: string) => DEFAULT_TAGS.test(term.replace(/[\s()!]/g, "")) !== term.includes("!");
  return constraint !== undefined && !constraint.split("||").some((choice) => choice.split("&&").every(holds));
});

/** Whether a plain `go build` on Linux compiles a file. */
export function isInDefaultBuild(project: Project, path: string): boolean {
  return !OTHER_PLATFORM.test(path) && !isConstrainedOut(project, path);
}

/** By folder name: a file of each parser library, what that file declares, and the library's import path. */
const COPIES = new Map([
  ["cli", ["app.go", "func NewApp() *App", "github.com/urfave/cli"]],
  ["cobra", ["command.go", "func (c *Command) AddCommand(", "github.com/spf13/cobra"]],
  ["pflag", ["flag.go", "func (f *FlagSet) VarP(", "github.com/spf13/pflag"]],
  ["kingpin", ["app.go", "type Application struct", "github.com/alecthomas/kingpin"]],
]);

/** The parser library that a package of the project is a copy of. */
export function copiedParser(project: Project, folder: string): string | undefined {
  const [file, declaration = "", library] = COPIES.get(fileNameOf(folder)) ?? [];
  return file && project.has(`${folder}/${file}`) && project.mentions(`${folder}/${file}`, [declaration])
    ? library
    : undefined;
}
