import { inventories } from "./support.mjs";

const COBRA = 'import "github.com/spf13/cobra"';
const URFAVE = 'import "github.com/urfave/cli/v2"';
const CALLS_CMD = { "main.go": 'package main\nimport "example.com/tool/cmd"\nfunc main() { cmd.Execute() }' };

inventories({ "go.mod": "module example.com/tool\n" }, [
  [
    "cobra: a file for each command, one of them never added",
    {
      ...CALLS_CMD,
      "cmd/root.go": `package cmd\n${COBRA}\nvar rootCmd = &cobra.Command{Use: "tool"}\nfunc Execute() { cobra.CheckErr(rootCmd.Execute()) }`,
      "cmd/get.go": `package cmd\n${COBRA}
      var getCmd = &cobra.Command{Use: "get KEY", Run: get}
      func init() { configCmd.AddCommand(getCmd); getCmd.Flags().BoolVar(&raw, "raw", false, "") }`,
      "cmd/config.go": `package cmd\n${COBRA}\nvar configCmd = &cobra.Command{Use: "config"}\nfunc init() { rootCmd.AddCommand(configCmd) }`,
      "cmd/old.go": `package cmd\n${COBRA}\nvar oldCmd = &cobra.Command{Use: "old", Run: old}\n// func init() { rootCmd.AddCommand(oldCmd) }`,
    },
    ["config", "config get --raw"],
  ],
  [
    "cobra: option structs of another package that add their flags",
    {
      "main.go": `package main\n${COBRA}
      import "example.com/tool/options"
      func main() {
        root := &cobra.Command{Use: "tool"}
        sign := &cobra.Command{Use: "sign", RunE: run}
        (&options.Sign{}).AddFlags(sign)
        root.AddCommand(sign)
        root.Execute()
      }`,
      "options/sign.go": `package options\n${COBRA}
      type Sign struct { Registry; Key string }
      func (o *Sign) AddFlags(cmd *cobra.Command) {
        o.Registry.AddFlags(cmd.Flags())
        cmd.Flags().StringVarP(&o.Key, keyFlag, "k", "", "")
      }`,
      "options/registry.go": `package options
      import "github.com/spf13/pflag"
      const keyFlag = "key"
      type Registry struct { Insecure bool }
      func (o *Registry) AddFlags(flags *pflag.FlagSet) { flags.BoolVar(&o.Insecure, "insecure", false, ""); _ = flags.MarkHidden("insecure") }`,
    },
    ["sign (--insecure) --key/-k"],
  ],
  [
    "cobra: packages that register themselves on a blank import",
    {
      "main.go":
        'package main\nimport (\n"example.com/tool/cmd"\n_ "example.com/tool/cmd/copy"\n)\nfunc main() { cmd.Root.Execute() }',
      "cmd/cmd.go": `package cmd\n${COBRA}\nvar Root = &cobra.Command{Use: "tool"}`,
      "cmd/copy/copy.go": `package copy\n${COBRA}\nimport "example.com/tool/cmd"\nfunc init() { cmd.Root.AddCommand(&cobra.Command{Use: "copy src dst", Run: run}) }`,
      "cmd/mount/mount.go": `package mount\n${COBRA}\nimport "example.com/tool/cmd"\nfunc init() { cmd.Root.AddCommand(&cobra.Command{Use: "mount", Run: run}) }`,
    },
    ["copy"],
  ],
  [
    "cobra: structs that hold their command, and a shared flag set",
    {
      ...CALLS_CMD,
      "cmd/root.go": `package cmd\n${COBRA}
      func Execute() {
        root := &cobra.Command{Use: "tool"}
        root.AddCommand(newBuildCmd().cmd)
        root.Execute()
      }`,
      "cmd/build.go": `package cmd\n${COBRA}
      import flag "github.com/spf13/pflag"
      type buildCmd struct { cmd *cobra.Command; clean bool }
      func cacheFlags() *flag.FlagSet {
        set := flag.NewFlagSet("", flag.ContinueOnError)
        set.String("cache-dir", "", "")
        return set
      }
      func newBuildCmd() *buildCmd {
        holder := &buildCmd{}
        holder.cmd = &cobra.Command{Use: "build", RunE: run}
        holder.cmd.Flags().BoolVar(&holder.clean, "clean", false, "")
        holder.cmd.Flags().AddFlagSet(cacheFlags())
        return holder
      }`,
    },
    ["build --cache-dir --clean"],
  ],
  [
    "urfave/cli: appended flag lists and commands of other packages",
    {
      "main.go": `package main\n${URFAVE}
      import ("os"; "example.com/tool/user")
      func main() {
        app := cli.NewApp()
        app.Commands = append(app.Commands, user.Command)
        app.Run(os.Args)
      }`,
      "user/user.go": `package user\n${URFAVE}
      var common = []cli.Flag{&cli.StringFlag{Name: "output", Aliases: []string{"o"}}}
      var Command = &cli.Command{Name: "user", Subcommands: []*cli.Command{&list, {Name: "purge", Hidden: true, Action: purge}}}`,
      "user/list.go": `package user\n${URFAVE}\nvar list = cli.Command{Name: "list", Action: run, Flags: append([]cli.Flag{&cli.IntFlag{Name: "limit"}}, common...)}`,
    },
    ["user", "user list --limit --output/-o", "(user purge)"],
  ],
  [
    "urfave/cli: version 1, with names in one string",
    {
      "main.go": `package main
      import ("os"; "github.com/urfave/cli")
      func main() { app := cli.NewApp(); app.HideVersion = true; app.Commands = []cli.Command{killCommand}; app.Run(os.Args) }`,
      "kill.go":
        'package main\nimport "github.com/urfave/cli"\nvar killCommand = cli.Command{Name: "kill", Action: kill, Flags: []cli.Flag{cli.BoolFlag{Name: "all, a"}}}',
    },
    ["kill --all/-a"],
  ],
]);

