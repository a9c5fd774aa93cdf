import type { ParserAdapter } from "../adapter.ts";
import { declaringCalls } from "./calls/dialects.ts";
import { cobra } from "./go/cobra.ts";
import { flagSets } from "./go/flag-sets.ts";
import { flaggy } from "./go/flaggy.ts";
import { kingpin } from "./go/kingpin.ts";
import { kong } from "./go/kong.ts";
import { urfave } from "./go/urfave.ts";
import { handWritten } from "./hand-written/index.ts";
import { docopt } from "./hand-written/usage.ts";
import { cac } from "./javascript/cac.ts";
import { args, sade } from "./javascript/chained.ts";
import { commandObjects } from "./javascript/command-objects.ts";
import { commander } from "./javascript/commander.ts";
import { oclif } from "./javascript/oclif.ts";
import { optionTables } from "./javascript/option-tables.ts";
import { yargs } from "./javascript/yargs.ts";
import { clikt } from "./jvm/clikt.ts";
import { picocli } from "./jvm/picocli.ts";
import { annotatedClasses } from "./marked/attributes.ts";
import { markedFields } from "./marked/fields.ts";
import { getopt } from "./native/getopt.ts";
import { qCommandLineParser } from "./native/qt.ts";
import { swiftArgumentParser } from "./native/swift-argument-parser.ts";
import { argparse } from "./python/argparse.ts";
import { cleo } from "./python/cleo.ts";
import { click } from "./python/click.ts";
import { decli } from "./python/decli.ts";
import { typer } from "./python/typer.ts";
import { optionParser } from "./ruby/option-parser.ts";
import { thor } from "./ruby/thor.ts";
import { clapBuilder } from "./rust/clap-builder.ts";
import { clapDerive } from "./rust/clap-derive.ts";
import { symfonyConsole } from "./symfony-console.ts";
import { systemCommandLine } from "./system-command-line.ts";

export const builtInParsers: ParserAdapter[] = [
  cobra,
  flagSets,
  urfave,
  kong,
  kingpin,
  flaggy,
  clapDerive,
  clapBuilder,
  argparse,
  decli,
  click,
  typer,
  cleo,
  commander,
  yargs,
  cac,
  oclif,
  sade,
  args,
  commandObjects,
  ...optionTables,
  getopt,
  qCommandLineParser,
  swiftArgumentParser,
  picocli,
  clikt,
  thor,
  optionParser,
  symfonyConsole,
  systemCommandLine,
  ...annotatedClasses,
  ...markedFields,
  ...declaringCalls,
  docopt,
  handWritten,
];
