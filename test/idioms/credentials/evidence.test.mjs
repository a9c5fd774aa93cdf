import {
  C,
  c,
  GO,
  go,
  inapplicable,
  met,
  NODE,
  node,
  PYTHON,
  python,
  RUBY,
  RUST,
  readme,
  ruby,
  rung,
  rust,
  unknown,
  unmet,
} from "../support-cli.mjs";

const SIGNS_IN = "def sign_in(user, password, api_key):\n    return (user, password, api_key)";
const GO_TOKEN = 'connect(os.Getenv("TOOL_TOKEN"))\nfmt.Println("done")\n';
const NODE_TOKEN = 'connect(process.env.TOOL_TOKEN);\nconsole.log("done");\n';
const twice = (name) => `def first(${name}):\n    return ${name}\ndef second(${name}):\n    return ${name}`;
const PREFIXED =
  'const setting = function (key) { return process.env["TL" + key.toUpperCase()]; };\nconnect(setting("password"));';

rung("credentials.cli.1", [
  met(
    "an option whose help names a credential",
    python("", 'parser.add_argument("--identity", help="credentials for the server")', SIGNS_IN),
    PYTHON,
  ),
  unknown(
    "an option that is only about one",
    python("", 'parser.add_argument("--wait", help="timeout for the password prompt")', SIGNS_IN),
  ),
  met("a URL's password", ruby("request.basic_auth(uri.user, uri.password)"), RUBY),
  met("a plugin's option", python('login(plugin.get_option("password"))'), PYTHON),
  met("a variable made of a prefix and a key", node(PREFIXED), NODE),
  inapplicable("a prefix and a harmless key", node(PREFIXED.replace('"password"', '"port"'))),
  met("an SSH agent", rust("use auth_git2::GitAuthenticator;\nlet auth = GitAuthenticator::default();"), RUST),
  inapplicable("a switch for signing in", go('toggle(os.Getenv("TOOL_REQUIRE_AUTH"))')),
  inapplicable("a fuzzer's password", go('open(os.Getenv("TOOL_FUZZ_PASSWORD"))')),
]);

const HASHES = (help) => go("", `flag.String("password", "", "${help}")`);
const UPPER_KEY = python('login(config["ADMIN_PASSWORD"])');
const AGENT = go('import "golang.org/x/crypto/ssh/agent"\nagent.NewClient(nil)');

rung("credentials.cli.2", [
  met("help that offers stdin", HASHES("The password to hash. If it is left out, it is read from stdin."), GO),
  unmet("help that offers nothing else", HASHES("The password to hash.")),
  met("a key in capitals, in a sentence", [UPPER_KEY, readme("First set ADMIN_PASSWORD and start it.")], PYTHON),
  unmet("the same key as plain words", [UPPER_KEY, readme("First choose an admin password.")]),
  met("the SSH agent by its usual name", [AGENT, readme("Keys are taken from `ssh-agent`.")], GO),
  unmet("an SSH agent that the docs leave out", [AGENT, readme("It clones over SSH.")]),
]);

const SIGNS = 'func sign(r *http.Request, token string) { r.Header.Set("Authorization", token) }';
const describer = (body) => [
  go(GO_TOKEN, "", SIGNS),
  { "trace.go": `package main\nimport "net/http"\nfunc formatRequest(req *http.Request) string { return ${body} }\n` },
];
const UNREADABLE = {
  "src/login.m": "// login\nNSString *password;\nvoid set(NSString *apiKey) { password = apiKey; }\n",
};

