import {
  C,
  CSHARP,
  c,
  csharp,
  GO,
  go,
  inapplicable,
  JAVA,
  java,
  KOTLIN,
  kotlin,
  met,
  NODE,
  node,
  PHP,
  PYTHON,
  php,
  python,
  RUBY,
  RUST,
  readme,
  ruby,
  rung,
  rust,
  SWIFT,
  shellBlock,
  swift,
  text,
  unmet,
} from "../support-cli.mjs";

const DOCUMENTED = readme("Set `TOOL_TOKEN` to your API token.");
const GO_TOKEN = 'token := os.Getenv("TOOL_TOKEN")\n';
const PYTHON_TOKEN = 'token = os.environ["TOOL_TOKEN"]\n';
const NODE_TOKEN = "const token = process.env.TOOL_TOKEN;\n";

rung("credentials.cli.1", [
  met(
    "the whole environment is matched against a table",
    [
      go("load()"),
      {
        "config.go":
          'package main\nimport "os"\nvar known = map[string]string{"ADMIN_PASSWORD": ""}\nfunc load() { parseLines(os.Environ()) }\nfunc login(password, apiKey string) {}\n',
      },
    ],
    "config.go",
  ),
  met(
    "os.LookupEnv of a constant",
    go("key, _ := os.LookupEnv(keyVariable)\nconnect(key)", "", 'const keyVariable = "TOOL_API_KEY"'),
    GO,
  ),
  met("destructured process.env", node("const { TOOL_TOKEN } = process.env;\nconnect(TOOL_TOKEN);"), NODE),
  met("ENV.fetch", ruby('connect(ENV.fetch("TOOL_API_KEY"))'), RUBY),
  met("PHP's $_SERVER", php("connect($_SERVER['TOOL_TOKEN']);\nreturn 0;"), PHP),
  met("ProcessInfo's environment", swift('connect(ProcessInfo.processInfo.environment["TOOL_TOKEN"])'), SWIFT),
  met("the keyring package", python('import keyring\nconnect(keyring.get_password("tool", args.name))'), PYTHON),
  met("a password file", c("", "{\"password-file\", required_argument, 0, 'p'}, "), C),
  unmet("only getpass", python('password = getpass.getpass("Password: ")\nlogin(args.name, password)')),
  unmet(
    "only rpassword",
    rust('use rpassword::prompt_password;\nlet password = prompt_password("Password: ").unwrap();\nlogin(&password);'),
  ),
  inapplicable(
    "a limit on model tokens",
    python('print(os.getenv("MAX_TOKENS"), args.max_tokens)', 'parser.add_argument("--max-tokens", type=int)'),
  ),
  inapplicable("a sort key", go("fmt.Println(*key)", 'key := flag.String("key", "", "field to sort by")')),
  inapplicable("a lexer's token", node("for (const token of lex(options.name)) console.log(token);")),
  inapplicable(
    "a cancellation token",
    csharp("using System.Threading;\nvar token = new CancellationTokenSource().Token;\nSorter.Run(token);"),
  ),
]);

rung("credentials.cli.2", [
  met("clap's env", [DOCUMENTED, rust("", '/// API token\n#[arg(long, env = "TOOL_TOKEN")]\ntoken: String,')], RUST),
  met(
    "a flag that defaults to the variable",
    [DOCUMENTED, go("", 'flag.String("token", os.Getenv("TOOL_TOKEN"), "API token")')],
    GO,
  ),
  met(
    "picocli's ${env:}",
    [
      DOCUMENTED,
      java(
        "",
        '@Option(names = "--token", defaultValue = "${env:TOOL_TOKEN}", description = "API token") String token;',
      ),
    ],
    JAVA,
  ),
  met(
    "Clikt's envvar",
    [DOCUMENTED, kotlin("", 'val token by option(envvar = "TOOL_TOKEN", help = "API token")')],
    KOTLIN,
  ),
  met(
    "GetEnvironmentVariable",
    [DOCUMENTED, csharp('Api.Connect(Environment.GetEnvironmentVariable("TOOL_TOKEN"));')],
    CSHARP,
  ),
  met(
    "--password-stdin, named by its help",
    node("", '.option("--password-stdin", "read the password from stdin")'),
    NODE,
  ),
  met(
    "a documented .netrc",
    [
      readme("Logins are read from `~/.netrc`."),
      python("import netrc\nlogin, _, password = netrc.netrc().authenticators(args.name)"),
    ],
    PYTHON,
  ),
  met(
    "commander's env()",
    [
      DOCUMENTED,
      node(
        'import { Option } from "commander";',
        '.addOption(new Option("--token <token>", "API token").env("TOOL_TOKEN"))',
      ),
    ],
    NODE,
  ),
  met(
    "viper's BindEnv",
    [
      DOCUMENTED,
      go('import "github.com/spf13/viper"\nviper.BindEnv("token", "TOOL_TOKEN")\nconnect(viper.GetString("token"))'),
    ],
    GO,
  ),
  unmet("only an option", [
    readme("Pass `--token`."),
    ruby("connect(options[:token])", 'opts.on("--token TOKEN", "API token")'),
  ]),
  unmet("the variable is not documented", [readme("Run it."), c('connect_with(getenv("TOOL_TOKEN"));')]),
  unmet("the docs name a variable that nothing reads", [
    DOCUMENTED,
    python("connect(args.token)", 'parser.add_argument("--token", help="API token")'),
  ]),
]);

