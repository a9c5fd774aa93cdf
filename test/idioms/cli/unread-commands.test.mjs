import { GO, met, rung } from "../support-cli.mjs";

const tableDriven = {
  "go.mod": "module github.com/acme/tool\n",
  "README.md": "# tool\n\nA command-line tool.\n\n```sh\ntool status\n```\n",
  [GO]: 'package main\nimport ("fmt"; "os")\nfunc main() {\n  if err := dispatch(os.Args); err != nil {\n    fmt.Fprintln(os.Stderr, "error:", err)\n    os.Exit(1)\n  }\n}\n',
};

for (const id of ["automation.cli.1", "ergonomics.cli.1", "observability.cli.1"])
  rung(id, [met("a program whose commands can't be read", tableDriven, GO)]);
