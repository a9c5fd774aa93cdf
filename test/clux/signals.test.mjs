import { expect, test } from "vitest";
import { commanderTool, reviewOf } from "./support.mjs";

const command = (name, rest = "", help = "Do the work") => `program.command("${name}").description("${help}")${rest};`;
const option = (flags, help = "Set it") => `.option("${flags}", "${help}")`;
const action = (code) => `.action(async (options) => { ${code} })`;
const group = (name, ...verbs) =>
  `const ${name} = program.command("${name}").description("Manage them");\n${verbs.map((verb) => `${name}.command(${verb}).description("Do it");`).join("\n")}`;
const LISTS = action("for (const row of rows) console.log(row.name);");
const ASK = 'import { confirm, input } from "@inquirer/prompts";\n';
const REMOVES = 'import { rmSync } from "node:fs";\n';

/** Each row: the signal, a program that rates 4, one that falls short, and what its first site says. */
const ROWS = [
  ["LRN-1", command("run", option("--fast")), command("run", '.option("--fast")'), { note: "tool run --fast" }],
  [
    "LRN-2",
    command("run", `${option("--fast")}.addHelpText("after", "Examples:\\n  $ tool run --fast")`),
    command("run", option("--fast")),
    { note: "tool run" },
  ],
  [
    "LRN-4",
    command("a", option("-f, --force")) + command("b", option("-f, --force")),
    command("a", option("-f, --force")) + command("b", option("-f, --force")) + command("c", option("-f, --file <x>")),
    { before: "-f, --file" },
  ],
  [
    "LRN-4",
    command("a", option("--dir <x>") + option("--directory <x>")) + command("b", option("--dir <x>")),
    command("a", option("--dir <x>")) + command("b", option("--directory <x>")),
    { before: "--directory", after: "--dir" },
  ],
  [
    "LRN-5",
    group("boat", '"delete"') + group("lane", '"rm").alias("delete"') + group("plugin", '"install"', '"remove"'),
    group("boat", '"delete"') + group("crew", '"delete"') + group("lane", '"rm"'),
    { before: "tool lane rm", after: "tool lane delete" },
  ],
  [
    "LRN-6",
    command("dry-dock", option("--keep-all") + option("--x86_64")),
    command("dry-dock", option("--keep-all") + option("--max_size <n>")),
    { before: "--max_size", after: "--max-size" },
  ],
  [
    "EFF-2",
    command("run", option("--port <n>") + action("serve(options.port ?? process.env.TOOL_PORT);")),
    command("run", option("--port <n>") + action("serve(options.port, process.env.HOME);")),
    { line: 3 },
  ],
  ["EFF-3", command("list", option("--json", "Print JSON") + LISTS), command("list", LISTS), { note: "tool list" }],
  [
    "EFF-3",
    command("list", action("console.log(JSON.stringify(rows));")),
    command("list", option("--json", "Print JSON") + LISTS) +
      command("show", option("--format <f>", "Print text or json") + LISTS),
    { before: "--format", after: "--json" },
  ],
  [
    "EFF-4",
    command("run", action("try { go(); } catch { process.exit(3); }")),
    command("run", action("try { go(); } catch { process.exit(1); }")),
    { note: "exits 1, as misuse does" },
  ],
  [
    "EFF-5",
    command(
      "run",
      action(
        'console.error("error: no berth"); console.log("0 errors"); console.log(JSON.stringify({ error: error.message }));',
      ),
    ),
    command("run", action('\nconsole.log("error: no berth");\n')),
    { after: 'console.error("error: no berth");' },
  ],
  [
    "EFF-7",
    command("list", option("--limit <n>") + LISTS),
    command("list", option("--timeout <s>") + LISTS),
    { note: "tool list" },
  ],
  [
    "ERR-2",
    ASK + command("run", option("--yes") + action('if (!options.yes) await confirm({ message: "Go?" });')),
    ASK + command("run", action('await confirm({ message: "Go?" });')),
    { line: 4 },
  ],
  [
    "PLS-3",
    ASK + command("run", action('if (process.stdin.isTTY) await input({ message: "Name?" });')),
    ASK + command("run", option("--name <n>") + action('if (!options.name) await input({ message: "Name?" });')),
    { line: 4 },
  ],
  [
    "SAF-2",
    REMOVES + command("delete", option("--force") + action("rmSync(options.path);")),
    REMOVES + command("delete", action("rmSync(options.path);")),
    { note: "tool delete" },
  ],
  [
    "SAF-4",
    REMOVES + command("delete", option("--dry-run") + action("rmSync(options.path);")),
    REMOVES + command("delete", action("rmSync(options.path);")),
    { note: "tool delete" },
  ],
  [
    "PLS-1",
    command("a", option("--b", "Use it") + option("--c", "Keep it") + option("--d", "git remote to use. Slow.")),
    command("a", option("--b", "Use it") + option("--c", "Keep it") + option("--d", "drop it.")),
    { before: "drop it.", after: "Drop it" },
  ],
  [
    "PLS-2",
    command("a", action('console.error("error: a"); console.error("error: b");')),
    command("a", action('console.error("error: a"); console.error("error: b"); console.error("ERROR: c");')),
    { before: "ERROR: c", after: "error: c" },
  ],
  [
    "ACC-1",
    command("a", option("--no-color") + action('console.log("\\x1b[31mred");')),
    command("a", option("--color <hex>", "The label's colour") + action('console.log("\\x1b[31mred");')),
    { line: 3 },
  ],
];

test.each(ROWS)("%s tells a sound program from one that falls short (%#)", async (id, sound, faulty, site) => {
  const good = await reviewOf(commanderTool(sound), { audience: "human" });
  expect(good.signal(id)).toMatchObject({ rating: 4, basis: "scanner" });
  expect(good.signal(id).evidence).not.toHaveLength(0);

  const bad = await reviewOf(commanderTool(faulty), { audience: "human" });
  expect(bad.rating(id), bad.signal(id).reason).toBeLessThan(4);
  expect(bad.finding(id).evidence[0]).toMatchObject(site);
});

test("a regular expression is no usage line, and Node's hasColors honours NO_COLOR", async () => {
  const code = String.raw`if (/usage: \w+ [a-z]/.test(text) && process.stdout.hasColors()) console.log("\x1b[31mred");`;
  const review = await reviewOf(commanderTool(command("a", action(code))), { audience: "human" });
  expect(["LRN-7", "ACC-1"].map(review.rating)).toEqual([4, 4]);
});

test("only the table gives n/a, by audience and by what the program lacks", async () => {
  const files = commanderTool(`program${option("--fast")}${action("")};`);
  const ratings = async (audience) => {
    const review = await reviewOf(files, { audience });
    return ["LRN-4", "LRN-5", "ERR-2", "PLS-3", "ACC-1", "LRN-3"].map(review.rating);
  };
  expect(await ratings("agent")).toEqual(["n/a", "n/a", "n/a", 4, "n/a", "unverified"]);
  expect(await ratings("human")).toEqual(["n/a", "n/a", "n/a", "n/a", "unverified", "unverified"]);
});

test("a flag that a partly resolved command lacks is unknown, not missing", async () => {
  const body = `import { extra } from "elsewhere";\n${command("list", `.addOption(extra())${LISTS}`)}`;
  const review = await reviewOf(commanderTool(body));
  expect(["EFF-3", "EFF-7", "LRN-1"].map(review.rating)).toEqual(["unverified", "unverified", "unverified"]);
  expect(review.finding("EFF-3")).toBeUndefined();
});
