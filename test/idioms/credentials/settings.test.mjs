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
  RUST,
  readme,
  rung,
  rust,
  unknown,
  unmet,
} from "../support-cli.mjs";

const README = "README.md";
const SIGNS_IN = "def sign_in(user, password, api_key):\n    return (user, password, api_key)";
const signingIn = (body = "", options = "", top = "") => python(body, options, `${SIGNS_IN}\n${top}`);
const sample = (language, lines, title = "Configuration") =>
  readme(`## ${title}\n\n\`\`\`${language}\n${lines}\n\`\`\``);
const HOSTS = "hosts:\n  - name: work\n    api_key: abc";
const BASIC_AUTH = "request.SetBasicAuth(who, what)";

rung("credentials.cli.1", [
  inapplicable(
    "a table that names a credentials file",
    node('const ALIASES = new Map([["AWS", [".aws/credentials", "x"]]]);'),
  ),
  inapplicable("a comparison with its name", node('if (options.name.endsWith(".netrc")) console.log("skipped");')),
  inapplicable("a short list of files to leave out", python('ignored_files = [".netrc", ".pgpass"]')),
  met("a path made of it", node('const text = readFileSync(join(homedir(), ".aws/credentials"));'), NODE),
  met("a constant for its path", go("load(authFile)", "", 'const authFile = ".vault-token"'), GO),
  met("a loop over its names", python('for name in (".netrc", "_netrc"):\n    load(name)'), PYTHON),
  met("npm's tokens", node('use(readFileSync(".npmrc")["//registry/:_authToken"]);'), NODE),
  inapplicable("npm's other settings", node('use(readFileSync(".npmrc").registry);')),
  met("an environment that is handed in", node("const signIn = ({ env }) => connect(env.GITHUB_TOKEN);"), NODE),
  met(
    "a table of its variables",
    node('const PREFIXES = { GH_TOKEN: "" };\nconst find = (env) => Object.keys(PREFIXES).map((name) => env[name]);'),
    NODE,
  ),
  inapplicable("an environment that is made for a child", node('const env = {};\nenv.NPM_TOKEN = "";')),
  met("signing in without any prompt", go(BASIC_AUTH), GO),
  unknown("signing in after a visit to the browser", go(`startOAuth()\n${BASIC_AUTH}`)),
  met(
    "an option that only the docs list",
    [signingIn('load("identity")'), readme("```\n  --identity\n      Path to the private key\n```")],
    README,
  ),
  unknown("an option of another program", [
    signingIn(),
    readme("```\n  --identity\n      Path to the private key\n```"),
  ]),
]);

rung("credentials.cli.2", [
  met("a key in a sample of the settings", [signingIn(), sample("json", '{\n  "ApiKey": "abc"\n}')], README),
  met("a key in a table of the settings", [signingIn(), readme("## Settings\n\n| `api_key` | Signs you in |")], README),
  unmet("a key that the code never spells", [signingIn(), sample("yaml", "smtp_password: abc")]),
  unmet("a key in a request's body", [signingIn(), sample("json", '{\n  "password": "abc"\n}', "Requests")]),
  unmet("a key in a workflow", [signingIn(), sample("yaml", "- uses: acme/tool\n  with:\n    api_key: abc")]),
  met(
    "a sample file that the docs point to",
    [signingIn(), readme("Copy config.example.yaml."), { "config.example.yaml": "api_key: abc\n" }],
    "config.example.yaml",
  ),
  unmet("a sample file that they don't", [signingIn(), { "config.example.yaml": "api_key: abc\n" }]),
  met("an option for a password file", go("", 'flag.String("ui-auth", "", "A password file for the web UI")'), GO),
  unmet(
    "a key file, and a password that has no other way",
    go(
      "",
      'flag.String("tls-key", "", "client key file")\nflag.String("a", "", "Basic authentication (username:password)")',
    ),
  ),
]);

const TOKEN_SETTING = 'import "github.com/spf13/viper"\nconnect(viper.GetString("api_key"))\nlog.Print("started")';
const withSettings = (part) => [
  go('var config Config\nlog.Printf("loaded %+v", config)'),
  {
    "settings.go": `package main
type Config struct { Mail ${part} }
type Mail struct { SMTPPassword string }
func login(apiKey string) {}
type Masked struct { SMTPPassword string }
func (Masked) String() string { return "***" }`,
  },
];
const ISSUED = 'print(f"Temporary password: {tunnel.password}")';

