import { describe, expect, test } from "vitest";
import { csharp, go, java, node, python, ruby, rust, scanFiles } from "../support-cli.mjs";
import { aspnet, express, lib } from "../support-service.mjs";

const traits = {
  longRunning: [
    [
      true,
      "a Go --follow option",
      go("for *follow { tail() }", 'follow := flag.Bool("follow", false, "keep printing new lines")'),
    ],
    [
      true,
      "a Rust watch option",
      rust(
        "use notify::Watcher;\nif args.watch { notify::recommended_watcher(sort); }",
        "/// Sort again on each change\n#[arg(long)]\nwatch: bool,",
      ),
    ],
    [
      true,
      "a Python serve command",
      python("", 'parser.add_subparsers().add_parser("serve", help="serve the sorted list")'),
    ],
    [
      true,
      "a Ruby daemon option",
      ruby("Process.daemon if options[:daemonize]", 'opts.on("-d", "--daemonize", "Run in the background")'),
    ],
    [false, "following links", rust("", "/// Follow symbolic links\n#[arg(long, short = 'L')]\nfollow: bool,")],
    [
      false,
      "following redirects",
      python("", 'parser.add_argument("--follow", action="store_true", help="Follow 30x Location redirects")'),
    ],
    [false, "the address of a server", node("", '.option("--server <url>", "the server to ask")')],
  ],
  ownsData: [
    [
      true,
      "a Go command's SQLite table",
      go(
        'import "database/sql"\ndb, _ := sql.Open("sqlite", *name)\ndb.Exec(`CREATE TABLE IF NOT EXISTS bookmarks (id INTEGER, url TEXT)`)',
      ),
    ],
    [
      true,
      "a Mongoose model",
      express(
        {
          "src/order.js":
            'import { Schema, model } from "mongoose";\nexport default model("Order", new Schema({ total: Number }));',
        },
        "mongoose",
      ),
    ],
    [
      true,
      "an Entity Framework context",
      aspnet(
        {
          "Shop/ShopContext.cs":
            "using Microsoft.EntityFrameworkCore;\npublic class ShopContext : DbContext { public DbSet<Order> Orders { get; set; } }",
        },
        "Microsoft.EntityFrameworkCore",
      ),
    ],
    [
      false,
      "a table that is only a cache",
      python(
        'import sqlite3\nsqlite3.connect("cache.db").execute("CREATE TABLE IF NOT EXISTS http_cache (key TEXT, body BLOB)")',
      ),
    ],
    [
      false,
      "a client of the user's own database",
      python("import sqlite3\nprint(sqlite3.connect(args.name).execute(sys.stdin.read()).fetchall())"),
    ],
    [
      false,
      "a query builder",
      lib.js('export const createTable = (name, columns) => `CREATE TABLE ${name} (${columns.join(", ")})`;'),
    ],
  ],
  usesCredentials: [
    [
      true,
      "one token field that is read",
      lib.ts(
        "interface Scope { authToken?: string }\nexport const line = (scope: Scope) => scope.authToken && expand(scope.authToken);",
      ),
    ],
    [false, "one token field that is only declared", lib.ts("export interface Scope { authToken?: string }")],
    [
      true,
      "a password that is sent to sign in",
      lib.python('def login(user, password=None):\n    return post("/auth", {"user": user, "password": password})\n'),
    ],
    [
      true,
      "a password that is put in a table",
      lib.python('def login(entry, form):\n    entry["password"] = form.password\n    return entry\n'),
    ],
    [
      false,
      "a table of the kinds of field in a login form",
      lib.python('def login_fields():\n    return {"password": Kind.password, "passphrase": PASSPHRASE}\n'),
    ],
    [
      false,
      "the parts of an address",
      lib.python('def split(parts):\n    return {"host": parts.host, "password": parts.password}\n'),
    ],
    [true, "a key from the environment", csharp('var key = Environment.GetEnvironmentVariable("TOOL_API_KEY");')],
    [true, "a password from the console", java('char[] password = System.console().readPassword("Password: ");')],
    [
      true,
      "a library that passes a token on",
      lib.go(
        'import "net/http"\nfunc Sign(r *http.Request, token string) { r.Header.Set("Authorization", "Bearer "+token) }',
      ),
    ],
    [
      true,
      "a header as a member",
      lib.js("export function sign(options, auth) { options.headers.authorization = auth; }"),
    ],
    [
      true,
      "an authenticator's answer",
      lib.java(
        "public class Tally { public Object answer(String a, char[] b) { return new PasswordAuthentication(a, b); } }",
      ),
    ],
    [
      true,
      "an SSH key",
      lib.go('import "golang.org/x/crypto/ssh"\nfunc Load(pem []byte) { ssh.ParsePrivateKey(pem) }'),
    ],
    [
      true,
      "a key put in a query",
      lib.js('export function sign(query, { apiKey }) { query.set("apiKey", apiKey.trim()); }'),
    ],
    [
      false,
      "a library's hidden prompt",
      lib.python("from getpass import getpass\ndef ask(text):\n    return getpass(text)\n"),
    ],
    [
      false,
      "a constant of a settings class",
      lib.csharp('public class AudioConfig { private const string DEVICE_API_TOKEN = @"SWD"; }'),
    ],
    [false, "a lexer's tokens", lib.python("def parse(tokens):\n    token = tokens.pop()\n    return token.kind\n")],
    [
      false,
      "a limit on tokens and a sort key",
      node("", '.option("--max-tokens <n>", "most tokens to keep").option("--key <field>", "field to sort by")'),
    ],
    [
      false,
      "a cancellation token",
      lib.csharp(
        "public class Counter { public void Add(CancellationToken token) => token.ThrowIfCancellationRequested(); }",
      ),
    ],
  ],
};

describe.each(Object.entries(traits))("%s", (trait, rows) => {
  test.each(rows)("is %s for %s", async (expected, _name, project) => {
    const report = await scanFiles(project.files ?? project, "portability");
    expect(report.traits[trait]).toBe(expected);
  });
});
