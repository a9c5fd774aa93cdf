import { c, csharp, go, java, kotlin, node, php, python, ruby, rust, swift } from "../support-cli.mjs";
import { faulty, harmless, signal, sound } from "./support.mjs";

const GO_TOKEN = 'token := os.Getenv("TOOL_TOKEN")\n';
const NODE_TOKEN = "const token = process.env.TOOL_TOKEN;\n";
const RUST_TOKEN = 'let token = std::env::var("TOOL_TOKEN").unwrap();\n';
const RUBY_TOKEN = 'token = ENV["TOOL_TOKEN"]\n';

signal("SEC-1", [
  faulty("a Go flag alone", go("login(*password)", 'password := flag.String("password", "", "your password")')),
  faulty("a Swift option alone", swift("login(apiKey)", '@Option(help: "Your API key") var apiKey: String')),
  sound("clap's env", rust("", '/// Your token\n#[arg(long, env = "TOOL_TOKEN")]\ntoken: String,')),
  sound(
    "picocli's interactive",
    java("", '@Option(names = "--password", description = "Your password", interactive = true) char[] password;'),
  ),
  sound("Clikt's envvar", kotlin("", 'val token by option(help = "Your API token", envvar = "TOOL_TOKEN")')),
  harmless(
    "the path of a password file",
    python("", 'parser.add_argument("--password-file", help="file with the password")'),
  ),
]);

signal("SEC-2", [
  faulty("a field of slog", go(`${GO_TOKEN}slog.Info("signing in", "token", token)`)),
  faulty("Rust's inline format argument", rust(`${RUST_TOKEN}eprintln!("using {token}");`)),
  faulty("Ruby's interpolation", ruby(`${RUBY_TOKEN}warn "request failed with #{token}"`)),
  faulty("a shorthand property", node(`${NODE_TOKEN}console.error("request failed", { token });`)),
  faulty(
    "C#'s interpolation",
    csharp(
      'var apiKey = Environment.GetEnvironmentVariable("TOOL_API_KEY");\nConsole.Error.WriteLine($"Bad key {apiKey}");',
    ),
  ),
  harmless("only its length", go(`${GO_TOKEN}log.Printf("token of %d bytes", len(token))`)),
  harmless("only whether it is set", node(`${NODE_TOKEN}console.error(\`token: \${token ? "set" : "missing"}\`);`)),
]);

signal("SEC-3", [
  faulty("Go's 0644", go(`${GO_TOKEN}os.WriteFile(filepath.Join(home, "token"), []byte(token), 0644)`)),
  faulty("Rust's fs::write", rust(`${RUST_TOKEN}std::fs::write(dir.join("credentials"), token).unwrap();`)),
  sound(
    "Node's mode option",
    node(
      `import { writeFileSync } from "node:fs";\n${NODE_TOKEN}writeFileSync("credentials.json", JSON.stringify({ token }), { mode: 0o600 });`,
    ),
  ),
  sound(
    "Ruby's chmod after the write",
    ruby(`${RUBY_TOKEN}File.write(credentials_path, token)\nFile.chmod(0o600, credentials_path)`),
  ),
  sound("Python's keyring", python('import keyring\nkeyring.set_password("tool", args.name, getpass.getpass())')),
]);

signal("SEC-4", [
  faulty(
    "Go's InsecureSkipVerify",
    go(
      'import "crypto/tls"\nclient := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}\nclient.Get(*name)',
    ),
  ),
  faulty(
    "reqwest's danger",
    rust(
      "use reqwest::Client;\nClient::builder().danger_accept_invalid_certs(true).build().unwrap().get(args.name).send();",
    ),
  ),
  faulty("Node's variable", node('process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";\nawait fetch(options.name);')),
  faulty(
    "Ruby's VERIFY_NONE",
    ruby('require "net/http"\nhttp = Net::HTTP.new(options[:name], 443)\nhttp.verify_mode = OpenSSL::SSL::VERIFY_NONE'),
  ),
  faulty(
    "libcurl's VERIFYPEER",
    c(
      "#include <curl/curl.h>\nCURL *curl = curl_easy_init();\ncurl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);\ncurl_easy_perform(curl);",
    ),
  ),
  faulty(
    "Guzzle's verify",
    php(
      "use GuzzleHttp\\Client;\n$client = new Client(['verify' => false]);\n$client->get($input->getOption('name'));",
    ),
  ),
  faulty(
    "a .NET callback that accepts all",
    csharp(
      "using System.Net.Http;\nvar handler = new HttpClientHandler { ServerCertificateCustomValidationCallback = (_, _, _, _) => true };\nnew HttpClient(handler).GetAsync(url);",
    ),
  ),
  faulty(
    "Python's CERT_NONE",
    python(
      "import ssl\nimport urllib.request\ncontext = ssl.create_default_context()\ncontext.verify_mode = ssl.CERT_NONE\nurllib.request.urlopen(args.name, context=context)",
    ),
  ),
  sound(
    "a Go field set from a flag",
    go(
      'import "crypto/tls"\nconfig := &tls.Config{InsecureSkipVerify: *insecure}\nhttp.Get(*name)',
      'insecure := flag.Bool("insecure", false, "skip checks")',
    ),
  ),
  sound(
    "a Ruby modifier on an option",
    ruby(
      'require "net/http"\nhttp = Net::HTTP.new(options[:name], 443)\nhttp.verify_mode = OpenSSL::SSL::VERIFY_NONE if options[:insecure]',
      'opts.on("--insecure", "Skip checks")',
    ),
  ),
  harmless(
    "a JWT that is only decoded",
    python("import jwt\nimport requests\njwt.decode(requests.get(args.name).text, verify=False)"),
  ),
]);

