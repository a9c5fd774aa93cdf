import { CMAKE, CSPROJ, GEM, GRADLE, inventories, PYPROJECT } from "./support.mjs";

// In these rows `?` follows what has no help.
const described = (manifest, rows) => inventories(manifest, rows, { marksHelp: true });
const inJava = (library, body) => ({
  "src/main/java/acme/Tool.java": `package acme;\nimport ${library};\npublic class Tool { public static void main(String[] args) {\n${body}\n} }`,
});
const inCpp = (body, top = "") => ({ "main.cpp": `${top}\nint main(int argc, char **argv) {\n${body}\n}` });
const inRuby = (source) => ({ "exe/tool": `#!/usr/bin/env ruby\n${source}` });

described(GRADLE, [
  [
    "Commons CLI: every way to make an option",
    inJava(
      "org.apache.commons.cli.Options",
      `options.addOption("a", "all", false, "Shows all");
      options.addOption("t", true, "How long to wait");
      options.addOption(new Option(null, "color", false, "Paints"));
      options.addOption(Option.builder("o").longOpt("out").hasArg().desc("Where to write").build());
      options.addOption(Option.builder().longOpt("bare").build());
      Request.builder().build();`,
    ),
    ["--all/-a --bare? --color --out/-o -t"],
  ],
  [
    "JOpt Simple",
    inJava(
      "joptsimple.OptionParser",
      `parser.accepts("port", "Where to listen").withRequiredArg();
      parser.acceptsAll(Arrays.asList("q", "quiet"));`,
    ),
    ["--port --quiet/-q?"],
  ],
  [
    "argparse4j: a subparser held in a variable",
    inJava(
      "net.sourceforge.argparse4j.ArgumentParsers",
      `parser.addArgument("-v", "--verbose").help("Says more");
      Subparser send = parser.addSubparsers().addParser("send").help("Sends");
      send.addArgument("--trace").help(Arguments.SUPPRESS);
      send.addArgument("recipient");`,
    ),
    ["--verbose/-v", "send (--trace)"],
  ],
]);

described(CMAKE, [
  [
    "CLI11: a subcommand, a positional and a hidden group",
    inCpp(`CLI::App app{"Sorts"};
      app.add_flag("-q,--quiet", quiet, "Says less");
      app.add_option("file", file, "What to read");
      auto *merge = app.add_subcommand("merge", "Merges files");
      merge->add_option("--seed", seed, "For tests")->group("");
      merge->add_option("--into", into);`),
    ["--quiet/-q", "merge (--seed) --into?"],
  ],
  [
    "cxxopts: a chain of calls",
    inCpp(`cxxopts::Options options("tool");
      options.add_options()("d,debug", "Says more")("jobs", "Threads", cxxopts::value<int>()->default_value("1"));`),
    ["--debug/-d --jobs"],
  ],
  [
    "Boost.Program_options: a default is no help",
    inCpp(`po::options_description all("Options");
      all.add_options()("level,l", po::value<int>(), "How hard to try")("mode", po::value<string>()->default_value("x"));`),
    ["--level/-l --mode?"],
  ],
  [
    "argparse for C++",
    inCpp(`argparse::ArgumentParser program("tool");
      program.add_argument("-o", "--out").required().help("Where to write");`),
    ["--out/-o"],
  ],
  [
    "gflags and Abseil",
    inCpp(
      "gflags::ParseCommandLineFlags(&argc, &argv, true);",
      'DEFINE_string(log_dir, "", "Where to log");\nABSL_FLAG(bool, fast, false, "Skips checks");',
    ),
    ["--fast --log_dir"],
  ],
  [
    "TCLAP",
    inCpp(`TCLAP::CmdLine line("Sorts");
      TCLAP::ValueArg<std::string> name("n", "name", "Who to greet", true, "homer", "string");
      TCLAP::SwitchArg reverse("", "reverse", "Prints backwards", line, false);`),
    ["--name/-n --reverse"],
  ],
  [
    "Argtable",
    inCpp(`out = arg_file0("o", "out", "<file>", "Where to write"); all = arg_lit0(NULL, "all", "Shows all");
      arg_parse(argc, argv, table);`),
    ["--all --out/-o"],
  ],
  [
    "getopt_long: a table whose type has another name",
    inCpp(`option_t known[] = {{"depth", required_argument, NULL, 'd'}, {NULL, 0, NULL, 0}};
      row_t colors[] = {{"red", 1, NULL, 'r'}};
      getopt_long(argc, argv, "d:", known, NULL);`),
    ["--depth/-d?"],
  ],
]);

