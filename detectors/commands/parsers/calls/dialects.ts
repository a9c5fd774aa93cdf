import type { ParserAdapter } from "../../adapter.ts";
import { callParser, type Dialect } from "./reading.ts";

const JVM = ["java", "kotlin"];
const NATIVE = ["c", "cpp"];

const DIALECTS: Dialect[] = [
  {
    name: "Commons CLI",
    languages: JVM,
    triggers: [".commons.cli."],
    options: [
      { call: /^(?:add(?:Required)?)?Option$/, bare: 2 },
      { call: /^(?:builder|withLongOpt)$/, bare: 1 },
    ],
  },
  { name: "JOpt Simple", languages: JVM, triggers: ["joptsimple."], options: [{ call: /^accepts(?:All)?$/, bare: 1 }] },
  {
    name: "argparse4j",
    languages: JVM,
    triggers: [".argparse4j."],
    options: [{ call: /^addArgument$/ }],
    command: /^addParser$/,
  },
  {
    name: "CLI11",
    languages: NATIVE,
    triggers: ["CLI::App"],
    options: [{ call: /^add_(?:option|flag)(?:_function|_callback)?$/ }],
    command: /^add_subcommand$/,
  },
  { name: "cxxopts", languages: NATIVE, triggers: ["cxxopts::"], options: [{ call: /^add_options\(\)$/, bare: 1 }] },
  {
    name: "Boost.Program_options",
    languages: NATIVE,
    triggers: ["::options_description"],
    options: [{ call: /^add_options\(\)$/, bare: 1 }],
  },
  { name: "argparse", languages: NATIVE, triggers: ["argparse::Argument"], options: [{ call: /^add_argument$/ }] },
  {
    name: "gflags",
    languages: [...NATIVE, "python"],
    triggers: ["ParseCommandLineFlags", "absl::ParseCommandLine", "from absl import app"],
    hints: ["DEFINE_", "ABSL_FLAG"],
    options: [
      {
        call: /^DEFINE_(?:multi_)?(?:bool|string|u?int|double|float|enum|list)\w{0,6}$|^ABSL_FLAG$/,
        isNamedFirst: true,
      },
    ],
  },
  {
    name: "TCLAP",
    languages: NATIVE,
    triggers: ["TCLAP::"],
    options: [{ call: /^(?:Value|Switch|Multi)Arg$/, bare: 2 }],
  },
  {
    name: "Argtable",
    languages: NATIVE,
    triggers: ["arg_parse("],
    options: [{ call: /^arg_(?:lit|int|dbl|str|file|rex|date)[01n]$/, bare: 2 }],
  },
  {
    name: "wxCmdLineParser",
    languages: NATIVE,
    triggers: ["wxCmdLineParser"],
    options: [
      { call: /^Add(?:Switch|Option)$/, bare: 2 },
      { call: /^AddLong(?:Switch|Option)$/, bare: 1 },
    ],
  },
  {
    name: "getopts",
    languages: ["rust"],
    triggers: ["getopts::"],
    options: [{ call: /^(?:opt(?:flag|opt|multi|flagopt|flagmulti)|reqopt)$/, bare: 2 }],
  },
  {
    name: "CommandLineUtils",
    languages: ["csharp"],
    triggers: ["new CommandLineApplication"],
    hints: ["CommandLineApplication"],
    options: [{ call: /^Option$/ }],
    command: /^Command$/,
  },
  {
    name: "Slop",
    languages: ["ruby"],
    triggers: ["Slop.", "Slop::"],
    options: [{ call: /^(?:on|string|bool|boolean|int|integer|float|array|regexp|symbol|null)$/ }],
  },
  {
    name: "Optimist",
    languages: ["ruby"],
    triggers: ["Optimist", "Trollop"],
    options: [{ call: /^opt$/, bare: 1, isDasherized: true }],
  },
  {
    name: "GLI",
    languages: ["ruby"],
    triggers: ["GLI::App"],
    hints: [".action do"],
    options: [{ call: /^(?:flag|switch)$/, bare: 2 }],
    command: /^command$/,
  },
  {
    name: "Mercenary",
    languages: ["ruby"],
    triggers: ["Mercenary.program"],
    hints: [".option ", ".command("],
    options: [{ call: /^option$/ }],
    command: /^command$/,
  },
  {
    name: "Commander",
    languages: ["ruby"],
    triggers: ["commander/import", "Commander::Methods"],
    options: [{ call: /^(?:global_)?option$/ }],
    command: /^command$/,
  },
  {
    name: "Clamp",
    languages: ["ruby"],
    triggers: ["Clamp::Command", "Clamp do"],
    options: [{ call: /^option$/ }],
    command: /^subcommand$/,
  },
  { name: "Mixlib::CLI", languages: ["ruby"], triggers: ["Mixlib::CLI"], options: [{ call: /^option$/ }] },
  {
    name: "Tornado",
    languages: ["python"],
    triggers: ["from tornado.options import"],
    options: [{ call: /^define$/, isNamedFirst: true, isDasherized: true }],
  },
  {
    name: "GetOpt.PHP",
    languages: ["php"],
    triggers: ["GetOpt\\"],
    options: [{ call: /^(?:Option|create)$/, bare: 2 }],
  },
];

export const declaringCalls: ParserAdapter[] = DIALECTS.map(callParser);