inventories({ "Cargo.toml": '[package]\nname = "tool"\n[dependencies]\nclap = "4"\n' }, [
  [
    "clap: modules whose structs share one name",
    {
      "src/main.rs": `mod commands;
      use clap::Parser;
      #[derive(Parser)]
      struct Cli { #[command(subcommand)] command: commands::Command }
      fn main() { Cli::parse(); }`,
      "src/commands/mod.rs":
        "mod add;\nmod self_update;\n#[derive(clap::Subcommand)]\npub enum Command { Add(add::Args), SelfUpdate(self_update::Args) }",
      "src/commands/add.rs":
        "#[derive(clap::Args)]\npub struct Args { #[arg(long, short = 'D')] dev: bool, name: String }",
      "src/commands/self_update.rs":
        "#[derive(clap::Args)]\npub struct Args { #[arg(long)] r#ref: String, #[arg(skip)] client: Client }",
    },
    ["add --dev/-D", "self-update --ref"],
  ],
  [
    "clap: a flattened enum, a boxed variant and an external subcommand",
    {
      "src/main.rs": `mod project;
      use clap::Parser;
      use project::{ProjectCommand, RunArgs as Run};
      #[derive(Parser)]
      enum Cli { #[command(flatten)] Project(ProjectCommand), Run(Box<Run>), #[command(external_subcommand)] Other(Vec<String>) }
      fn main() { Cli::parse(); }`,
      "src/project.rs": `use clap::{Args, Subcommand};
      #[derive(Subcommand)]
      pub enum ProjectCommand { Init { #[arg(long)] bare: bool }, #[command(hide = true)] Dump }
      #[derive(Args)]
      pub struct RunArgs { #[arg(long, alias = "iso")] isolated: bool }`,
    },
    ["init --bare", "(dump)", "run (--iso) --isolated"],
  ],
  [
    "clap: the parser in the package's library, and another in a test module",
    {
      "src/main.rs": "use clap::Parser;\nfn main() { tool::Options::parse(); }",
      "src/lib.rs": "mod options;\npub use options::*;",
      "src/options.rs": `use clap::Parser;
      #[derive(Parser)]
      #[command(rename_all = "snake_case")]
      pub struct Options { #[arg(long)] max_depth: u8 }
      #[cfg(test)]
      mod tests { #[derive(clap::Parser)] struct Options { #[arg(long)] fake: bool } }`,
    },
    ["--max_depth"],
  ],
  [
    "clap: builders in modules, with an extension trait",
    {
      "src/main.rs": `mod build;
      mod prelude;
      fn builtin() -> Vec<clap::Command> { vec![build::cli()] }
      fn main() { clap::Command::new("tool").subcommands(builtin()).get_matches(); }`,
      "src/prelude.rs": `pub use clap::{arg, Arg, Command};
      pub fn opt(name: &'static str) -> Arg { Arg::new(name).long(name) }
      pub trait CommandExt: Sized { fn arg_jobs(self) -> Self; }
      impl CommandExt for Command { fn arg_jobs(self) -> Self { self.arg(opt("jobs").short('j')) } }`,
      "src/build.rs":
        'use crate::prelude::*;\npub fn cli() -> Command { Command::new("build").arg(arg!(-r --release "Optimize")).arg(arg!([TARGET])).arg_jobs() }',
    },
    ["build --jobs/-j --release/-r"],
  ],
]);

inventories({ "go.mod": "module example.com/tool\n" }, [
  [
    "pflag: modules that set one another up, reading the flags as they go",
    {
      "main.go": `package main
      import flag "github.com/spf13/pflag"
      func setUp(flags *flag.FlagSet) {
        for _, name := range []string{${Array.from("abcdefghijklmnop", (name) => `"${name}"`).join(", ")}} {
          flags.GetString(name)
          if isNeeded(name) { setUp(flags) }
        }
      }
      func main() {
        flags := flag.NewFlagSet("tool", flag.ExitOnError)
        setUp(flags)
        flags.Bool("force", false, "Overwrite")
        flags.Parse(nil)
      }`,
    },
    ["--force"],
  ],
]);