described({ "Cargo.toml": '[package]\nname = "tool"\n' }, [
  [
    "getopts",
    {
      "src/main.rs": `use getopts::Options;
      fn main() { let mut opts = Options::new(); opts.optopt("o", "", "Where to write", "FILE"); opts.optflag("a", "all", "Shows all"); }`,
    },
    ["--all/-a -o"],
  ],
]);

described(CSPROJ, [
  [
    "CommandLineUtils: the builder",
    {
      "Program.cs": `var app = new CommandLineApplication();
      app.Command("push", push => { push.Description = "Sends"; push.Option("-f|--force", "Overwrites it", CommandOptionType.NoValue); });
      app.Execute(args);`,
    },
    ["push --force/-f"],
  ],
]);

described(GEM, [
  [
    "Slop",
    inRuby(`Slop.parse do |o|\n  o.string "-h", "--host", "Where to connect"\n  o.bool "--quiet"\nend`),
    ["--host/-h --quiet?"],
  ],
  [
    "Optimist",
    inRuby(`Optimist.options do\n  opt :dry_run, "Changes nothing", short: "n"\n  opt :limit\nend`),
    ["--dry-run/-n --limit?"],
  ],
  [
    "GLI: a description stands before what it describes",
    inRuby(`include GLI::App
      desc "Says more"
      switch [:v, :verbose]
      desc "Lists tasks"
      command :list do |c|
        c.flag :sort
        c.desc "How many"
        c.flag :limit
      end`),
    ["--verbose/-v", "list --limit --sort?"],
  ],
  [
    "Mercenary",
    inRuby(`Mercenary.program(:tool) do |p|
        p.command(:build) do |c|
          c.description "Builds the site"
          c.option "watch", "-w", "--[no-]watch", "Builds on each change"
        end
      end`),
    ["build --no-watch --watch/-w"],
  ],
  [
    "Clamp",
    inRuby(`class Tool < Clamp::Command
        option ["-n", "--count"], "N", "How many"
        subcommand "init", "Starts a project" do
          option "--bare", :flag, "Without a work tree"
        end
      end`),
    ["--count/-n", "init --bare"],
  ],
  [
    "Mixlib::CLI",
    inRuby(`class Tool
        include Mixlib::CLI
        option :config_file, short: "-c FILE", long: "--config FILE", description: "What to load"
      end`),
    ["--config/-c"],
  ],
]);

described(PYPROJECT, [
  [
    "Abseil for Python",
    {
      "tool.py": `from absl import app, flags
      flags.DEFINE_enum("job", "run", ["run", "stop"], "What to do")
      def main(): app.run(work)`,
    },
    ["--job"],
  ],
]);

described(PYPROJECT, [
  [
    "Tornado: a default is no help",
    {
      "tool.py": `from tornado.options import define, parse_command_line
      define("mysql_host", default="localhost", help="Where the database is")
      define("port", default=8888, type=int)
      def main(): parse_command_line()`,
    },
    ["--mysql-host --port?"],
  ],
]);

described(CMAKE, [
  [
    "wxCmdLineParser: switches, options and a parameter",
    inCpp(`wxCmdLineParser parser(argc, argv);
      parser.AddSwitch("s", "silent", _("Shows no window"));
      parser.AddLongOption("profile", _("Which settings to use"));
      parser.AddParam(_("file to open"));`),
    ["--profile --silent/-s"],
  ],
  [
    "CLI11: nested subcommands in one chain, and a negated flag",
    inCpp(`CLI::App app{"Sorts"};
      auto *remote = app.add_subcommand("remote", "Manages remotes");
      remote->add_subcommand("add")->add_flag("--tags,!--no-tags", tags, "Fetches tags too");`),
    ["remote", "remote add? --no-tags --tags"],
  ],
]);

described(GEM, [
  [
    "Commander: a global option, and a description that is assigned",
    inRuby(`require "commander/import"
      global_option "--verbose", "Says more"
      command :deploy do |c|
        c.description = "Ships the site"
        c.option "--stage NAME", String, "Where to ship it"
      end
      command :undo do |c|
        c.option "--all"
      end`),
    ["--verbose", "deploy --stage", "undo? --all?"],
  ],
]);

described({ "composer.json": '{ "name": "acme/tool", "bin": ["bin/tool"] }' }, [
  [
    "GetOpt.PHP",
    {
      "bin/tool": `#!/usr/bin/env php
      <?php
      use GetOpt\\GetOpt;
      use GetOpt\\Option;
      $parser = new GetOpt([
        Option::create('q', 'quiet', GetOpt::NO_ARGUMENT)->setDescription('Says less'),
        Option::create(null, 'limit', GetOpt::REQUIRED_ARGUMENT),
      ]);`,
    },
    ["--limit? --quiet/-q"],
  ],
]);
