import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grammarFor } from "../../grammars/index.ts";
import { scriptBlocks } from "../../grammars/javascript/script-blocks.ts";
import { parse } from "../../src/syntax/parse.ts";

const bodyOf = (path, text) => parse(grammarFor(path), text).body;
const name = (text) => ({ kind: "name", name: text });
const string = (value) => ({ kind: "string", value });
const returned = (value) => ({ kind: "jump", flavor: "return", value });

describe("Go", () => {
  const go = (text) => bodyOf("a.go", `package a\n${text}\n`).slice(1);

  test("the package clause comes first, with its build tag and comment", () => {
    const [clause] = bodyOf("a.go", "//go:build linux\n\n// Package a adds.\npackage a\n");
    expect(clause).toMatchObject({ flavor: "module", name: "a", doc: "go:build linux\nPackage a adds." });
  });

  test("an import is known by its package's conventional name", () => {
    const imports = go('import (\n"a/cli/v2"\n"a/go-git"\n"gopkg.in/yaml.v3"\nother "a/b"\n)');
    expect(imports.map(({ alias }) => alias)).toEqual(["cli", "git", "yaml", "other"]);
  });

  test("elided element types are filled in", () => {
    const [{ value }] = go('var all = []*cli.Flag{{Name: "a"}}');
    expect(value.items).toMatchObject([{ type: "cli.Flag", fields: [{ name: "Name", value: string("a") }] }]);
  });

  test("an if keeps its initializer", () => {
    const [{ body }] = go("func f() { if a, err := g(); err != nil { b := 1 } }");
    expect(body).toMatchObject([
      { kind: "assign", declares: true, target: { items: [name("a"), name("err")] } },
      { kind: "if", condition: { operator: "!=" }, body: [{ kind: "binding", name: "b" }] },
    ]);
  });

  test("a struct has bases, tags and exported fields", () => {
    const [type] = go('type T struct {\n*b.Base\nPort int `json:"port"`\nown int\n}');
    expect(type).toMatchObject({ bases: ["b.Base"], members: [{ modifiers: ["export"] }, { name: "own" }] });
    expect(type.members[0].annotations).toMatchObject([{ args: [string('json:"port"')] }]);
    expect(type.members[1].modifiers).toBeUndefined();
  });
});

describe("Python", () => {
  test("a docstring is a doc and no string", () => {
    const [type] = bodyOf(
      "a.py",
      'class A:\n  def __init__(self, *a, **b):\n    """Makes it."""\n    self.x = f"a{b}"\n',
    );
    expect(type.members).toMatchObject([
      {
        name: "constructor",
        doc: "Makes it.",
        parameters: [{ modifiers: ["rest"] }, { modifiers: ["keywords"] }],
        body: [{ target: { object: name("this") }, value: { parts: [string("a"), name("b")] } }],
      },
    ]);
  });

  test("only imports under TYPE_CHECKING are for types alone", () => {
    const [guard] = bodyOf("a.py", "if TYPE_CHECKING:\n  import a\nelse:\n  import b\n");
    expect([guard.body[0].typeOnly, guard.otherwise[0].typeOnly]).toEqual([true, undefined]);
  });

  test("with binds its name", () => {
    const [{ body }] = bodyOf("a.py", "with open(a) as file:\n  pass\n");
    expect(body).toMatchObject([{ kind: "binding", name: "file", value: { callee: name("open") } }]);
  });

  test("Windows line ends change nothing", () => {
    const text = '@a.b("""x\ny""")\ndef f():\n  """One\n  two"""\n  return [x for x in y if x]\n';
    expect(bodyOf("a.py", text.replaceAll("\n", "\r\n"))).toEqual(bodyOf("a.py", text));
  });
});