rung("credentials.cli.3", [
  unmet(
    "all the parsed arguments",
    python("print(args)", 'parser.add_argument("--password", help="your password")'),
    PYTHON,
  ),
  unmet(
    "all of an action's options",
    node("console.log(options);", '.option("--password <password>", "your password")'),
    NODE,
  ),
  unmet("the raw arguments", go('log.Println("started", os.Args)', 'flag.String("password", "", "your password")'), GO),
  met(
    "one harmless argument",
    python("print(args.name)", 'parser.add_argument("--password", help="your password")'),
    PYTHON,
  ),
  met("all the arguments, none of them a credential", python(`${PYTHON_TOKEN}print(args)`), PYTHON),
  unmet(
    "a helper prints the request's headers",
    python(`${PYTHON_TOKEN}request.headers["Authorization"] = token\nprint_request_headers(request)`),
    PYTHON,
  ),
  met("a message that only says token", go(`${GO_TOKEN}if token == "" { log.Fatal("no token is set") }`), GO),
  met("the last four characters", python(`${PYTHON_TOKEN}print(f"Using ****{token[-4:]}")`), PYTHON),
  met("only whether it is set", node(`${NODE_TOKEN}console.log("authenticated:", Boolean(token));`), NODE),
  met(
    "its length",
    rust('let token = std::env::var("TOOL_TOKEN").unwrap();\neprintln!("read {} bytes", token.len());'),
    RUST,
  ),
  met("a redacting helper", ruby('token = ENV["TOOL_TOKEN"]\nwarn "Using #{redact(token)}"'), RUBY),
  met(
    "the path of the token file",
    go('log.Printf("reading %s", *tokenFile)', 'tokenFile := flag.String("token-file", "", "file with the API token")'),
    GO,
  ),
  met(
    "a SecretString",
    rust(
      'use secrecy::SecretString;\nlet token: SecretString = std::env::var("TOOL_TOKEN").unwrap().into();\neprintln!("using {token:?}");',
    ),
    RUST,
  ),
  unmet("a key-value log field", go(`${GO_TOKEN}slog.Debug("connecting", "token", token)`), GO),
  unmet(
    "an inline format argument",
    rust('let token = std::env::var("TOOL_TOKEN").unwrap();\nprintln!("using {token}");'),
    RUST,
  ),
  unmet(
    "inside logged headers",
    python(`${PYTHON_TOKEN}headers = {"Authorization": f"Bearer {token}"}\nlogging.debug("sending %s", headers)`),
    PYTHON,
  ),
  unmet(
    "inside a logged URL",
    node(`${NODE_TOKEN}const url = \`https://example.org/?access_token=\${token}\`;\nconsole.error("GET", url);`),
    NODE,
  ),
  unmet(
    "PHP interpolation",
    php("$token = getenv('TOOL_TOKEN');\n$output->writeln(\"Using $token\");\nreturn 0;"),
    PHP,
  ),
  unmet(
    "Java concatenation",
    java(
      'System.out.println("Using " + password);',
      '@Option(names = "--password", description = "Password") String password;',
    ),
    JAVA,
  ),
  unmet("a Kotlin template", kotlin('val apiKey = System.getenv("TOOL_API_KEY")\nprintln("Using $apiKey")'), KOTLIN),
  unmet(
    "Swift interpolation",
    swift('let token = ProcessInfo.processInfo.environment["TOOL_TOKEN"] ?? ""\nprint("Using \\(token)")'),
    SWIFT,
  ),
  unmet("fprintf", c('char *password = getenv("TOOL_PASSWORD");\nfprintf(stderr, "using %s\\n", password);'), C),
  unmet("Ruby's warn", ruby('token = ENV["TOOL_TOKEN"]\nwarn "using #{token}"'), RUBY),
  unmet(
    "C# interpolation",
    csharp(
      'var apiKey = Environment.GetEnvironmentVariable("TOOL_API_KEY");\nConsole.Error.WriteLine($"Using {apiKey}");',
    ),
    CSHARP,
  ),
  unmet("click.secho", python(`import click\n${PYTHON_TOKEN}click.secho(f"Using {token}", fg="green")`), PYTHON),
  unmet(
    "a tracing field",
    rust('use tracing::warn;\nlet token = std::env::var("TOOL_TOKEN").unwrap();\nwarn!(%token, "rejected");'),
    RUST,
  ),
  unmet(
    "a zap field",
    go(`import "go.uber.org/zap"\n${GO_TOKEN}zap.L().Info("connecting", zap.String("token", token))`),
    GO,
  ),
  unmet(
    "a zerolog chain",
    go(
      `import "github.com/rs/zerolog"\n${GO_TOKEN}logger := zerolog.New(os.Stderr)\nlogger.Debug().Str("token", token).Msg("connecting")`,
    ),
    GO,
  ),
]);

