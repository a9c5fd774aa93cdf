import { expect, test } from "vitest";
import { C, c, RUST, rust, scanFiles, text } from "../support-cli.mjs";

const inC = (source) => [c(""), { [C]: text(source) }];

/** Each command's options as `--long/-s`, with `=` after those that take a value, then the help. */
const programs = {
  structopt: [
    [
      rust(""),
      {
        [RUST]: `use structopt::StructOpt;
      #[derive(StructOpt)]
      #[structopt(name = "tool", rename_all = "kebab-case")]
      struct Opt {
        /// Only show
        #[structopt(short = "n", long)]
        dry_run: bool,
        #[structopt(long = "out", help = "Where to write", parse(from_os_str))]
        output: Option<PathBuf>,
        #[structopt(flatten)]
        common: Common,
        #[structopt(subcommand)]
        command: Command,
      }
      #[derive(StructOpt)]
      struct Common { #[structopt(long, hidden = true)] trace: bool }
      #[derive(StructOpt)]
      enum Command {
        #[structopt(name = "rm")]
        Remove { #[structopt(short, long, help = "Do not ask")] force: bool },
      }
      fn main() { let opt = Opt::from_args(); }`,
      },
    ],
    { "": ["--dry-run/-n Only show", "--out= Where to write", "--trace (hidden)"], rm: ["--force/-f Do not ask"] },
  ],
  argp: [
    inC(`#include <argp.h>
      static struct argp_option options[] = {
        {0, 0, 0, 0, "Output:"},
        {"quiet", 'q', 0, 0, "Say less"},
        {"silent", 's', 0, OPTION_ALIAS},
        {"output", 'o', "FILE", 0, N_("Where to write")},
        {"trace", 300, NULL, OPTION_HIDDEN, 0},
        {"FILE", 0, 0, OPTION_DOC, "What to sort"},
        {0}
      };
      static struct argp argp = {options, parse_opt, "FILE", "Sorts things"};
      int main(int argc, char **argv) { argp_parse(&argp, argc, argv, 0, 0, 0); }`),
    { "": ["--quiet/-q Say less", "--silent/-s Say less", "--output/-o= Where to write", "--trace (hidden)"] },
  ],
  GOption: [
    inC(`#include <glib.h>
      static const GOptionEntry entries[] = {
        {"beep", 'b', 0, G_OPTION_ARG_NONE, &beep, "Beep when done", NULL},
        {"max-size", 0, 0, G_OPTION_ARG_INT, &size, N_("Largest size"), "M"},
        {.long_name = "trace", .flags = G_OPTION_FLAG_HIDDEN, .arg = G_OPTION_ARG_NONE},
        {"version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, show, "Show the version", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "FILE"},
        G_OPTION_ENTRY_NULL
      };
      int main(int argc, char **argv) { g_option_context_add_main_entries(context, entries, NULL); }`),
    { "": ["--beep/-b Beep when done", "--max-size= Largest size", "--trace (hidden)", "--version Show the version"] },
  ],
  popt: [
    inC(`#include <popt.h>
      int main(int argc, const char **argv) {
        struct poptOption table[] = {
          {"speed", 's', POPT_ARG_INT | POPT_ARGFLAG_SHOW_DEFAULT, &speed, 0, "Bits a second", "BPS"},
          {"raw", '\\0', POPT_ARG_VAL, &raw, 1, "Do not translate", NULL},
          {"trace", 0, POPT_ARG_NONE | POPT_ARGFLAG_DOC_HIDDEN, &trace, 0, NULL, NULL},
          {NULL, '\\0', POPT_ARG_INCLUDE_TABLE, poptHelpOptions, 0, "Help options:", NULL},
          POPT_AUTOHELP
          POPT_TABLEEND
        };
        poptGetContext(NULL, argc, argv, table, 0);
      }`),
    { "": ["--speed/-s= Bits a second", "--raw Do not translate", "--trace (hidden)"] },
  ],
};

function summary({ long, short, type, help, hidden }) {
  return `${[long, short].filter(Boolean).join("/")}${type === "boolean" ? "" : "="} ${hidden ? "(hidden)" : help}`;
}

test.for(Object.entries(programs))("%s", async ([, [files, expected]]) => {
  const [{ commands }] = (await scanFiles(files, "automation")).clis;
  expect(Object.fromEntries(commands.map(({ path, options }) => [path.join(" "), options.map(summary)]))).toEqual(
    expected,
  );
});