rung("credentials.cli.3", [
  inapplicable("passwords with no sign-in near them", python('print("done")', "", twice("password"))),
  inapplicable("a wrapper for any secret", python('print("done")', "", twice("secret_value"))),
  met("passwords for a proxy", python('print("proxy")', "", twice("password")), PYTHON),
  met("a private key that signs", python('print("done")\nload_pem_private_key(args.name, None)'), PYTHON),
  inapplicable("one password in code that doesn't parse", [
    c('printf("done");'),
    { "src/store.h": "@interface Store\n@property (copy) NSString *password;\n@end\n" },
  ]),
  unknown("credentials only in code that can't be read", [c('printf("done");'), UNREADABLE]),
  unmet("a connection string", go(`${GO_TOKEN}fmt.Println("Opening", client.ConnectionString)`), GO),
  met("a masked connection string", go(`${GO_TOKEN}fmt.Println("Opening", maskedConnectionString)`), GO),
  unmet("a session cookie", node(`${NODE_TOKEN}console.debug("got", sessionCookie);`), NODE),
  unmet("the whole environment", node(`${NODE_TOKEN}console.log(JSON.stringify(process.env, null, 2));`), NODE),
  met("the environment's names", node(`${NODE_TOKEN}console.log(Object.keys(process.env));`), NODE),
  unmet(
    "a user and pass in an error",
    rust('let token = std::env::var("TOOL_TOKEN");\nanyhow::bail!("Invalid login {user}:{pass}");'),
    RUST,
  ),
  met("a compiler's pass", rust('let token = std::env::var("TOOL_TOKEN");\nprintln!("running {pass}");'), RUST),
  met("a macro named for a secret", c('login(getenv("TOOL_PASSWORD"));\nprintf("%s", BUS_SERVICE_SECRET);'), C),
  met(
    "a password that was just generated",
    go(`${GO_TOKEN}password = GenerateRandom(10)\nfmt.Println("Password: " + password)`, "", "var password string"),
    GO,
  ),
  unmet("a request described with all its headers", describer("join(req.Method, req.Header)"), "trace.go"),
  met("a request described with one header", describer('req.Header.Get("Accept")'), GO),
]);

const records = (types) => go(GO_TOKEN, "", types);
const site = (name) => ({ [`tool/plugins/${name}.py`]: 'def login(self):\n    post(self.get_option("password"))\n' });

rung("credentials.cli.4", [
  met(
    "saved connections",
    records("type ConnectionConfig struct { Name string; Addr string; Password string }\ntype Saved []Connection"),
    GO,
  ),
  unmet(
    "a pool of connections",
    records("type Connection struct { Addr string; Password string }\ntype Pool struct { idle []*Connection }"),
  ),
  met(
    "replicas that share a type of settings",
    records("type ReplicaSettings struct { SecretKey string }\ntype DB struct { Replicas []*ReplicaConfig }"),
    GO,
  ),
  unmet("one replica", records("type ReplicaConfig struct { SecretKey string }\ntype DB struct { To ReplicaConfig }")),
  met(
    "logins that each have an address",
    records("type Credential struct { Host string; Password string }\ntype File struct { All []Credential }"),
    GO,
  ),
  met(
    "logins that are chosen by URL",
    records("type Credential struct { Password string }\ntype Picker struct { All []Credential; Patterns []string }"),
    GO,
  ),
  unmet(
    "the logins that a server accepts",
    records("type Credential struct { User string; Password string }\ntype Guard struct { All []Credential }"),
  ),
  unmet(
    "a token that is issued for an account",
    records('func CreateTokenForAccount(account int) string { return "" }'),
  ),
  unmet("a token that is fetched from a host", records('func getToken(host string, port int) string { return "" }')),
  met("a password for each site's plugin", [python(""), site("a"), site("b"), site("c")], "tool/plugins/a.py"),
  unmet("one plugin with a password", [python(""), site("a")]),
]);

const swiftPackage = (path) => ({
  "Package.swift":
    'let package = Package(name: "Tool", products: [.library(name: "Tool", targets: ["Tool"])], targets: [.target(name: "Tool")])\n',
  "Sources/Tool/Tool.swift": "public struct Tool { public func run() {} }\n",
  [path]: 'let apiKey = ProcessInfo.processInfo.environment["TOOL_API_KEY"]\n',
});

rung("credentials.library.1", [
  met("the library reads a variable", swiftPackage("Sources/Tool/Keys.swift"), "Sources/Tool/Keys.swift"),
  unmet("only a program beside it does", swiftPackage("Sources/Tool/Signer/main.swift")),
]);