signal("SEC-5", [
  faulty("Go's sh -c with Sprintf", go('exec.Command("sh", "-c", fmt.Sprintf("git log %s", *name)).Run()')),
  faulty(
    "Rust's chained arguments",
    rust('use std::process::Command;\nCommand::new("sh").arg("-c").arg(format!("git log {}", args.name)).status();'),
  ),
  faulty(
    "a promisified exec",
    node(
      'import { exec } from "node:child_process";\nimport { promisify } from "node:util";\nconst run = promisify(exec);\nawait run(`git log ${options.name}`);',
    ),
  ),
  faulty("Ruby's backticks", ruby("puts `git log #{options[:name]}`")),
  faulty("PHP's concatenation", php("shell_exec('git log ' . $input->getOption('name'));")),
  faulty(
    "a command line built beforehand",
    python('line = "git log {}".format(args.name)\nsubprocess.run(line, shell=True)'),
  ),
  faulty(
    "C's snprintf and system",
    c('char line[99];\nsnprintf(line, sizeof line, "git log %s", optarg);\nsystem(line);'),
  ),
  faulty("Java's ProcessBuilder", java('new ProcessBuilder("bash", "-c", "git log " + name).start();')),
  sound("Go's separate arguments", go('exec.Command("git", "-c", "user.name="+*name, "commit").Run()')),
  sound("Ruby's separate arguments", ruby('system("git", "log", "--author=#{options[:name]}")')),
  sound("PHP's escapeshellarg", php("exec('git log ' . escapeshellarg($input->getOption('name')));")),
  harmless("a regular expression's exec", node("/^v(\\d+)/.exec(`v${options.name}`);")),
  harmless("zx's quoting template", node('import { $ } from "zx";\nawait $`git log ${options.name}`;')),
]);

signal("SEC-8", [
  faulty(
    "a fixed name in Go's TempDir",
    go('import "path/filepath"\nos.WriteFile(filepath.Join(os.TempDir(), "tool.json"), data, 0o644)'),
  ),
  faulty(
    "a fixed name in Rust's temp_dir",
    rust('let path = std::env::temp_dir().join("tool.log");\nstd::fs::write(&path, args.name).unwrap();'),
  ),
  faulty("a literal path under /tmp", ruby('File.write("/tmp/tool.out", options[:name])')),
  faulty("Python's mktemp", python('import tempfile\nopen(tempfile.mktemp(), "w").write(args.name)')),
  faulty("PHP's chmod", php("file_put_contents($path, 'x');\nchmod($path, 0666);")),
  sound(
    "Node's mkdtemp prefix",
    node(
      'import fs from "node:fs";\nimport os from "node:os";\nimport path from "node:path";\nconst folder = fs.mkdtempSync(path.join(os.tmpdir(), "tool-"));\nfs.writeFileSync(path.join(folder, "out"), "");',
    ),
  ),
  sound(
    "C's mkstemp template",
    c(
      'char path[] = "/tmp/toolXXXXXX";\nFILE *out = fdopen(mkstemp(path), "w");\nfwrite("x", 1, 1, out);\nfopen(optarg, "w");',
    ),
  ),
  harmless(
    "a mask of permission bits",
    go("info, _ := os.Stat(*name)\nos.WriteFile(*name, data, 0o644)\nos.Chmod(*name, info.Mode()&0o777)"),
  ),
]);

signal("SEC-9", [
  faulty("Python's pickle", python('import pickle\npickle.load(open(args.name, "rb"))')),
  faulty("JavaScript's Function", node('new Function("row", `return ${options.name}`)(row);')),
  faulty("Ruby's Marshal", ruby("Marshal.load(File.binread(options[:name]))")),
  faulty("PHP's unserialize", php("unserialize(file_get_contents($input->getOption('name')));")),
  faulty(
    "Java's readObject",
    java("import java.io.*;\nnew ObjectInputStream(new FileInputStream(name)).readObject();"),
  ),
  harmless(
    "PHP's unserialize without classes",
    php("unserialize($input->getOption('name'), ['allowed_classes' => false]);"),
  ),
  harmless("Python's literal_eval and a model's eval", python("import ast\nast.literal_eval(args.name)\nmodel.eval()")),
  harmless("js-yaml's load, which is safe", node('import yaml from "js-yaml";\nyaml.load(options.name);')),
]);

const loadsYaml = (imports, loader = "") => python(`${imports}\nsettings = yaml.load(open(args.name)${loader})`);

signal("SEC-9", [
  faulty("PyYAML's load without a loader", loadsYaml("import yaml")),
  faulty("PyYAML's unsafe loader", loadsYaml("import yaml", ", Loader=yaml.UnsafeLoader")),
  harmless("PyYAML's safe loader", loadsYaml("import yaml", ", Loader=yaml.SafeLoader")),
  harmless("ruamel's load", loadsYaml("from ruamel import yaml")),
]);

signal("SEC-8", [
  faulty("a mode that lets others write", python("os.chmod(args.name, 0o666)")),
  harmless("a shared folder with the sticky bit", python("os.chmod(args.name, 0o1777)")),
]);
