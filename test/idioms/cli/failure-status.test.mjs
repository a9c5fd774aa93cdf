import { C, CSHARP, c, csharp, GO, go, met, NODE, node, RUST, rung, rust, unmet } from "../support-cli.mjs";

const REPORTS = 'fmt.Fprintln(os.Stderr, "error: no name")';
const throughUrfave = (call) => go(`import "github.com/urfave/cli/v2"\n${REPORTS}\nhandle(cli.${call})`);
const throughClap = (ending) =>
  rust(`use clap::error::ErrorKind;
      eprintln!("error: no name");
      clap::Error::new(ErrorKind::InvalidValue).${ending}();`);
const keptIn = (value) => go(`${REPORTS}\nrun(settings{finish: ${value}})`);
const panicking = go(`${REPORTS}\npanic("no name")`);

const throwing = csharp('Console.Error.WriteLine("error: no name");\nthrow new InvalidOperationException();');
const dropping = { ...throwing, [CSHARP]: throwing[CSHARP].replace("return root.Invoke", "root.Invoke") };

const GIVES_UP = ["name", "city", "date"]
  .map((key) => `if (!options.${key}) { console.error("error: no ${key}"); return; }`)
  .join("\n");
const logging = (state) => [
  node(`import "../lib/logger.js";\n${GIVES_UP}`),
  { "lib/logger.js": `export function finish() { if (${state}) process.exit(1); }\n` },
];

rung("observability.cli.1", [
  met("urfave's error with a status", throughUrfave('Exit("no name", 2)'), GO),
  unmet("another call of urfave", throughUrfave("ShowAppHelp(context)")),
  met("clap's error ends the run", throughClap("exit"), RUST),
  unmet("clap's error is only printed", throughClap("print")),
  met("os.Exit is passed on as a value", keptIn("os.Exit"), GO),
  unmet("another function of os is passed on", keptIn("os.Getpid")),
  met("a panic beside main", panicking, GO),
  met("System.CommandLine's status is returned", throwing, CSHARP),
  unmet("System.CommandLine's status is dropped", dropping),
  met("a logger remembers that there was an error", logging("hasErrored"), NODE),
  unmet("a logger exits for another reason", logging("isDiskFull")),
]);

const ownFunction = (name, stream) => [
  c(`#include "say.h"\nif (opt < 0) ${name}("no name");\nif (opt > 9) return 1;`),
  { "say.h": `#include <stdio.h>\nstatic void ${name}(const char *text) { fprintf(${stream}, "%s", text); }\n` },
];
rung("observability.cli.1", [
  unmet("the program's own error() writes to stdout", ownFunction("error", "stdout")),
  met("the program's own error() writes to stderr", ownFunction("error", "stderr"), [C, "say.h"]),
]);

rung("observability.cli.2", [
  met("-vv as a flag of its own", go("", 'flag.Bool("vv", false, "Say even more")'), GO),
  unmet("another doubled letter", go("", 'flag.Bool("ll", false, "Say even more")')),
]);
