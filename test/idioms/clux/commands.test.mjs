import { go, python, ruby, rust, text } from "../support-cli.mjs";
import { faulty, harmless, signal, sound } from "./support.mjs";

/** Each command is its name, the body of its handler, and the declarations of its flags. */
const cobra = (...commands) => ({
  ...go(""),
  "main.go": `package main\nimport ("fmt"; "net/http"; "os"; "github.com/spf13/cobra")
func main() {\nroot := &cobra.Command{Use: "tool"}\n${commands.map(cobraCommand).join("")}root.Execute()\n}\n`,
});
const cobraCommand = ([name, body = "", flags = ""]) =>
  `{\ncmd := &cobra.Command{Use: "${name}", Short: "Do it", Run: func(cmd *cobra.Command, args []string) {\n${body}\n}}\n${flags}\nroot.AddCommand(cmd)\n}\n`;
const click = (source) => ({
  ...python(""),
  "tool/cli.py": `import click, json, os, shutil\n@click.group()\ndef main(): pass\n${text(source)}`,
});
const clap = (variants, arms) => ({
  ...rust(""),
  "src/main.rs": `use clap::Parser;\n#[derive(Parser)]\nenum Cli {\n${variants}\n}\nfn main() {\nmatch Cli::parse() {\n${arms}\n}\n}\n`,
});
const thor = (body) => ({
  ...ruby(""),
  "exe/tool": `#!/usr/bin/env ruby\nrequire "thor"\nclass Tool < Thor\n${text(body)}end\nTool.start(ARGV)\n`,
});

const GO_LISTS = "for _, row := range rows { fmt.Println(row.Name) }";
const GO_REMOVES = "os.RemoveAll(args[0])";
const RUST_REMOVES = "Cli::Purge { .. } => { std::fs::remove_dir_all(home()).unwrap(); }";

signal("SAF-2", [
  faulty(
    "cobra's delete over HTTP",
    cobra(["delete", "request, _ := http.NewRequest(http.MethodDelete, args[0], nil)\nhttp.DefaultClient.Do(request)"]),
  ),
  faulty("clap's purge", clap("Purge { name: String },", RUST_REMOVES)),
  faulty("Thor's destroy", thor('desc "destroy NAME", "Destroy it"\ndef destroy(name)\nFileUtils.rm_rf(name)\nend')),
  sound(
    "click's confirmation_option",
    click('@main.command()\n@click.confirmation_option(prompt="Drop it?")\ndef drop():\n    shutil.rmtree("data")'),
  ),
  sound(
    "Thor's yes?",
    thor('desc "destroy NAME", "Destroy it"\ndef destroy(name)\nFileUtils.rm_rf(name) if yes?("Sure?")\nend'),
  ),
  harmless(
    "a command that removes its own temporary file",
    cobra(["render", 'file, _ := os.CreateTemp("", "page")\ndefer os.Remove(file.Name())']),
  ),
]);

signal("SAF-4", [
  faulty("cobra's prune", cobra(["prune", GO_REMOVES])),
  sound("clap's dry_run field", clap("Purge { #[arg(short = 'n', long)] dry_run: bool },", RUST_REMOVES)),
  sound(
    "Thor's class option",
    thor(
      'class_option :pretend, type: :boolean, desc: "Run but make no changes"\ndesc "destroy NAME", "Destroy it"\ndef destroy(name)\nFileUtils.rm_rf(name)\nend',
    ),
  ),
]);

signal("LRN-4", [
  faulty(
    "a short flag that clap derives for two names",
    clap("Add { #[arg(short, long)] force: bool },\nShow { #[arg(short, long)] format: String },", "_ => {}"),
  ),
  sound(
    "cobra flags that agree",
    cobra(
      ["get", "", 'cmd.Flags().StringP("output", "o", "", "Format")'],
      ["list", "", 'cmd.Flags().StringP("output", "o", "", "Format")'],
    ),
  ),
]);

signal("EFF-3", [
  faulty(
    "an --output that names a file",
    cobra(["list", GO_LISTS, 'cmd.Flags().String("output", "", "File to write to")']),
  ),
  sound(
    "click's choice of formats",
    click(
      '@main.command("list")\n@click.option("--format", type=click.Choice(["table", "json"]))\ndef list_all(format):\n    for row in rows():\n        click.echo(row)',
    ),
  ),
]);

signal("EFF-7", [
  faulty(
    "clap's list with only a switch for colour",
    clap("List { #[arg(long)] color: bool },", 'Cli::List { .. } => { for row in rows() { println!("{row}"); } }'),
  ),
  sound(
    "cobra's label selector",
    cobra(["list", GO_LISTS, 'cmd.Flags().StringP("selector", "l", "", "Label query to filter on")']),
  ),
]);

signal("SEC-6", [
  faulty("clap's login without a logout", clap("Login { #[arg(long)] token: String },\nSync,", "_ => {}")),
  sound(
    "cobra's logout and profiles",
    cobra(
      ["login", 'save(os.Getenv("TOOL_TOKEN"))', 'root.PersistentFlags().String("profile", "", "Account to use")'],
      ["logout"],
    ),
  ),
]);

// In parts, so that no secret scanner takes this file for a leak.
const RANDOM = ["q7Lw9Xc4Nb6H", "s3Jd5Fg1YaT2z"].join("");
signal("SEC-7", [
  faulty(
    "the fallback of a Ruby variable",
    ruby(`token = ENV.fetch("TOOL_TOKEN", "${["ghp", `${RANDOM}m8RvK`].join("_")}")`),
  ),
  harmless(
    "the name of a Go variable",
    go("login(os.Getenv(tokenKey))", "", 'const tokenKey = "TOOL_OAUTH2_ACCESS_TOKEN"'),
  ),
]);
