import { clis } from "../commands/clis.ts";
import { mainLanguageOf } from "../files/languages.ts";
import { filesUnder } from "../files/tree.ts";
import {
  type Code,
  collectCode,
  dotted,
  importsAny,
  isInside,
  joinPath,
  type Node,
  nameOf,
  type Project,
  type Surface,
  type SurfaceDetector,
  within,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { isShownWithOptions, userCommands } from "../packages/user-commands.ts";

const PARSERS =
  `argparse optparse getopt click typer docopt fire cleo cyclopts absl.flags commander yargs minimist meow cac citty sade mri
  arg args nopt yargs-parser command-line-args caporal @caporal/core gluegun gunshi @commander-js/extra-typings @effect/cli
  configargparse jsonargparse tyro cliff plumbum.cli defopt argcomplete rich_click asyncclick cloup github.com/alexflint/go-arg
  github.com/docopt/docopt-go github.com/mitchellh/cli github.com/hashicorp/cli github.com/pborman/getopt github.com/integrii/flaggy
  gopkg.in/alecthomas/kingpin.v2 xflags joptsimple net.sourceforge.argparse4j io.airlift.airline com.github.rvesse.airline
  org.springframework.shell Mono.Options NDesk.Options ConsoleAppFramework CommandDotNet SwiftCLI Commandant optimist trollop clamp
  mercenary claide tty/option boost/program_options.hpp gflags/gflags.h absl/flags/parse.h tclap/CmdLine.h argparse/argparse.hpp
  clipanion cmd-ts cleye @oclif/core @stricli/core @clack/args flag github.com/spf13/cobra github.com/spf13/pflag github.com/urfave/cli
  github.com/alecthomas/kong github.com/alecthomas/kingpin github.com/jessevdk/go-flags github.com/peterbourgon/ff clap structopt argh bpaf
  lexopt pico_args gumdrop getopts picocli com.beust.jcommander org.apache.commons.cli org.kohsuke.args4j org.aesh com.github.ajalt.clikt kotlinx.cli
  System.CommandLine CommandLine Spectre.Console.Cli McMaster.Extensions.CommandLineUtils CliFx Cocona ArgumentParser thor gli slop dry/cli
  github.com/traefik/paerser github.com/ardanlabs/conf github.com/namsral/flag github.com/jnovack/flag github.com/jawher/mow.cli
  github.com/google/subcommands github.com/projectdiscovery/goflags github.com/jpillora/opts github.com/coder/serpent
  github.com/DavidGamba/go-getoptions github.com/akamensky/argparse github.com/cristalhq/acmd github.com/leaanthony/clir
  Utility.CommandLine PowerArgs Fclp DocoptNet Microsoft.Extensions.CommandLineUtils DotMake.CommandLine Ookii.CommandLine
  tornado.options twisted.python.usage oslo_config plac node-getopt posix-getopt dashdash optionator
  Symfony.Component.Console getopt.h argp.h cxxopts.hpp CLI/CLI.hpp QCommandLineParser`.split(/\s+/);
/** Any `argv` but an object's own counts, because `process` and `sys` also go by other names. */
const ARGUMENTS =
  /^(?:(?!this\.|self\.)\w+\.argv|Deno\.args|os\.Args|(?:std\.)?env\.args(?:_os)?|CommandLine\.arguments)$/;
/** A Go package of another module that is named for the job, whoever wrote or forked it. */
const NAMED_AS_PARSER =
  /^[\w-]{1,40}\.[\w./-]{1,200}\/(?:go-?)?(?:cli|flags?|getopt|argparse|cobra|kingpin)(?:\/v\d)?$/;
const LONG_OPTION = /^--[a-z][\w-]{1,40}=?$/;
const ASKS_ABOUT_PROGRAM = /^--(?:help|version|config|port)=?$/;
const TRIGGERS = ["argv", "args", "arguments", "getopt", '/cli"', "/cli/v", 'flag"', 'flags"', ...PARSERS];
/** The entry and the files likeliest to read the command line are enough to show that a program does. */
const MOST_FILES = 12;
const NEAR_ARGUMENTS =
  /(?:^|\/)(?:cli|cmd|main|args|arguments|options?|opts|flags|commands?|console|root|run(?:ner)?|app)(?:\/|\.\w+$)|(?:option|arg|argument|cli)s?[-_]?(?:pars|process)|parse[-_]?(?:arg|opt)|(?:cmd|command)[-_]?line/i;
/** A C program may call these from any of its files. */
const C_PARSING =
  /^(?:getopt(?:_long(?:_only)?)?|argp_parse|poptGetContext|g_option_context_parse|arg_parse|parg_getopt_long)$/;

/** These take the arguments only to let them override settings. */
const STARTS_A_FRAMEWORK = /^(?:runApplication|Create\w{0,20}Builder)$/;

const BROWSER_FOLDERS = ["client", "frontend", "public", "static", "ui", "web", "webapp", "www"];
const PAGE = /\.(?:html|vue|svelte|s?css)$/;

function parserIn(code: Code, { package: owner }: Program): Node | undefined {
  const isForeignParser = (module: string) => NAMED_AS_PARSER.test(module) && !isInside(module, owner?.name ?? "");
  return (
    importsAny(code, ...PARSERS) ??
    code.all("call").find((call) => C_PARSING.test(nameOf(call))) ??
    (code.language === "go" ? code.all("import").find(({ module }) => isForeignParser(module)) : undefined)
  );
}

/** A server may only take the path of its settings, or one switch for development. */
function spellsOptions(code: Code): boolean {
  const options = new Set(code.all("string").flatMap(({ value }) => (LONG_OPTION.test(value) ? value : [])));
  return options.size > 1 && [...options].some((option) => ASKS_ABOUT_PROGRAM.test(option));
}

function argumentReads(code: Code, program: Program, isServer: boolean): Node[] {
  const parser = parserIn(code, program);
  if (parser) return [parser];
  if (isServer && !(code.path === program.entry.path && spellsOptions(code))) return [];
  const isList = (node: Node) => node.kind === "name" && /^(?:argv|args)$/.test(node.name);
  const inMain = code.all("function").some((one) => /^main$/i.test(one.name ?? "")) || code.path.endsWith("Program.cs");
  return [
    ...code.all("member").filter((member) => ARGUMENTS.test(dotted(member))),
    ...code.all("name").filter(({ name }) => name === "ARGV" || (name === "argv" && code.language === "php")),
    ...(inMain ? code.all("index").filter(({ object }) => isList(object)) : []),
  ];
}

/** Where a program whose commands could not be resolved plainly reads its arguments. */
function readingArguments(project: Project, program: Program): Node | undefined {
  const likely = program.files.filter(
    (path, index) =>
      index === 0 ||
      NEAR_ARGUMENTS.test(path) ||
      program.files.length <= MOST_FILES ||
      (program.package?.ecosystem === "native" && project.mentions(path, ["getopt"])),
  );
  const files = likely.filter((path) => project.mentions(path, TRIGGERS)).slice(0, MOST_FILES);
  const isServer = project.surface("service")?.files.includes(program.entry.path) ?? false;
  const find = (code: Code) => argumentReads(code, program, isServer);
  const [reading] = collectCode(project, { files, triggers: TRIGGERS, limit: 1, find }).hits;
  return reading ?? argumentsHandedOn(project, program);
}

/** A `main` that passes its arguments to a parser of its own, where the docs show the program taking options. */
function argumentsHandedOn(project: Project, program: Program): Node | undefined {
  const isArguments = (node: Node) => node.kind === "name" && /^(?:argv|args|arguments)$/.test(node.name);
  const code = project.code(program.entry.path);
  if (!code || importsAny(code, "org.springframework.boot")) return undefined;
  const handing = code
    .all("call")
    .find(
      (call) =>
        !STARTS_A_FRAMEWORK.test(nameOf(call)) && call.args.some((one) => within(one, "name").some(isArguments)),
    );
  return handing && isShownWithOptions(project, program) ? handing : undefined;
}

/** Its framework reads any option as a setting, so it has none of its own. */
function isOnlyConfigured(project: Project, { entry }: Program): boolean {
  return project.mentions(entry.path, ["org.springframework.boot", "WebApplication.Create", "CreateDefaultBuilder"]);
}

/** A Node program's package may also hold the pages that it serves. */
function withoutBrowserCode(project: Project, { package: owner, files, entry }: Program): string[] {
  if (owner?.ecosystem !== "npm") return files;
  const served = BROWSER_FOLDERS.flatMap((name) => [
    joinPath(owner.root, name),
    joinPath(owner.root, "src", name),
  ]).filter((folder) => !isInside(entry.path, folder) && filesUnder(project, folder).some((path) => PAGE.test(path)));
  return files.filter((path) => !served.some((folder) => isInside(path, folder)));
}

export const cliSurface: SurfaceDetector = {
  kind: "cli",
  detect(project) {
    const surfaceOf = (program: Program, parsing: Node | undefined): Surface => {
      const { name, package: owner, evidence } = program;
      const files = withoutBrowserCode(project, program);
      return {
        kind: "cli",
        name,
        root: owner?.root ?? "",
        language: mainLanguageOf(project, files),
        files,
        evidence: parsing ? [evidence, project.cite(parsing)] : [evidence],
      };
    };
    const [cli] = project.get(clis);
    if (cli) return surfaceOf(cli.program, cli.commands[0]?.node);
    for (const program of project.get(userCommands)) {
      const parsing = readingArguments(project, program);
      if (parsing) return surfaceOf(program, parsing);
    }
    // The docs settle it for a command whose parsing lies out of sight, as in a dependency.
    const shown = project
      .get(userCommands)
      .find((program) => !isOnlyConfigured(project, program) && isShownWithOptions(project, program));
    return shown && surfaceOf(shown, undefined);
  },
};
