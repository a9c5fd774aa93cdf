import { clis } from "../commands/clis.ts";
import { mainLanguageOf } from "../files/languages.ts";
import {
  type Code,
  collectCode,
  dotted,
  importsAny,
  type Node,
  nameOf,
  type Project,
  type SurfaceDetector,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { userCommands } from "../packages/user-commands.ts";

const PARSERS =
  `argparse optparse getopt click typer docopt fire cleo cyclopts absl.flags commander yargs minimist meow cac citty sade mri
  arg clipanion cmd-ts cleye @oclif/core @stricli/core @clack/args flag github.com/spf13/cobra github.com/spf13/pflag github.com/urfave/cli
  github.com/alecthomas/kong github.com/alecthomas/kingpin github.com/jessevdk/go-flags github.com/peterbourgon/ff clap structopt argh bpaf
  lexopt pico_args gumdrop getopts picocli com.beust.jcommander org.apache.commons.cli org.kohsuke.args4j org.aesh com.github.ajalt.clikt kotlinx.cli
  System.CommandLine CommandLine Spectre.Console.Cli McMaster.Extensions.CommandLineUtils CliFx Cocona ArgumentParser thor gli slop dry/cli
  Symfony.Component.Console getopt.h argp.h cxxopts.hpp CLI/CLI.hpp QCommandLineParser`.split(/\s+/);
const ARGUMENTS =
  /^(?:process\.argv|Bun\.argv|Deno\.args|sys\.argv|os\.Args|(?:std\.)?env\.args(?:_os)?|CommandLine\.arguments)$/;
const TRIGGERS = ["argv", "args", "arguments", ...PARSERS.map((module) => module.split(/[./]/).at(-1) ?? module)];
/** The entry and the files likeliest to read the command line are enough to show that a program does. */
const MOST_FILES = 12;
const NEAR_ARGUMENTS =
  /(?:^|\/)(?:cli|cmd|main|args|arguments|options|flags|commands?|console|root|run(?:ner)?|app)(?:\/|\.\w+$)/i;

function argumentReads(code: Code, isServer: boolean): Node[] {
  const parser = importsAny(code, ...PARSERS);
  if (parser || isServer) return parser ? [parser] : [];
  const isList = (node: Node) => node.kind === "name" && /^(?:argv|args)$/.test(node.name);
  const inMain = code.all("function").some((one) => /^main$/i.test(one.name ?? "")) || code.path.endsWith("Program.cs");
  return [
    ...code.all("member").filter((member) => ARGUMENTS.test(dotted(member))),
    ...code.all("name").filter(({ name }) => name === "ARGV" || (name === "argv" && code.language === "php")),
    ...(inMain ? code.all("index").filter(({ object }) => isList(object)) : []),
    ...code.all("call").filter((call) => /^getopt(?:_long)?$/.test(nameOf(call))),
  ];
}

/** Where a program whose commands could not be resolved plainly reads its arguments. */
function readingArguments(project: Project, program: Program): Node | undefined {
  const likely = program.files.filter(
    (path, index) => index === 0 || NEAR_ARGUMENTS.test(path) || program.files.length <= MOST_FILES,
  );
  const files = likely.filter((path) => project.mentions(path, TRIGGERS)).slice(0, MOST_FILES);
  const isServer = project.surface("service")?.files.includes(program.entry.path) ?? false;
  return collectCode(project, { files, triggers: TRIGGERS, limit: 1, find: (code) => argumentReads(code, isServer) })
    .hits[0];
}

export const cliSurface: SurfaceDetector = {
  kind: "cli",
  detect(project) {
    const surfaceOf = ({ name, package: owner, files, evidence }: Program, parsing: Node | undefined) => ({
      kind: "cli" as const,
      name,
      root: owner?.root ?? "",
      language: mainLanguageOf(project, files),
      files,
      evidence: parsing ? [evidence, project.cite(parsing)] : [evidence],
    });
    const [cli] = project.get(clis);
    if (cli) return surfaceOf(cli.program, cli.commands[0]?.node);
    for (const program of project.get(userCommands)) {
      const parsing = readingArguments(project, program);
      if (parsing) return surfaceOf(program, parsing);
    }
    return undefined;
  },
};
