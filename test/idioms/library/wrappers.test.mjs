import { expectRung, lib, met, npmPackage, plus, unmet } from "../support-service.mjs";

const LOGS = 'import { log } from "./logger.js";\nexport function add(n) { log.debug("adding", n); }';
const ownLogger = (top) =>
  lib.js(
    {
      "index.js": LOGS,
      "logger.js": `${top}\nfunction createLogger({ make = backend } = {}) { return make({ name: "tally" }); }\nexport const log = createLogger();`,
    },
    "pino",
  );

expectRung("observability.library.1", [
  met("a logging module that wraps pino", ownLogger('import backend from "pino";'), "logger.js"),
  unmet("a logging module that wraps the console", ownLogger("const backend = () => console;")),
]);

expectRung("observability.library.3", [
  met(
    "a hook before a job is performed",
    lib.ruby("class Tally\n  def before_perform(&block)\n    @hooks << block\n  end\nend"),
  ),
  unmet("a method that performs a job", lib.ruby("class Tally\n  def perform(&block)\n    block.call\n  end\nend")),
]);

const loads = (parameter, onFailure) =>
  `import requests\ndef load(url, timeout=5, ${parameter}):\n    try:\n        return requests.get(url, timeout=timeout)\n    except OSError:\n        return ${onFailure}\n`;
const mailer = (entry) =>
  plus(lib.js(), {
    "package.json": npmPackage({ main: "index.js" }),
    "index.js": entry,
    "pool.js": `module.exports = class Pool {
  send(mail) { return fetch(mail.url, { signal: AbortSignal.timeout(this.options.socketTimeout) }); }
  again(mail) { return mail.sent < this.options.maxRequeues; }
};`,
  });

expectRung(
  "ergonomics.library.3",
  [
    met("retries that count down", lib.python(loads("retry_count=3", "load(url, timeout, retry_count - 1)"))),
    unmet(
      "a function's count of its own tries",
      lib.python(loads("retry_count=0", "load(url, timeout, retry_count + 1)")),
      "retries",
    ),
    unmet(
      "the retries of a health check",
      lib.python({
        "tally/__init__.py": loads("verify=True", "None"),
        "tally/healthcheck.py":
          "class Healthcheck:\n    def __init__(self, retries=3):\n        self.retries = retries\n",
      }),
      "retries",
    ),
    unmet(
      "the attempts of a restart policy",
      lib.python(
        `${loads("verify=True", "None")}class RestartPolicy:\n    def __init__(self, max_attempts=0):\n        pass\n`,
      ),
      "retries",
    ),
    met(
      "options that the entry hands to a class",
      mailer('const Pool = require("./pool.js");\nexports.create = function (options) { return new Pool(options); };'),
      "pool.js",
    ),
    unmet(
      "options that the entry fixes",
      mailer('const Pool = require("./pool.js");\nexports.create = function () { return new Pool({}); };'),
      "timeout",
    ),
  ],
  { hasParts: true },
);

const site = (plugin) =>
  plus(lib.python(), { "website/docusaurus.config.js": `module.exports = {\n  plugins: [\n    ${plugin}\n  ],\n};` });
const catalogIn = (folder) => plus(lib.swift(), { [`${folder}/Tally.docc/Tally.md`]: "# Tally\n" });

expectRung("automation.library.4", [
  met("a site's TypeDoc plugin", site('"docusaurus-plugin-typedoc-api",'), "website/docusaurus.config.js"),
  unmet("a plugin that is commented out", site('// "docusaurus-plugin-typedoc-api",')),
  met("a DocC catalog", catalogIn("Sources/Tally"), "Sources/Tally/Tally.docc/Tally.md"),
  unmet("a DocC catalog among fixtures", catalogIn("Tests/Fixtures/App")),
]);

const swiftTool = (readme, module) => ({
  files: {
    "README.md": `# Tally\n\n${readme}\n`,
    "Package.swift": `let package = Package(name: "Tally", products: [
  .executable(name: "tally", targets: ["Tally"]),
  .library(name: "TallyKit", targets: ["TallyKit"]),
], targets: [.executableTarget(name: "Tally"), .target(name: "TallyKit"), .target(name: "${module}")])`,
    "Sources/Tally/main.swift": "print(CommandLine.arguments[1])",
    "Sources/TallyKit/Failure.swift": "public enum Failure: Error { case full }",
    [`Sources/${module}/Stop.swift`]: "import Foundation\npublic func stop() { exit(1) }",
  },
  subject: "Sources/TallyKit/Failure.swift",
});
const OFFER = "Then write `import TallyKit` where you need it.";

expectRung(
  "ergonomics.library.1",
  [
    met("the command's module exits", swiftTool(OFFER, "TallyCLI")),
    unmet("another module exits", swiftTool(OFFER, "TallyCore"), "exits the process"),
  ],
  { hasParts: true },
);

const reads = (file) =>
  lib.python(
    `import os\ndef login(user, password, api_key):\n    return open(os.path.expanduser("~/${file}")).read()\n`,
  );
const keeps = (type) =>
  lib.swift(
    `public class ${type} { public var password: String = ""\n public var apiKey: String = "" }\npublic class Logins { public var saved: [${type}] = [] }`,
  );

expectRung("credentials.library.1", [
  met("Docker's logins", reads(".docker/config.json")),
  unmet("Docker's daemon settings", reads(".docker/daemon.json")),
]);

expectRung("credentials.library.4", [
  met("a login for each registry", reads(".docker/config.json")),
  met("saved server profiles", keeps("ServerProfile")),
  unmet("a pool of connections", keeps("Connection")),
]);
