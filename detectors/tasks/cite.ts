import type { Evidence, Project } from "../kit/index.ts";
import type { Script } from "./script.ts";

const NOT_A_COMMAND = /^[\s-]{0,40}(?:#|(?:name|displayName|label|desc):)/;

/** The line of a command that stands `offset` lines into a script. */
export function citeCommand(project: Project, { path, line, landmark = "", text }: Script, offset: number): Evidence {
  if (line !== undefined) return project.citeLine(path, line + offset);
  const lines = project.text(path)?.split("\n") ?? [];
  const from = Math.max(
    0,
    lines.findIndex((one) => one.includes(landmark)),
  );
  const written = text.split("\n")[offset]?.trim() ?? "";
  const lineWhere = (holds: (line: string) => boolean) =>
    lines.findIndex((one, index) => index >= from && holds(one.trim()) && !NOT_A_COMMAND.test(one));
  // A short command may also be the end of a longer one.
  const alone = lineWhere((one) => one === written || one.endsWith(`: ${written}`) || one === `- ${written}`);
  const whole = alone === -1 ? lineWhere((one) => one.endsWith(written)) : alone;
  if (whole !== -1 && /\.ya?ml$/.test(path)) return project.citeLine(path, whole + 1);
  // Quoting, folding and anchors change how and where a command is written in YAML or JSON.
  for (const first of [from, 0]) {
    for (const start of [written, written.slice(0, 24), written.split(/["\\]/)[0] ?? "", written.slice(0, 10)]) {
      const found = lines.findIndex((one, index) => index >= first && one.includes(start) && !NOT_A_COMMAND.test(one));
      if (found !== -1 && start.length > 2) return project.citeLine(path, found + 1);
    }
  }
  return project.citeLine(path, from + 1);
}
