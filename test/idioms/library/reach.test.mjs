import { expectRung, lib, met, npmPackage, plus, unmet } from "../support-service.mjs";

const JS_ERROR = "export class TallyError extends Error {}\n";
const JS_EXIT = "export function stop() { process.exit(1); }";
const withCommand = (files) =>
  plus(lib.js(), {
    "package.json": npmPackage({ type: "module", exports: { ".": "./index.js" }, bin: "bin/tally.js" }),
    "bin/tally.js": '#!/usr/bin/env node\nimport { stop } from "../lib/options.js";\nif (process.argv[2]) stop();',
    "lib/options.js": JS_EXIT,
    ...files,
  });
const pythonTool = (library) =>
  plus(lib.python(`from tally import messages\nclass TallyError(ValueError):\n    pass\n${library}`), {
    "pyproject.toml": '[project]\nname = "tally"\nversion = "1.0.0"\n\n[project.scripts]\ntally = "tally.cli:main"\n',
    "README.md": "```python\nimport tally\n```",
    "tally/messages.py": "import sys\ndef err(message):\n    print(message)\n    sys.exit(1)\n",
    "tally/cli.py": 'import argparse\nfrom tally.messages import err\ndef main():\n    err("no input")\n',
  });
const guardedAbort = (macro) =>
  lib.c(
    `#include <stdlib.h>\nenum tally_error { TALLY_ERR_FULL };\nvoid tally_check(void) {\n#ifdef ${macro}\n  abort();\n#endif\n}`,
  );

expectRung(
  "ergonomics.library.1",
  [
    met("a loose script exits", lib.js({ "index.js": JS_ERROR, "measure.js": "run().catch(() => process.exit(1));" })),
    met("a module that only the command imports exits", withCommand({ "index.js": JS_ERROR })),
    unmet(
      "a module that the entry leads to exits",
      withCommand({
        "index.js": `${JS_ERROR}export * from "./lib/run.js";`,
        "lib/run.js": 'export { stop } from "./options.js";',
      }),
      "exits the process",
    ),
    unmet("a module that may be loaded by name exits", lib.js({ "index.js": JS_ERROR, "redis.js": JS_EXIT }), "exits"),
    met("a helper that only the command calls exits", pythonTool("")),
    unmet(
      "a helper that the library calls too exits",
      pythonTool('def add():\n    messages.err("full")'),
      "exits the process",
    ),
    met("a debug build aborts", guardedAbort("TALLY_DEBUG")),
    unmet("a release build aborts", guardedAbort("NDEBUG"), "exits the process"),
    met("thiserror under another name", lib.rust("#[derive(Debug, ThisError)]\npub enum Failure { Full }")),
    met(
      "an exported Go error",
      lib.go('type FullError struct{}\nfunc (e *FullError) Error() string { return "full" }'),
    ),
    unmet(
      "an unexported Go error",
      lib.go('type fullError struct{}\nfunc (e *fullError) Error() string { return "full" }'),
      "no error types",
    ),
    unmet(
      "a JVM library exits",
      lib.java("public class Tally { class Full extends Exception {} public void add() { System.exit(1); } }"),
      "exits the process",
    ),
  ],
  { hasParts: true },
);

expectRung("ergonomics.library.2", [
  met(
    "a message that starts with the option",
    lib.ruby(
      'module Tally\ndef self.add(options)\nkind = options[:route]\nraise ArgumentError, ":route should be a Symbol" unless kind\nend\nend',
    ),
  ),
  met(
    "a message kept in a variable",
    lib.python(
      'def add(n):\n    if full():\n        text = "max_size must be positive"\n        raise ValueError(text)',
    ),
  ),
  unmet("a message about nothing", lib.python('def add(n):\n    raise ValueError("this should never happen")')),
  met(
    "an argument that is not provided",
    lib.js('export function load(path) { if (!path) throw new Error("path argument not provided"); }'),
  ),
  met(
    "a list of unknown arguments",
    lib.python('def add(**kwargs):\n    if kwargs:\n        raise KeyError("Unknown argument(s): " + str(kwargs))'),
  ),
]);