rung("credentials.cli.3", [
  unmet(
    "all the settings",
    go(`${TOKEN_SETTING}\ndata, _ := json.Marshal(viper.AllSettings())\nlog.Print(string(data))`),
    GO,
  ),
  met("all the settings, as the command's answer", go(`${TOKEN_SETTING}\nfmt.Println(viper.AllSettings())`), GO),
  met("all the settings, masked", go(`${TOKEN_SETTING}\nlog.Print(redact(viper.AllSettings()))`), GO),
  unmet("settings with a part that holds one", withSettings("Mail"), GO),
  met("settings that point to such a part", withSettings("*Mail"), GO),
  met("settings whose part masks itself", withSettings("Masked"), GO),
  unmet("the database's address", go(`${TOKEN_SETTING}\nlog.Printf("using %s", settings.Database.URL)`), GO),
  met("the site's address", go(`${TOKEN_SETTING}\nlog.Printf("using %s", settings.Site.URL)`), GO),
  unmet("a new password at high verbosity", signingIn(`if args.verbose:\n    ${ISSUED}`), PYTHON),
  met("a new password for its user", signingIn(ISSUED), PYTHON),
  unmet(
    "a C library's own logger",
    c('char *key = getenv("TOOL_API_KEY");\nlwsl_notice("  credential: %s", server->credential);'),
    C,
  ),
]);

const goType = (type, holder) => go("", "", `type ${type}\n${holder}\nfunc login(password, apiKey string) {}`);

rung("credentials.cli.4", [
  met("a list of hosts in the docs", [signingIn(), sample("yaml", HOSTS)], README),
  met("a section for each profile", [signingIn(), sample("toml", '[profiles.work]\napi_key = "abc"')], README),
  met("a list in a sample file", [signingIn(), { "config.example.yaml": HOSTS }], "config.example.yaml"),
  unmet("a list of the users that it accepts", [signingIn(), sample("yaml", "users:\n  - name: ann\n    password: x")]),
  unmet("a key after a list", [signingIn(), sample("yaml", "hosts:\n  - name: work\napi_key: abc")]),
  met("a sentence that says so", [signingIn(), readme("You can store credentials for each registry.")], README),
  unmet("a sentence that denies it", [signingIn(), readme("It cannot store credentials for each registry.")]),
  met("AWS's profile", signingIn('profile = os.environ.get("AWS_PROFILE")'), PYTHON),
  met(
    "a variable for each host",
    signingIn("", "", 'def find(host):\n    return os.getenv("TOOL_TOKEN_" + host)'),
    PYTHON,
  ),
  met(
    "a store that looks up hosts",
    goType("FileAuthProvider struct{}", "func (p *FileAuthProvider) LookupHost(name string) string { return name }"),
    GO,
  ),
  met(
    "named APIs",
    goType("API struct {\nName string\nBaseURL string\nAPIKey string\n}", "type Config struct { APIs []API }"),
    GO,
  ),
  unmet(
    "services without an address",
    goType("Service struct {\nAPIKey string\n}", "type App struct { All []Service }"),
  ),
  met(
    "a field for each forge",
    rust(
      "",
      "",
      "struct Remote { access_token: String, password: String } // login\nstruct Remotes { hub: Remote, lab: Remote, tea: Remote }",
    ),
    RUST,
  ),
]);

const logging = (statement) => go(`${TOKEN_SETTING}\n${statement}`);
const handling = (type, shown) =>
  logging(
    `handle := func(req ${type}) {\ncheck(req.Header.Get("Authorization"))\nlog.Printf("got %v", ${shown})\n}\nserve(handle)`,
  );

rung("credentials.cli.3", [
  unmet("a diff of the settings", logging("log.Print(cmp.Diff(oldConfig, newConfig))"), GO),
  unmet("a dump of the settings", logging("log.Print(spew.Sdump(cfg))"), GO),
  met("a diff of something else", logging("log.Print(cmp.Diff(before, after))"), GO),
  met("a dump of one part of the settings", logging("log.Print(spew.Sdump(cfg.Theme))"), GO),
  unmet("a whole request", handling("*http.Request", "req"), GO),
  met("a request's method", handling("*http.Request", "req.Method"), GO),
  met("a request of another kind", handling("*jobs.Request", "req"), GO),
  unmet("a rejected password", logging('log.Printf("invalid password: %s", attempt)'), GO),
  met("why a password was rejected", logging('log.Printf("invalid password: %s", err)'), GO),
]);
