import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withoutConditionals } from "../../grammars/c-family/directives.ts";
import { grammarFor } from "../../grammars/index.ts";
import { Code } from "../../src/syntax/code.ts";
import { conditionsOf, dotted, enclosing, nameOf, within } from "../../src/syntax/nodes.ts";
import { parse } from "../../src/syntax/parse.ts";

function read(path, text) {
  const grammar = grammarFor(path);
  return new Code(path, grammar.language, parse(grammar, text));
}

const callNamed = (code, name) => code.all("call").find((call) => nameOf(call) === name);

/** The same small program in each language. */
const programs = {
  "A.java": `import a.b.Base;
    class Tool extends Base {
      /** Runs it. */
      void run(int level) {
      if (!args.has("-q")) log.say("a\\n", -1);
      switch (level) { case 1: case 2: one(); break; default: other(); }
      try { work(); } catch (Failure e) { throw e; } } }`,
  "a.kt": `import a.b.Base
    class Tool : Base() {
      /** Runs it. */
      fun run(level: Int) {
      if (!args.has("-q")) log.say("a\\n", -1)
      when (level) { 1, 2 -> one()
        else -> other() }
      try { work() } catch (e: Failure) { throw e }
      }
    }`,
  "a.cs": `using a.b;
    class Tool : Base {
      /// <summary>Runs it.</summary>
      void run(int level) {
      if (!args.has("-q")) log?.say("a\\n", -1);
      switch (level) { case 1: case 2: one(); break; default: other(); break; }
      try { work(); } catch (Failure e) { throw e; } } }`,
  "a.swift": `import a.b
    class Tool: Base {
      /// Runs it.
      func run(level: Int) {
      guard args.has("-q") else { return log?.say("a\\n", -1) }
      switch level { case 1, 2: one()
      default: other() }
      do { try work() } catch let e as Failure { throw e } } }`,
  "a.rb": `require "a.b"
    class Tool < Base
      # Runs it.
      def run(level)
        log.say "a\\n", -1 unless args.has("-q")
        case level when 1, 2 then one() else other() end
        work()
      rescue Failure => e
        raise e
      end
    end`,
  "a.php": `<?php use a\\b\\Base;
    class Tool extends Base {
      /** Runs it. */
      function run(int $level) {
      if (!$args->has('-q')) $log->say("a\\n", -1);
      switch ($level) { case 1: case 2: one(); break; default: other(); }
      try { work(); } catch (Failure $e) { throw $e; } } }`,
  "a.cpp": `#include "a.b"
    class APP_EXPORT Tool : public Base { Q_OBJECT
      public slots:
      /// Runs it.
      void run(int level) {
      if (!args.has("-q")) log->say("a\\n", -1);
      switch (level) { case 1: case 2: one(); break; default: other(); }
      try { work(); } catch (const Failure &e) { throw e; } } };`,
};

describe.each(Object.entries(programs))("%s", (path, text) => {
  test("lowers to the shared shape", () => {
    const code = read(path, text);
    expect(code.errors).toEqual([]);
    expect(code.all("import")[0].module).toMatch(/^a[.\\]b$/);
    const say = callNamed(code, "say");
    expect([dotted(say.callee), ...say.args.map(({ value }) => value)]).toEqual(["log.say", "a\n", -1]);
    expect(text.split("\n")[say.line - 1]).toContain("say");
    const [condition] = conditionsOf(say);
    expect([condition.operator, dotted(condition.operands[0])]).toEqual(["!", "args.has()"]);
    expect(enclosing(say, "function")).toMatchObject({ name: "run", doc: "Runs it.", parameters: [{ name: "level" }] });
    expect(enclosing(say, "class")).toMatchObject({ name: "Tool", bases: ["Base"] });
    expect(code.all("switch")[0].cases.map(({ patterns }) => patterns.map(({ value }) => value))).toEqual([[1, 2], []]);
    const [handler] = code.all("try")[0].handlers;
    expect([nameOf(handler.patterns[0]), handler.variable.name, handler.body[0].flavor]).toEqual([
      "Failure",
      "e",
      "throw",
    ]);
  });

  test("survives being cut anywhere", () => {
    const cut = fc.tuple(fc.nat(text.length), fc.nat(40));
    const lowers = ([at, length]) => Array.isArray(read(path, text.slice(0, at) + text.slice(at + length)).body);
    fc.assert(fc.property(cut, lowers), { seed: 1, numRuns: 60 });
  });
});

