// Which of a program's messages on stderr show best how it reports a failure.
import type { Cli } from "../../commands/inventory.ts";
import { logs } from "../../effects/index.ts";
import { codeOf, enclosing, folderOf, type Project } from "../../kit/index.ts";
import { mainOf, startFiles, startFirst } from "../fact.ts";
import { type ErrorMessage, endsInFailure, isErrorIn } from "./diagnostics.ts";
import { isLoggedError, withStreams } from "./logged-errors.ts";

type Candidate = Pick<ErrorMessage, "node"> & Partial<ErrorMessage>;

/** So many of `startFirst` are near the start. */
export const NEAR_START = 8;
const OF_COMMAND_LINE = /(?:^|\/)(?:cli|cmd|bin|commands?|console)[/._-]/i;

/** The errors that the entry file, or the root command's, logs to stderr as it gives up. */
function loggedAtExit(project: Project, cli: Cli): Candidate[] {
  const ending = startFiles(cli)
    .flatMap((path) => logs.in(project, project.code(path) ?? []))
    .filter((site) => isLoggedError(site) && isErrorIn(site.node, site.values))
    .filter(({ node, level }) => level === "fatal" || endsInFailure(project, node));
  return withStreams(project, cli, ending)
    .filter(({ stream }) => stream === "stderr")
    .map(({ node }) => ({ node, isFatal: true, showsError: true }));
}

/** A message tells more when it is near the start, shows an error that came up to it, and ends the run. */
export function mostTellingFirst(project: Project, cli: Cli, messages: Candidate[]): Candidate[] {
  const { path: entry } = cli.program.entry;
  const near = startFirst(cli).slice(0, NEAR_START);
  const main = mainOf(project, cli);
  const nearness = (path: string) => {
    if (path === entry) return 4;
    return Number(near.includes(path)) + (OF_COMMAND_LINE.test(path) || folderOf(path) === folderOf(entry) ? 2 : 0);
  };
  const weight = ({ node, isFatal, showsError, isWarning }: Candidate) =>
    nearness(codeOf(node).path) +
    (isFatal ? 2 : 0) +
    (showsError ? 1.5 : 0) +
    (main && enclosing(node, "function") === main ? 1 : 0) -
    (isWarning ? 6 : 0);
  const isSettled = messages.some(({ node, isFatal }) => isFatal && codeOf(node).path === entry);
  return [...messages, ...(isSettled ? [] : loggedAtExit(project, cli))]
    .map((message) => ({ message, weight: weight(message) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ message }) => message);
}
