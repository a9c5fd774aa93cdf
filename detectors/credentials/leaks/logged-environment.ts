import { type Code, collectCode, dotted, type Node, type Project } from "../../kit/index.ts";
import { WHOLE_ENVIRONMENT } from "../settings-tables.ts";
import { credentialVariables } from "../variables.ts";
import { statementsShowing } from "./statements.ts";

const TRIGGERS = [
  ...["process.env,", "process.env)", "process.env}"],
  ...["os.Environ()", "os.environ)", "os.environ}", "getenv()", "ENV)"],
];
const SHOWN = /(?:log|print|debug|info|puts)[^\n]{0,120}(?:process\.env|os\.environ(?:\(\))?|getenv\(\)|\bENV)[),}]/i;

/** The statements that show the whole environment of a product that reads a credential from it. */
export function loggedEnvironment(project: Project, files: readonly string[]): Node[] {
  const find = (code: Code) => statementsShowing(project, code, (part) => WHOLE_ENVIRONMENT.test(dotted(part)));
  const { hits } = collectCode(project, { files, triggers: TRIGGERS, pattern: SHOWN, find });
  return hits.length > 0 && credentialVariables(project, files).hits.length > 0 ? hits : [];
}