rung("credentials.cli.4", [
  unmet("only importers use the class that reads netrc", [
    python(`${PYTHON_TOKEN}connect(token)`),
    readme("```python\nimport tool\ntool.NetrcAuth()\n```"),
    {
      "tool/__init__.py": "from .auth import NetrcAuth\n",
      "tool/auth.py": "import netrc\nclass NetrcAuth:\n    def __init__(self):\n        self.hosts = netrc.netrc()\n",
    },
  ]),
  met(
    "--profile",
    python(
      `${PYTHON_TOKEN}connect(load(args.profile))`,
      'parser.add_argument("--profile", help="named credentials to use")',
    ),
    PYTHON,
  ),
  met(
    "a token for each host",
    go(
      `${GO_TOKEN}connect(token)`,
      "",
      "type Host struct { Token string }\ntype Config struct { Hosts map[string]Host }",
    ),
    GO,
  ),
  met(
    "a keyring entry for each account",
    node(
      'import keytar from "keytar";\nconnect(await keytar.getPassword("tool", options.account));',
      '.option("--account <name>", "account to use")',
    ),
    NODE,
  ),
  unmet(
    "--profile measures the CPU",
    go(`${GO_TOKEN}connect(token)`, 'flag.String("profile", "", "write a CPU profile to this file")'),
  ),
  unmet(
    "--context counts lines",
    node(`${NODE_TOKEN}connect(token);`, '.option("--context <n>", "lines to show around a match")'),
  ),
]);

const library = (manifest, contents, path) => (source) => ({ [manifest]: contents, [path]: text(source) });
const pythonLibrary = library("pyproject.toml", '[project]\nname = "tool"\n', "tool/__init__.py");
const goLibrary = library("go.mod", "module github.com/acme/tool\n", "client.go");
const npmLibrary = library("package.json", '{ "name": "tool", "exports": "./src/index.ts" }', "src/index.ts");
const crate = library("Cargo.toml", '[package]\nname = "tool"\n', "src/lib.rs");
const gem = library("tool.gemspec", 'Gem::Specification.new { |s| s.name = "tool" }', "lib/tool.rb");
const jar = library("build.gradle", "plugins { id 'java-library' }", "src/main/java/acme/Client.java");
const ambient = pythonLibrary(`import os
      class Client:
          def __init__(self, api_key=None):
              self.api_key = api_key or os.environ.get("TOOL_API_KEY")`);

rung("credentials.library.1", [
  met("an argument that falls back on the environment", ambient, "tool/__init__.py"),
  met(
    "a default parameter",
    npmLibrary('export class Client { constructor(private apiKey = process.env["TOOL_API_KEY"]) {} }'),
    "src/index.ts",
  ),
  met(
    "from_env",
    crate('pub fn from_env() -> Client { Client { token: std::env::var("TOOL_TOKEN").unwrap() } }'),
    "src/lib.rs",
  ),
  met(
    "System.getenv",
    jar('package acme;\npublic class Client { private final String secret = System.getenv("TOOL_CLIENT_SECRET"); }'),
    "src/main/java/acme/Client.java",
  ),
  unmet(
    "the caller's token is only passed on",
    goLibrary(`package tool
      import "net/http"
      func Authorize(req *http.Request, token string) { req.Header.Set("Authorization", "Bearer "+token) }`),
  ),
  unmet(
    "only the proxy comes from the environment",
    gem(`class Tool
        def initialize(api_key:)
          @headers = { "Authorization" => "Bearer #{api_key}" }
          @proxy = ENV["HTTPS_PROXY"]
        end
      end`),
  ),
]);

rung("credentials.library.2", [
  met("an export in the README", [ambient, shellBlock("export TOOL_API_KEY=...")], "README.md"),
  unmet("the docs name only the argument", [ambient, readme("Pass `api_key` to `Client`.")]),
]);

rung("credentials.library.3", [
  met(
    "a log of the user's name",
    gem(`class Tool
        def login(user, password = ENV["TOOL_PASSWORD"])
          logger.info("logging in #{user}")
        end
      end`),
    "lib/tool.rb",
  ),
  unmet(
    "an SLF4J placeholder",
    jar(`package acme;
      import org.slf4j.Logger;
      public class Client {
        private Logger log;
        private final String apiKey = System.getenv("TOOL_API_KEY");
        public void send() { log.debug("key {}", this.apiKey); }
      }`),
    "src/main/java/acme/Client.java",
  ),
]);

rung("credentials.library.4", [
  met(
    "sections of a credentials file",
    pythonLibrary(`import configparser, os
      def load(profile="default"):
          config = configparser.ConfigParser()
          config.read(os.path.expanduser("~/.tool/credentials"))
          return config[profile]["api_key"]`),
    "tool/__init__.py",
  ),
  unmet("one key", ambient),
]);