test.each([
  ["a.kt", 'val s = "key $token here"'],
  ["a.cs", 'var s = $"key {token:x} here";'],
  ["a.swift", 'let s = "key \\(token) here"'],
  ["a.rb", "s = <<~TEXT\n  key #{token} here\nTEXT\n"],
  ["a.php", '<?php $s = "key $token here";'],
])("%s keeps the variables of an interpolated string", (path, text) => {
  const { parts } = read(path, text).all("binding")[0].value;
  expect(parts.map((part) => part.value?.trim() ?? part.name)).toEqual(["key", "token", "here"]);
});

test.each([
  ["A.java", 'class A { @Option(name = "x") int a; }'],
  ["a.kt", 'class A(@Option(name = "x") val a: Int)'],
  ["a.cs", 'class A { [Option(name = "x")] int a { get; } }'],
  ["a.swift", 'struct A { @Option(name: "x") var a: Int }'],
  ["a.php", '<?php class A { #[Option(name: "x")] public $a; }'],
])("%s keeps annotations with their named arguments", (path, text) => {
  const [option] = read(path, text).all("binding")[0].annotations;
  expect([nameOf(option), option.args[0].name, option.args[0].value.value]).toEqual(["Option", "name", "x"]);
});

test("a Swift call after an operator belongs to the last operand", () => {
  const { value } = read("a.swift", "let a = b + c.d(1)").all("binding")[0];
  expect(value.operands.map(dotted)).toEqual(["b", "c.d()"]);
});

test("a C# initialiser gives field arguments, and a target-typed new its type", () => {
  const { value } = read("a.cs", "Foo f = new(a) { B = 1 };").all("binding")[0];
  expect([value.flavor, nameOf(value), ...value.args.map(nameOf)]).toEqual(["new", "Foo", "a", "B"]);
});

test("Ruby's ways of loading a file are imports", () => {
  const code = read("a.rake", 'require_relative "x"\nautoload :Y, "lib/y"\n');
  expect(code.all("import").map(({ module }) => module)).toEqual(["./x", "lib/y"]);
});

test("both arms of #if are kept, even inside a table", () => {
  const code = read("a.c", '#include <x>\nchar *t[] = {\n#ifdef A\n"a",\n#else\n"b",\n#endif\n#if 0\n"c",\n#endif\n};');
  expect(within(code.body, "string").map(({ value, line }) => `${value}:${line}`)).toEqual(["a:4", "b:6"]);
  expect([code.all("import")[0].module, code.errors]).toEqual(["<x>", []]);
});

test("of arms that each open a block, the first is kept", () => {
  const code = read("a.c", "void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\ng(); } }");
  expect([conditionsOf(callNamed(code, "g")).map(nameOf), code.errors]).toEqual([["a"], []]);
});

test("blanking directives moves no line", () => {
  const line = fc.constantFrom("#if A", "#if 0", "#else", "#elif B \\", "#endif /* c */", "{", "}", "f();", "");
  const keepsLines = (lines) => withoutConditionals(lines.join("\n")).split("\n").length === lines.length;
  fc.assert(fc.property(fc.array(line, { minLength: 1 }), keepsLines), { seed: 1 });
});

test.each([
  ["A.kt", 'class A(\n  @Value($$"${a.b}") val b: String,\n) {\n  fun f() = g("$$")\n}\n'],
  ["A.kt", "fun f(a: Any) =\n  when (a) {\n    is B if a.isOpen() -> g()\n    else -> null\n  }\n"],
  ["A.kt", "@Check(by = [])\nfun f() = g()\n"],
  ["A.kt", '@Check(by = [\n  // Why.\n  "a",\n])\nfun f() = g()\n'],
  ["A.kt", "class A\n@Inject\ninternal constructor(val b: B) {\n  fun f() = g()\n}\n"],
  ["a.ts", "interface A {\n  (b: B): C\n  <T>(b: T): C\n}\ng();\n"],
  ["a.ts", "const f =\n  <T>(b: T) => g();\n"],
  ["a.cpp", 'ABSL_FLAG(std::string, name, g(), "Who");\n'],
  ["A.swift", "func f() async throws(A.Failure) -> Int { g() }"],
  ["A.cs", "class A { void F(Type type) { types[0] = [type]; g(); } }"],
])("newer syntax parses: %s %s", (path, text) => {
  const code = read(path, text);
  expect([code.errors, text.split("\n")[callNamed(code, "g").line - 1]]).toEqual([[], expect.stringContaining("g(")]);
});
