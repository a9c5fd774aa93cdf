// Times every regular expression of the scanner on repeated text, and lists those that grow faster than the text.
// Usage: npm run build && node bench/regexes.mjs [--list]
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createContext, Script } from "node:vm";
import fc from "fast-check";
import glob from "fast-glob";
import { ts } from "ts-morph";

const SHORT = 3_000;
const GROWTH = 6;
const SUSPECT_MILLISECONDS = 1;
const STUCK_MILLISECONDS = 20_000;
const SINGLE_MARKS = [..."aA1 \t\n/.-_=\"'`#*([{<\\$:,"];
const REPEAT = /[*+]|\{\d+,\d*\}/;

function writtenPatterns() {
  const found = [];
  for (const path of glob.sync("{src,detectors,grammars}/**/*.ts")) {
    const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest);
    const visit = (node) => {
      if (ts.isRegularExpressionLiteral(node)) {
        const end = node.text.lastIndexOf("/");
        const place = `${path}:${file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1}`;
        found.push({ place, source: node.text.slice(1, end), flags: node.text.slice(end + 1) });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return found;
}

/** Those that modules put together when they load. One that a function builds per call is not seen. */
async function builtPatterns() {
  const found = [];
  const Original = RegExp;
  globalThis.RegExp = new Proxy(Original, {
    construct(_target, words) {
      const pattern = new Original(...words);
      const caller = new Error().stack.split("\n")[2];
      const place = caller.includes("node_modules") ? undefined : caller.match(/dist\/[^:]+:\d+/)?.[0];
      if (place) found.push({ place, source: pattern.source, flags: pattern.flags });
      return pattern;
    },
  });
  const chunks = readdirSync("dist").filter((name) => /-\w{8}\.js$/.test(name));
  for (const name of chunks) await import(pathToFileURL(resolve("dist", name)));
  globalThis.RegExp = Original;
  return found;
}

/** Texts that match, or nearly: the generator knows no boundaries or lookarounds. */
function samplesOf(source) {
  const plain = source.replace(/\\b|\(\?<?[=!](?:\\.|[^()\\])*\)|(?<![[\\])\^|(?<!\\)\$/g, "");
  try {
    const samples = fc.sample(fc.stringMatching(new RegExp(`^(?:${plain})$`), { size: "xsmall" }), {
      numRuns: 6,
      seed: 1,
    });
    return samples.map((sample) => sample.slice(0, 40));
  } catch {
    return source.match(/[\w -]{2,20}/g)?.slice(0, 10) ?? [];
  }
}

/** Pairs of a start and the piece that is repeated after it. */
function pumpsOf(source) {
  const pumps = SINGLE_MARKS.flatMap((mark) => [mark, `a${mark}`].map((piece) => ["x", piece]));
  for (const sample of samplesOf(source)) {
    for (let end = 1; end <= sample.length; end++) {
      const start = sample.slice(0, end);
      pumps.push(["", start], [start, start.slice(-1)], [start, start.slice(-2)], [start, " "]);
    }
  }
  return [...new Map(pumps.map((pump) => [pump.join("\0"), pump])).values()];
}

/** Processor time, which other work on the machine hardly changes. */
function millisecondsOf(pattern, [start, piece], length) {
  const text = `${start}${piece.repeat(length / piece.length)}\0!`;
  const before = process.cpuUsage();
  text.replace(pattern, "");
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function slowPump({ source, flags }) {
  const pattern = new RegExp(source, flags);
  const best = (pump, length) => Math.min(...[1, 2, 3].map(() => millisecondsOf(pattern, pump, length)));
  return pumpsOf(source).find(
    (pump) =>
      millisecondsOf(pattern, pump, SHORT) > SUSPECT_MILLISECONDS &&
      best(pump, SHORT) > SUSPECT_MILLISECONDS &&
      best(pump, SHORT * GROWTH) > best(pump, SHORT) * GROWTH * 3,
  );
}

// A script is the one thing whose run can be cut off.
const context = createContext({ slowPump });
const check = new Script("slowPump(pattern)");

function faultOf(pattern) {
  context.pattern = pattern;
  try {
    const pump = check.runInContext(context, { timeout: STUCK_MILLISECONDS });
    return pump && `${JSON.stringify(pump[0])} then ${JSON.stringify(pump[1])} repeated`;
  } catch (error) {
    if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return `over ${STUCK_MILLISECONDS / 1000} s`;
  }
}

const patterns = [...writtenPatterns(), ...(await builtPatterns())];
if (process.argv.includes("--list")) {
  console.log(JSON.stringify(patterns));
} else {
  let slow = 0;
  for (const pattern of patterns.filter(({ source }) => REPEAT.test(source.replace(/\\./g, "")))) {
    const fault = faultOf(pattern);
    if (!fault) continue;
    slow++;
    console.log(`${pattern.place}  /${pattern.source}/${pattern.flags}  ${fault}`);
  }
  console.log(`${patterns.length} expressions, ${slow} super-linear`);
  process.exitCode = slow > 0 ? 1 : 0;
}