const withCompanion = (dependencies) =>
  plus(lib.js(), {
    "package.json": npmPackage({ type: "module", exports: "./index.js", dependencies }),
    "packages/remote/package.json": '{ "name": "tally-remote", "version": "1.0.0", "exports": "./index.js" }',
    "packages/remote/index.js": "export const load = (url) => fetch(url);",
  });
const openingUrl = (body) =>
  lib.java(
    `import java.net.URL;\npublic class Tally { public void load(URL url) throws Exception { url = Tally.class.getResource(name); ${body} } }`,
  );
const swiftRequest = (type) =>
  lib.swift(
    `public class ${type} {\n  public var retryLimit = 2\n  public func cancel() {}\n  func run() { URLSession.shared.dataTask(with: url) }\n}`,
  );
const retryHelper = (parameters) =>
  lib.js(
    `export function load(url, timeout) { return fetch(url); }\nexport function retry(${parameters}) { return work(); }`,
  );

expectRung(
  "ergonomics.library.3",
  [
    unmet(
      "a client known only by its name",
      lib.js('import send from "acme-request";\nexport const load = (url) => send(url);', "acme-request"),
      "makes network calls",
    ),
    met(
      "a package that is only about HTTP",
      lib.js('import fail from "http-errors";\nexport const missing = () => fail(404);', "http-errors"),
    ),
    unmet(
      "another project's client class",
      lib.java("import com.acme.async.AsyncHttpClient;\npublic class Tally { AsyncHttpClient client; }"),
      "makes network calls",
    ),
    unmet(
      "a connection of the event loop",
      lib.python("import socket\nasync def load(loop, host):\n    await loop.create_connection(Reader, host)"),
      "makes network calls",
    ),
    met(
      "a database's encoding alone",
      lib.go('import "go.mongodb.org/mongo-driver/v2/bson"\nvar Encode = bson.Marshal'),
    ),
    met("a companion makes the calls", withCompanion({})),
    unmet("a required package makes the calls", withCompanion({ "tally-remote": "1.0.0" }), "makes network calls"),
    met("a resource opened by its URL", openingUrl("url.openConnection().getInputStream();")),
    unmet("a page opened by its URL", openingUrl("HttpURLConnection c = url.openConnection();"), "makes network calls"),
    met("a request that can be cancelled", swiftRequest("DataRequest")),
    unmet("a subscription that can be cancelled", swiftRequest("Membership"), "timeout"),
    met("a retry helper that takes a count", retryHelper("count, work")),
    unmet("a retry helper that takes none", retryHelper("work"), "retries"),
  ],
  { hasParts: true },
);

const makefile = (recipe) => plus(lib.c(), { Makefile: `api:\n\t${recipe}\n` });

expectRung("automation.library.4", [
  met("a make target runs a generator", makefile("naturaldocs -o HTML api -i include"), "Makefile"),
  unmet("a make target only names one", makefile('echo "install doxygen first"')),
  met("a script runs Jazzy", plus(lib.swift(), { "scripts/docs.sh": "jazzy -o site\n" }), "scripts/docs.sh"),
]);

const adding = (command) => plus(lib.js(), { "README.md": `\`\`\`sh\n${command}\n\`\`\`\n` });

expectRung("embeddability.library.4", [
  met("a companion in the project's scope", adding("npm install @tally/redis"), "README.md"),
  unmet("the project's command in its scope", adding("npm install @tally/cli")),
  unmet(
    "a subpath for the command",
    plus(lib.js(), {
      "package.json": npmPackage({ exports: { ".": "./index.js", "./cli": "./cli.js" } }),
      "cli.js": "export const run = () => {};",
    }),
  ),
  unmet("a package in another scope", adding("npm install @acme/redis")),
]);
