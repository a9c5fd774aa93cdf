import {
  GO,
  go,
  inapplicable,
  met,
  NODE,
  node,
  PYTHON,
  python,
  RUST,
  readme,
  rung,
  rust,
  unknown,
  unmet,
} from "../support-cli.mjs";

const TOKEN_OPTION = 'flag.String("token", "", "bearer token for the API")';
const PASSWORD_OPTIONS =
  'parser.add_argument("--password", help="your password")\nparser.add_argument("--config", help="settings to load")';
const SIGNS_IN = "def sign_in(user, password, api_key):\n    return (user, password, api_key)";
const KEY_SETTING = 'import "github.com/spf13/viper"\nconnect(viper.GetString("cli.api_key"))';
const RUST_OPTIONS = rust(
  "",
  "/// Settings\n#[arg(long)]\nconfig: String,\n/// Your password\n#[arg(long)]\npassword: String,",
);
const KEYRING = "import keyring\n";

rung("credentials.cli.1", [
  met("a variable named for code elsewhere", python("", "", 'class Model:\n    key_env_var = "TOOL_API_KEY"'), PYTHON),
  met("a variable passed to a lookup", python('get_key("tool", "TOOL_API_KEY")  # or the environment'), PYTHON),
  met("a variable with a prefix", go("", "", 'const prefix = "TOOL_"\nconst EnvKey = prefix + "API_KEY" // env'), GO),
  met("a database's address", go('open(os.Getenv("DATABASE_URL"))'), GO),
  met("a key file's variable", go('open(os.Getenv("TOOL_KEY_PATH"))'), GO),
  met("a password file's variable", go('open(os.Getenv("TOOL_PASSWORD_FILE"))'), GO),
  met("a kubeconfig", go('import "k8s.io/client-go/tools/clientcmd"\nclientcmd.BuildConfigFromFlags("", *name)'), GO),
  met("an SDK's own search", go('import "github.com/aws/aws-sdk-go-v2/config"\nconfig.LoadDefaultConfig(nil)'), GO),
  met("a file of API keys", python('"""Loads each API key."""\nopen(home / "keys.json")'), PYTHON),
  unknown("a credential and no prompt", python("", "", SIGNS_IN)),
  unknown("a credential and a terminal without echo", python("termios.tcsetattr(0, 0, quiet)", "", SIGNS_IN)),
  inapplicable("a file of key bindings", python('open(home / "keys.json")')),
  inapplicable("a home page's address", go('open(os.Getenv("TOOL_URL"))')),
  inapplicable("a variable that is hidden from children", python('remove_env("TOOL_API_KEY")')),
  inapplicable("a variable that is only deleted", node("delete process.env.TOOL_API_KEY;")),
  inapplicable("a password in a comment", go("// password and apiKey belong to the server\nrun(*name)")),
]);

rung("credentials.cli.2", [
  met("a key's prefixed variable", [go(KEY_SETTING), readme("    export TOOL_CLI_API_KEY=abc")], GO),
  met("a nested key", [go(KEY_SETTING), readme("```yaml\ncli:\n  api_key: abc\n```")], GO),
  unmet("a key that is only a word", [go(KEY_SETTING), readme("You need an API key.")]),
  met(
    "an option as a settings key",
    [python("", PASSWORD_OPTIONS), readme("Put your password in the config file.")],
    PYTHON,
  ),
  unmet("a warning against the file", [
    python("", PASSWORD_OPTIONS),
    readme("Never put a password in the config file."),
  ]),
  unmet("a settings file for other things", [python("", PASSWORD_OPTIONS), readme("Colours are in the config file.")]),
  met(
    "a kubeconfig beside a token",
    go("", `${TOKEN_OPTION}\nflag.String("kubeconfig", "", "the kubeconfig to use")`),
    GO,
  ),
  met("a variable with the program's prefix", [python("", "", SIGNS_IN), readme("Set `TOOL_PASSWORD`.")], "README.md"),
  met(
    "a variable chosen by a setting",
    [node("use(process.env[tokenRef]);"), readme("    export GITLAB_TOKEN=abc")],
    NODE,
  ),
  inapplicable("an editor chosen by a setting", [
    node("use(process.env[editorRef]);"),
    readme("    export GITLAB_TOKEN=abc"),
  ]),
  unmet("another program's variable", [python("", "", SIGNS_IN), readme("Releases need `NPM_TOKEN`.")]),
  met(
    "options that a file fills too",
    [
      { ...RUST_OPTIONS, [RUST]: RUST_OPTIONS[RUST].replace("derive(Parser)", "derive(Parser, Deserialize)") },
      readme("The config file takes every option, also the password."),
    ],
    RUST,
  ),
]);

