import { logs, prints } from "../../effects/index.ts";
import { type Code, collectCode, dotted, type Node, type Project } from "../../kit/index.ts";
import { WHOLE_ENVIRONMENT } from "../settings-tables.ts";
import { credentialVariables } from "../variables.ts";
import { shownParts } from "./flow.ts";

const SHOWN = /(?:log|print|debug|info|puts)[^\n]{0,120}(?:process\.env|os\.environ(?:\(\))?|getenv\(\)|\bENV)[),}]/i;

/** The statements that show the whole environment of a product that reads a credential from it. */
export function loggedEnvironment(project: Project, files: readonly string[]): Node[] {
  const find = (code: Code) =>
    [...logs.in(project, code), ...prints.in(project, code)]
      .filter(({ values }) => values.flatMap(shownParts).some((part) => WHOLE_ENVIRONMENT.test(dotted(part))))
      .map(({ node }) => node);
  const triggers = [
    "process.env,",
    "process.env)",
    "process.env}",
    "os.Environ()",
    "os.environ)",
    "os.environ}",
    "getenv()",
    "ENV)",
  ];
  const { hits } = collectCode(project, { files, triggers, pattern: SHOWN, find });
  return hits.length > 0 && credentialVariables(project, files).hits.length > 0 ? hits : [];
}