describe("JavaScript and TypeScript", () => {
  test("every way to import and export is one", () => {
    const text = 'import a from "a"; const { b: c } = require("b"); export { a as d }; export default () => c;';
    expect(bodyOf("a.js", text)).toMatchObject([
      { module: "a", names: [{ name: "default", alias: "a" }] },
      { module: "b", names: [{ name: "b", alias: "c" }] },
      { module: "", reexport: true, names: [{ name: "a", alias: "d" }] },
      { kind: "binding", name: "default", value: { body: [returned(name("c"))] } },
    ]);
  });

  test("types are classes, and parameter properties keep their modifiers", () => {
    const types = bodyOf(
      "a.ts",
      "interface A extends B {} type C = D; enum E { F } class G { constructor(private h: H) {} }",
    );
    expect(types.map(({ flavor }) => flavor)).toEqual(["interface", "alias", "enum", "class"]);
    expect(types[3].members[0].parameters).toMatchObject([{ name: "h", type: "H", modifiers: ["private"] }]);
  });

  test("elements and tagged templates are calls", () => {
    expect(bodyOf("a.tsx", '<a.B id="x" />; sql`a${b}`;')).toMatchObject([
      { flavor: "element", callee: { name: "B" }, args: [{ name: "id", value: string("x") }] },
      { kind: "call", args: [{ parts: [string("a"), name("b")] }] },
    ]);
  });

  test("a component's script keeps its lines, and its markup is left out", () => {
    const component = '<template>\n<p>go()</p>\n</template>\n<script setup generic="T extends A<B>">\nrun()\n</script>';
    expect(bodyOf("a.vue", component)).toMatchObject([{ line: 5, callee: name("run") }]);
  });

  test("no markup moves a script's line", () => {
    const markup = fc.array(fc.constantFrom("<p>", "</p>", "\n", "text", '"', "<scripture>", " "), { maxLength: 30 });
    const holds = fc.property(markup, (parts) => {
      const component = `${parts.join("")}\n<script>\nrun()</script>`;
      expect(scriptBlocks(component).split("\n").length).toBe(component.split("\n").length);
    });
    fc.assert(holds, { seed: 1 });
  });
});

describe("Rust", () => {
  test("a tail expression is returned through every arm", () => {
    const [{ body }] = bodyOf(
      "a.rs",
      'fn f() -> u8 { g(); if a { b } else { match c { "x" | "y" => d, _ => { e(); } } } }',
    );
    const cases = [{ patterns: [string("x"), string("y")], body: [returned(name("d"))] }, { body: [{ kind: "call" }] }];
    expect(body).toMatchObject([{ kind: "call" }, { body: [returned(name("b"))], otherwise: [{ cases }] }]);
  });

  test("attributes and macros take expressions", () => {
    const [type, print] = bodyOf(
      "a.rs",
      '#[arg(long, env = "A", aliases = ["b"])] struct S; println!("{key} {}", a.b(&c));',
    );
    const settings = [name("long"), { name: "env", value: string("A") }, { value: { items: [string("b")] } }];
    expect(type.annotations).toMatchObject([{ args: settings }]);
    expect(print.args).toMatchObject([
      { parts: [name("key"), string(" {}")] },
      { callee: { name: "b" }, args: [name("c")] },
    ]);
  });

  test("only what a test build compiles is marked", () => {
    const items = bodyOf("a.rs", "#[cfg(test)] mod tests; #[tokio::test] fn a() {} #[cfg(not(test))] fn b() {}");
    expect(items.map(({ modifiers = [] }) => modifiers.includes("test"))).toEqual([true, true, false]);
  });

  test("no run of tokens in a macro loses the string after it", () => {
    const token = fc.constantFrom(..."a B . :: < > = => ! & - 1 , ; : | ? (x) [y] {z} mut let".split(" "));
    const holds = fc.property(fc.array(token, { maxLength: 12 }), (tokens) => {
      fc.pre(!tokens.join(" ").includes(":: <"));
      const [{ args }] = bodyOf("a.rs", `m!(${tokens.join(" ")} , , "last");`);
      expect(args.at(-1)).toMatchObject(string("last"));
    });
    fc.assert(holds, { seed: 1 });
  });
});
