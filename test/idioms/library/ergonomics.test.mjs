import { cmake, expectRung, lib, met, plus, unmet } from "../support-service.mjs";

const PYTHON_ERROR = "import sys\nclass TallyError(ValueError):\n    pass\n";
const GO_ERROR = 'import ("errors"; "log")\nvar ErrEmpty = errors.New("empty")\n';

expectRung(
  "ergonomics.library.1",
  [
    met(
      "only the module of a re-exported command exits",
      plus(lib.python(), {
        "pyproject.toml": '[project]\nname = "tally"\nversion = "1.0.0"\n\n[project.scripts]\ntally = "tally:main"\n',
        "README.md": "# tally\n\n```python\nimport tally\ntally.count()\n```\n",
        "tally/__init__.py": "from ._errors import TallyError\nfrom ._main import main\n",
        "tally/_errors.py": PYTHON_ERROR,
        "tally/_main.py": "import sys\ndef show_help():\n    sys.exit(0)\ndef main():\n    show_help()\n",
      }),
      "tally/_errors.py",
    ),
    met("Go's sentinel", lib.go(GO_ERROR)),
    met(
      "thiserror",
      lib.rust('#[derive(Debug, thiserror::Error)]\npub enum Error { #[error("empty")] Empty }', "thiserror"),
    ),
    met("Ruby's Class.new", lib.ruby("module Tally\nError = Class.new(StandardError)\nend")),
    met(
      "a prototype-style error",
      lib.js(
        "export function TallyError(message) { this.message = message; }\nTallyError.prototype = Object.create(Error.prototype);",
      ),
    ),
    met(
      "a sealed Kotlin exception",
      lib.kotlin("sealed class TallyException(message: String) : RuntimeException(message)"),
    ),
    met("a Swift enum", lib.swift("public enum Failure: LocalizedError { case empty }")),
    met("PHP's global exception", lib.php(String.raw`class Overflow extends \RuntimeException {}`)),
    met(
      "std::runtime_error",
      lib.cpp(
        "#include <stdexcept>\nnamespace tally { class overflow : public std::runtime_error { using runtime_error::runtime_error; }; }",
      ),
    ),
    met(
      "C error codes",
      lib.c({
        "include/tally.h":
          "typedef enum { TALLY_OK, TALLY_ERR_NOMEM, TALLY_ERR_RANGE } tally_status;\nint tally_add(int a, int b);",
      }),
    ),
    met("an exit under __main__", lib.python(`${PYTHON_ERROR}if __name__ == "__main__":\n    sys.exit(1)`)),
    unmet("raise SystemExit", lib.python(`${PYTHON_ERROR}def load(path):\n    raise SystemExit("no file")`), "exit"),
    unmet("log.Fatal", lib.go(`${GO_ERROR}func Load() { log.Fatalf("no file") }`), "exit"),
    unmet(
      "Ruby's abort",
      lib.ruby('module Tally\nclass Error < StandardError; end\ndef self.load\nabort "no file"\nend\nend'),
      "exit",
    ),
    unmet(
      "PHP's die",
      lib.php(String.raw`class Overflow extends \Exception {}
class Tally { public function load() { die('no file'); } }`),
      "exit",
    ),
    unmet(
      "Kotlin's exitProcess",
      lib.kotlin("import kotlin.system.exitProcess\nclass Overflow : Exception()\nfun load() { exitProcess(1) }"),
      "exit",
    ),
    unmet(
      "Environment.Exit",
      lib.csharp(
        "public class TallyException : Exception {}\npublic class Counter { public void Load() { Environment.Exit(1); } }",
      ),
      "exit",
    ),
    unmet(
      "an unexported sentinel",
      lib.go('import "errors"\nvar errEmpty = errors.New("empty")\nfunc Load() error { return errEmpty }'),
      "error",
    ),
    unmet(
      "a handler named for errors",
      lib.java("public class Tally extends BaseErrorHandler { public void add() {} }"),
      "error",
    ),
    met(
      "Rust's abort on a task handle",
      lib.rust(
        "pub struct Overflow;\nimpl std::error::Error for Overflow {}\npub fn stop(task: JoinHandle<()>) { task.abort(); }",
      ),
    ),
    met(
      "a state machine's own exit",
      lib.ts("export class TallyError extends Error {}\nexport function leave(state: State) { state.exit(); }"),
    ),
    unmet(
      "an imported exit",
      lib.js(
        'import { exit } from "node:process";\nexport class TallyError extends Error {}\nexport function load() { exit(1); }',
      ),
      "exit",
    ),
    unmet(
      "Runtime.halt",
      lib.java(
        "class Overflow extends RuntimeException {}\npublic class Tally { public void load() { Runtime.getRuntime().halt(1); } }",
      ),
      "exit",
    ),
    unmet(
      "C's exit on failed allocation",
      lib.c(
        "#include <stdlib.h>\ntypedef enum { TALLY_OK, TALLY_ERR_RANGE } tally_error;\nvoid *tally_new(void) { void *p = malloc(8); if (!p) exit(EXIT_FAILURE); return p; }",
      ),
      "exit",
    ),
    unmet(
      "an enumeration of key codes",
      lib.c("typedef enum { KEY_UP, KEY_DOWN } tally_keycode;\nint tally_add(int a, int b) { return a + b; }"),
      "error",
    ),
  ],
  { hasParts: true },
);

