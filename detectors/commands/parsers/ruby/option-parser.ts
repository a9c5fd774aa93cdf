import {
  type Code,
  constantOf,
  enclosing,
  type Node,
  nameOf,
  positionalArguments,
  textOf,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { OptionDraft } from "../../drafts.ts";
import { helpOf } from "../../resolver/reading.ts";
import { GAP } from "../../resolver/values.ts";
import { textsAt } from "../as-written.ts";

/** OptionParser's own methods, and the helpers that programs wrap them in. */
const DECLARES = /^(?:on|on_head|on_tail|define|(?:add_)?option)$/;
const SPELLING = /^(--?)(\[no-\])?([\w?][\w-]{0,60})(.?)/;

function optionOf(resolver: Resolver, declaration: Node, parts: Node[]): OptionDraft[] {
  const { project } = resolver;
  const given = parts.filter(({ kind }) => kind !== "function");
  const texts = given.map((node) =>
    node.kind === "template" ? textOf(project, node).replaceAll("{}", GAP) : (constantOf(project, node) ?? ""),
  );
  const spellings = texts.map((text) => SPELLING.exec(text)).filter((found) => found !== null);
  if (spellings.length === 0) return [];
  const help = texts.filter((text) => text && !SPELLING.test(text) && !text.startsWith("=")).join(" ");
  const choices = textsAt(
    project,
    given.find(({ kind }) => kind === "array"),
  );
  return [
    {
      node: declaration,
      names: spellings.flatMap(([, dashes, negatable, name = ""]) =>
        dashes === "-" ? `-${name[0]}` : [`--${name}`, ...(negatable ? [`--no-${name}`] : [])],
      ),
      // A helper may look the description up elsewhere.
      help: help || (nameOf(declaration).endsWith("option") ? helpOf(undefined) : null),
      type: spellings.some(([, , , , rest]) => rest) ? undefined : "boolean",
      choices: choices.length > 0 ? choices : undefined,
    },
  ];
}

/** The rows of a table that is spread into the parser: `table.each { |row| opts.on(*row) }`. */
function tabledOptions(resolver: Resolver, code: Code): OptionDraft[] {
  const isSpread = (node: Node) => node.kind !== "string" && node.kind !== "template";
  const spreadsRows = code.all("call").some((call) => {
    const given = DECLARES.test(nameOf(call))
      ? positionalArguments(call).filter(({ kind }) => kind !== "function")
      : [];
    return given.length === 1 && given.every(isSpread);
  });
  if (!spreadsRows) return [];
  const rows = code.all("array").flatMap(({ items }) => items.filter((item) => item.kind === "array"));
  return rows.flatMap((row) => {
    const [first] = row.items;
    const isOption = first?.kind === "string" && SPELLING.test(constantOf(resolver.project, first) ?? "");
    return isOption ? optionOf(resolver, row, row.items) : [];
  });
}

const parserIn = (code: Code) =>
  code
    .all("call")
    .find(
      ({ callee }) =>
        callee.kind === "member" && callee.name === "new" && /^Opt(?:ionParser|Parse)$/.test(nameOf(callee.object)),
    );

export const optionParser: ParserAdapter = {
  name: "OptionParser",
  languages: ["ruby"],
  triggers: ["OptionParser.new", "OptParse.new"],
  read(resolver) {
    const { project, program } = resolver;
    const optionsIn = (code: Code) =>
      code
        .all("call")
        .flatMap((call) => (DECLARES.test(nameOf(call)) ? optionOf(resolver, call, positionalArguments(call)) : []));
    const files = resolver.codeWith(["OptionParser", "OptParse", '.on("-', ".on('-", '.on "-', ".on '-"]);
    const shared = files.filter((code) => !parserIn(code)).flatMap(optionsIn);
    for (const code of files) {
      const parser = parserIn(code);
      if (!parser) continue;
      const draft = resolver.command("OptionParser", parser);
      const owner = enclosing(parser, "class")?.name.split("::").at(-1);
      draft.options = [...optionsIn(code), ...tabledOptions(resolver, code), ...shared];
      draft.isParsed =
        code.path === program.entry.path ||
        project.mentions(program.entry.path, [`:${owner}.`, ` ${owner}.`, `\n${owner}.`]);
    }
  },
};
