// Errors that the parser or the runtime writes to stderr for the program.
import type { Cli } from "../../commands/inventory.ts";
import { callList, exits } from "../../effects/index.ts";
import { type Code, collectCode, type Node, type Project } from "../../kit/index.ts";
import { mainOf, startFirst } from "../fact.ts";
import { SAMPLE } from "./logged-errors.ts";

/** These catch what a command throws, and print it to stderr. */
export const REPORTS_EXCEPTIONS = /symfony|oclif|cleo/i;

const userErrors = callList({
  python: "click.{ClickException,UsageError,BadParameter} typer.BadParameter",
  go: "log.{Fatal,Fatalf,Fatalln} cli.Exit kong.FatalIfErrorf",
  ruby: "Thor.Error.new",
  swift: "ValidationError",
  kotlin: "clikt.{CliktError,UsageError}",
  java: "picocli.ParameterException",
});
const USER_ERROR_WORDS = "UsageError Exception Fatal exit BadParameter Thor::Error ValidationError CliktError".split(
  " ",
);

/** Swift's parsers print whatever a command throws to stderr. */
const hasSwiftParser = (project: Project, { program }: Cli) =>
  program.language === "swift" &&
  program.files.some((path) => project.mentions(path, ["import SwiftCLI", "import ArgumentParser"]));

/** Rust's runtime prints the error that `main` returns. */
export function mainWithResult(project: Project, cli: Cli): Node | undefined {
  const main = cli.program.language === "rust" ? mainOf(project, cli) : undefined;
  return main?.returns?.includes("Result") ? main : undefined;
}

/** A sample of them. */
export function raisedErrors(project: Project, cli: Cli): Node[] {
  const main = mainWithResult(project, cli);
  if (main) return [main];
  if (REPORTS_EXCEPTIONS.test(cli.parser) || hasSwiftParser(project, cli)) {
    const find = (code: Code) => code.all("jump").filter(({ flavor }) => flavor === "throw");
    return collectCode(project, { files: startFirst(cli), triggers: ["throw", "raise"], limit: SAMPLE, find }).hits;
  }
  const isMessageExit = (node: Node) =>
    cli.program.language === "python" && /^(?:string|template)$/.test(exits.of(project, node)?.argument?.kind ?? "");
  return collectCode(project, {
    files: startFirst(cli),
    triggers: USER_ERROR_WORDS,
    limit: SAMPLE,
    find: (code) => code.all("call").filter((call) => userErrors(project, call) || isMessageExit(call)),
  }).hits;
}
