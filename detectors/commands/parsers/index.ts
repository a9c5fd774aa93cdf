import type { ParserAdapter } from "../adapter.ts";
import { cobra } from "./go/cobra.ts";
import { flagSets } from "./go/flag-sets.ts";
import { kong } from "./go/kong.ts";
import { urfave } from "./go/urfave.ts";
import { handWritten } from "./hand-written/index.ts";
import { cac } from "./javascript/cac.ts";
import { commander } from "./javascript/commander.ts";
import { oclif } from "./javascript/oclif.ts";
import { optionTables } from "./javascript/option-tables.ts";
import { yargs } from "./javascript/yargs.ts";
import { clikt } from "./jvm/clikt.ts";
import { picocli } from "./jvm/picocli.ts";
import { getopt } from "./native/getopt.ts";
import { qCommandLineParser } from "./native/qt.ts";
import { swiftArgumentParser } from "./native/swift-argument-parser.ts";
import { argparse } from "./python/argparse.ts";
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
  // One entry per parser.
  cobra,
  flagSets,
  urfave,
  kong,
  clapDerive,
  clapBuilder,
  argparse,
  decli,
  click,
  typer,
  commander,
  yargs,
  cac,
  oclif,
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
  handWritten,
];
