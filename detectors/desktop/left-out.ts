import { productSources } from "../files/roles.ts";
import { isInside, type Project } from "../kit/index.ts";
import { packageOf } from "../packages/packages.ts";

const GO_CONSTRAINT = /^\/\/go:build (!?(?!windows|darwin|linux)\w{1,40})$/m;
const SCRIPT = /\.[cm]?[jt]s$/;
const BUILD_SCRIPT = /\/(?:build|notarize|sign)\.[cm]?[jt]s$/;
const NEEDS_A_PROCESS = /\.(?:go|py|rb|php|java|kt|cs)$/;
const PROCESS_MODULES = ["child_process", "execa", "spawn", "python-shell"];
const SYSTEM_TOOL = /\s{0,20}["'`](?:xdg-|update-desktop|gsettings|osascript|reg\b|open\b)/.source;
const SYSTEM_TOOL_CALL = new RegExp(String.raw`\b(?:exec|spawn)\w{0,8}\(${SYSTEM_TOOL}`);
const OTHER_PROCESS_CALL = new RegExp(
  String.raw`(?:\b(?:spawn|execFile|execa|promisify)|(?<![\w.])exec)(?:Sync)?\((?!${SYSTEM_TOOL})`,
);

/** A Go app that is built without a tag, as with `//go:build !server`, has none of the files that need it. */
export function excludedBy(project: Project, start: string): (path: string) => boolean {
  const constraintOf = (path: string) => GO_CONSTRAINT.exec(project.text(path)?.slice(0, 2000) ?? "")?.[1];
  const own = start.endsWith(".go") ? constraintOf(start) : undefined;
  return (path) => own?.startsWith("!") === true && path.endsWith(".go") && constraintOf(path) === own.slice(1);
}

/** An Electron app that starts only the system's tools has no part in a language that it can't load, such as its server's. */
export function isOutOfReach(project: Project, start: string): (path: string) => boolean {
  const root = SCRIPT.test(start) ? packageOf(project, start)?.root : undefined;
  const startsProcesses = (path: string) =>
    SCRIPT.test(path) &&
    isInside(path, root ?? "") &&
    project.mentions(path, PROCESS_MODULES) &&
    !BUILD_SCRIPT.test(path) &&
    (!project.matches(path, SYSTEM_TOOL_CALL) || project.matches(path, OTHER_PROCESS_CALL));
  const isShell =
    Boolean(root) && project.mentions(start, ["electron"]) && !project.get(productSources).some(startsProcesses);
  return (path) => isShell && NEEDS_A_PROCESS.test(path);
}