expectRung("ergonomics.library.2", [
  met(
    "Python's ValueError",
    lib.python('def take(count):\n    if count < 0:\n        raise ValueError(f"count must be positive, not {count}")'),
  ),
  met(
    "a TypeError",
    lib.js(
      'export function take(count) { if (typeof count !== "number") throw new TypeError("Expected `count` to be a number"); }',
    ),
  ),
  met(
    "Go's errors.New",
    lib.go(
      'import "errors"\nfunc Take(count int) error {\nif count < 0 { return errors.New("tally: count must be positive") }\nreturn nil\n}',
    ),
  ),
  met("Rust's assert!", lib.rust('pub fn take(count: usize) { assert!(count > 0, "count must be positive"); }')),
  met(
    "requireNonNull",
    lib.java(
      'import java.util.Objects;\npublic class Tally { public Tally(String label) { Objects.requireNonNull(label, "label"); } }',
    ),
  ),
  met("Kotlin's require", lib.kotlin('fun take(count: Int) { require(count > 0) { "count must be positive" } }')),
  met(
    "ThrowIfNull",
    lib.csharp("public class Counter { public Counter(string label) { ArgumentNullException.ThrowIfNull(label); } }"),
  ),
  met(
    "Ruby's trailing unless",
    lib.ruby(
      'module Tally\ndef self.take(count)\nraise ArgumentError, "count must be positive" unless count.positive?\nend\nend',
    ),
  ),
  met(
    "PHP's InvalidArgumentException",
    lib.php(
      String.raw`class Tally { public function take($count) { if ($count < 0) { throw new \InvalidArgumentException('$count must be positive'); } } }`,
    ),
  ),
  met(
    "Swift's precondition",
    lib.swift('public func take(count: Int) { precondition(count > 0, "count must be positive") }'),
  ),
  met(
    "std::invalid_argument",
    lib.cpp(
      'int take(int count) { if (count < 0) throw std::invalid_argument("count must be positive"); return count; }',
    ),
  ),
  unmet("an error with no message", lib.python("def take(count):\n    if count < 0:\n        raise ValueError")),
  unmet(
    "a message that names nothing",
    lib.java(
      'public class Tally { public void take(int count) { if (count < 0) throw new IllegalArgumentException("bad input"); } }',
    ),
  ),
  unmet(
    "a check of state",
    lib.ts(
      'export class Tally { closed = false; take(count: number) { if (this.closed) throw new Error("already closed"); } }',
    ),
  ),
  unmet("C's bare error code", lib.c("int tally_take(int count) { if (count < 0) return -1; return 0; }")),
]);

