import { expect, test } from "vitest";
import { scanFiles } from "../support-cli.mjs";

const MARGIN = /^ {6}/gm;

/**
 * One test a row: its name, its files, and a line for each command with its own options. The order of both is free,
 * the parser's own help is left out, what is hidden is in brackets, and an incomplete command ends in `…`.
 */
export function inventories(manifest, rows) {
  test.each(rows)("%s", async (_name, files, expected) => {
    const sources = Object.fromEntries(
      Object.entries(files).map(([path, source]) => [path, `${source.replace(MARGIN, "")}\n`]),
    );
    const { clis } = await scanFiles([manifest, sources], "portability");
    expect(clis[0]?.commands.map(lineOf).filter(Boolean).sort()).toEqual(expected.toSorted());
  });
}

const shown = (hidden, words) => (hidden ? `(${words})` : words);

function lineOf({ path, hidden, options, complete }) {
  const own = options.filter(({ long }) => long !== "--help");
  const spelled = own.map(({ long, short, hidden }) => shown(hidden, [long, short].filter(Boolean).join("/")));
  return [shown(hidden, path.join(" ")), ...spelled.sort(), complete ? "" : "…"].filter(Boolean).join(" ");
}