const KEY_IN_URL = 'def search(api_key):\n    return f"https://example.com/?api_key={api_key}"';
const client = (body) => ({ "tool/client.py": `import logging\nlog = logging.getLogger("tool")\n${body}\n` });
const SETS_HEADER = 'def sign(request, token):\n    request.headers["Authorization"] = token\n    print("signed")';
const FAR = "step()\n".repeat(400);

rung("credentials.cli.3", [
  unmet(
    "shared request code logs URLs that carry a key",
    [python("", "", `${KEY_IN_URL}\n${SIGNS_IN}`), client('def send_request(url):\n    log.debug("GET %s", url)')],
    "tool/client.py",
  ),
  met(
    "shared request code masks its URLs",
    [
      python('print("done")', "", `${KEY_IN_URL}\n${SIGNS_IN}`),
      client('def send_request(url):\n    url = redact(url)\n    log.debug("GET %s", url)'),
    ],
    PYTHON,
  ),
  unmet(
    "request headers one by one",
    [
      python("", "", SETS_HEADER),
      client(
        'def trace(request):\n    for name, value in request.headers.items():\n        log.debug("%s: %s", name, value)',
      ),
    ],
    "tool/client.py",
  ),
  met(
    "only the names of request headers",
    [
      python("", "", SETS_HEADER),
      client('def trace(request):\n    for name in request.headers:\n        log.debug("%s", name)'),
    ],
    PYTHON,
  ),
  met(
    "request headers with one set apart",
    [
      python("", "", SETS_HEADER),
      client(
        'def trace(request):\n    for name, value in request.headers.items():\n        if name != "authorization":\n            log.debug("%s: %s", name, value)',
      ),
    ],
    PYTHON,
  ),
  unmet("a labelled value", python('logging.debug("Access token response: %s", response)', "", SIGNS_IN), PYTHON),
  met("a labelled failure", python('logging.debug("Access token: %s", error)', "", SIGNS_IN), PYTHON),
  unmet(
    "a table shown far from its key",
    python(`config["password"] = os.environ["TOOL_PASSWORD"]\n${FAR}print(config)`),
    PYTHON,
  ),
]);

rung("credentials.cli.4", [
  met("a keyring entry for each user", python(`${KEYRING}keyring.get_password("tool", args.user)`), PYTHON),
  met(
    "a keyring loaded at run time",
    python('keyring = load("keyring")\nkeyring.get_password("tool", args.user)'),
    PYTHON,
  ),
  unmet("one keyring entry", python(`${KEYRING}keyring.get_password("tool", "default")`)),
  met("a kubeconfig's contexts", go("", 'flag.String("kubeconfig", "", "the kubeconfig to use")'), GO),
  met("npm's registries", node('import tokenOf from "registry-auth-token";\ntokenOf(options.name);'), NODE),
  met("a lookup by host", go("", TOKEN_OPTION, "func getToken(host string) string { return known[host] }"), GO),
  unmet(
    "a domain's authoritative zone",
    go("", TOKEN_OPTION, "func getAuthZone(domain string) string { return domain }"),
  ),
]);