expectRung(
  "ergonomics.library.3",
  [
    met(
      "Python keywords",
      lib.python(
        "import requests\ndef load(url, timeout=5, max_retries=2):\n    for _ in range(max_retries):\n        return requests.get(url, timeout=timeout)",
      ),
    ),
    met(
      "an abort signal in options",
      lib.ts(
        "export interface Options { signal?: AbortSignal; retries?: number }\nexport const load = (url: string, options: Options) => retry(() => fetch(url, { signal: options.signal }), options.retries);",
      ),
    ),
    met(
      "a context and a functional option",
      lib.go(
        'import ("context"; "net/http")\nfunc WithMaxAttempts(n int) Option { return func(c *Client) { c.attempts = n } }\nfunc (c *Client) Load(ctx context.Context, url string) {\nreq, _ := http.NewRequestWithContext(ctx, "GET", url, nil)\nhttp.DefaultClient.Do(req)\n}',
      ),
    ),
    met(
      "a Rust builder",
      lib.rust(
        "pub struct Builder { wait: Duration, tries: u8 }\nimpl Builder {\npub fn timeout(mut self, wait: Duration) -> Self { self.wait = wait; self }\npub fn max_retries(mut self, tries: u8) -> Self { self.tries = tries; self }\npub async fn load(&self) { reqwest::get(URL).await; } }",
        "reqwest",
      ),
    ),
    met(
      "a CancellationToken and a property",
      lib.csharp(
        "using System.Net.Http;\npublic class Counter { HttpClient http = new(); public int MaxRetries { get; set; }\npublic Task Load(string url, CancellationToken cancellationToken) => http.GetAsync(url, cancellationToken); }",
      ),
    ),
    met(
      "Ruby accessors",
      lib.ruby(
        'require "net/http"\nclass Tally\nattr_accessor :read_timeout, :max_retries\ndef load(uri)\nNet::HTTP.get(uri)\nend\nend',
      ),
    ),
    met(
      "parsing URLs is no network call",
      lib.python("from urllib.parse import urlparse\ndef host(url):\n    return urlparse(url).netloc"),
    ),
    unmet(
      "constants in Python",
      lib.python(
        "import requests\ndef load(url):\n    for attempt in range(3):\n        return requests.get(url, timeout=5)",
      ),
      "retr",
    ),
    unmet(
      "private constants in Java",
      lib.java(
        "import java.net.http.HttpClient;\npublic class Tally { private static final int MAX_RETRIES = 3; private static final int TIMEOUT = 5;\npublic void load() { HttpClient.newHttpClient().send(request, handler); } }",
      ),
      "retr",
    ),
    unmet(
      "URLSession",
      lib.swift(
        "import Foundation\npublic func load(url: URL) async throws { try await URLSession.shared.data(from: url) }",
      ),
      "retr",
    ),
    unmet(
      "PHP's curl",
      lib.php("class Tally { public function load($url, $timeout) { return curl_exec(curl_init($url)); } }"),
      "retr",
    ),
    unmet(
      "a C socket",
      lib.c(
        "#include <sys/socket.h>\nint tally_open(int fd, struct sockaddr *to) { return connect(fd, to, sizeof *to); }",
      ),
      "retr",
    ),
    unmet(
      "OkHttp",
      lib.kotlin("import okhttp3.OkHttpClient\nfun load(request: Request) = OkHttpClient().newCall(request).execute()"),
      "retr",
    ),
    met(
      "building a URL in Ruby",
      lib.ruby('require "uri"\nmodule Tally\ndef self.host(url)\nURI.parse(url).host\nend\nend'),
    ),
    met(
      "Go middleware that only serves",
      lib.go(
        'import "net/http"\nfunc Count(next http.Handler) http.Handler {\nreturn http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { r.Header.Get("X"); next.ServeHTTP(w, r) })\n}',
      ),
    ),
    unmet(
      "a remote file through file_get_contents",
      lib.php("class Tally { public function rates() { return file_get_contents('https://bank.example/rates'); } }"),
      "retr",
    ),
    unmet(
      "Kotlin's URL.readText",
      lib.kotlin("import java.net.URL\nfun load(url: String) = URL(url).readText()"),
      "retr",
    ),
    unmet(
      "Java's openStream",
      lib.java(
        "import java.net.URL;\npublic class Tally { public InputStream load(URL url) { return url.openStream(); } }",
      ),
      "retr",
    ),
    unmet(
      "Boost.Asio",
      lib.cpp(
        "#include <boost/asio.hpp>\nvoid load(tcp::socket &socket, Endpoints to) { boost::asio::connect(socket, to); }",
      ),
      "retr",
    ),
    unmet(
      "a Retry-After field on an error",
      lib.python(
        "import requests\nclass Throttled(Exception):\n    def __init__(self, retry_after):\n        self.retry_after = retry_after\ndef load(url, timeout):\n    return requests.get(url, timeout=timeout)",
      ),
      "retr",
    ),
  ],
  { hasParts: true },
);

const guided = (project) =>
  plus(project, {
    "AGENTS.md": "# Tally\n\nRun the tests with `make test` before you commit. Keep the public API small.\n",
  });
const DOCTEST = 'def add(a, b):\n    """\n    >>> add(1, 2)\n    3\n    """\n    return a + b\n';
const rustDoc = (fence) =>
  guided(lib.rust(`/// \`\`\`${fence}\n/// assert_eq!(tally::one(), 1);\n/// \`\`\`\npub fn one() -> u8 { 1 }`));
const goExample = (last) =>
  guided(
    lib.go({
      "example_test.go": `package tally\nimport "fmt"\nfunc ExampleAdd() {\nfmt.Println(Add(1, 2))\n${last}\n}`,
    }),
  );

expectRung(
  "ergonomics.library.4",
  [
    met("a Rust doctest", rustDoc("")),
    met(
      "the README as a doctest",
      guided(
        lib.rust({
          "src/lib.rs": '#![doc = include_str!("../README.md")]\npub fn one() {}',
          "README.md": "# Tally\n\nA library.\n\n```rust\ntally::one();\n```",
        }),
      ),
      "README.md",
    ),
    met("a Go example with output", goExample("// Output: 3")),
    met(
      "pytest's doctest option",
      guided(lib.python({ "pytest.ini": "[pytest]\naddopts = --doctest-modules", "tally/__init__.py": DOCTEST })),
    ),
    met(
      "Knit",
      guided(
        lib.kotlin({
          "build.gradle.kts": 'plugins { kotlin("jvm"); `maven-publish`; id("org.jetbrains.kotlinx.knit") }',
        }),
      ),
    ),
    unmet("an ignored Rust example", rustDoc("ignore"), "example"),
    unmet("a Go example that only compiles", goExample(""), "example"),
    unmet("doctests that nothing runs", guided(lib.python(DOCTEST)), "example"),
    unmet(
      "the C++ test framework named doctest",
      guided(
        lib.cpp({
          "CMakeLists.txt": cmake("src/tally.cpp", "find_package(doctest)"),
          "tests/add.cpp": '#include <doctest/doctest.h>\nTEST_CASE("adds") {}',
        }),
      ),
      "example",
    ),
  ],
  { hasParts: true },
);
