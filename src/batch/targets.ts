import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf, ScanError } from "../errors.ts";
import { type Address, isUrl, parseAddress } from "../remote/address.ts";

export interface Target {
  /** The same for every spelling of one repository, and safe as a folder's name. */
  id: string;
  name: string;
  address: Address;
}

export interface TargetList {
  targets: Target[];
  refused: { line: number; message: string }[];
}

const LONGEST_LINE = 2_000;
const LONGEST_SLUG = 80;
const SHORTHAND = /^\w[\w-]*\/[\w.-]+\/?$/;
const WITHOUT_SCHEME = /^\w[\w-]*(?:\.[\w-]+)+(?::\d+)?\/\S+$/;
const SPELLED_AS_PATH = /^(?:\.\.?(?:$|[\\/])|[\\/]|~\/|[A-Za-z]:[\\/])/;
const SCP_START = /^[\w.-]+@([\w.-]+):/;
/** On GitLab, what follows is a page of the repository. */
const PAGE_MARK = "/-/";
/** Where `owner/name` is the whole repository, in any case, and what follows is a page of it. */
const TWO_PART_FORGES = ["github.com", "codeberg.org", "bitbucket.org"];

/** Reads a list as people type it. Paths are relative to `base`, and the first spelling of a repository wins. */
export function parseTargets(text: string, base: string): TargetList {
  if (text.includes("\0")) throw new ScanError("unreadable", "the list of targets is not UTF-8 text");
  const targets = new Map<string, Target>();
  const refused: TargetList["refused"] = [];
  for (const [index, line] of text.split(/\r\n|[\r\n]/).entries()) {
    try {
      const word = withoutDecoration(line);
      const target = word ? targetOf(urlOf(word, base)) : undefined;
      if (target && !targets.has(target.id)) targets.set(target.id, target);
    } catch (error) {
      refused.push({ line: index + 1, message: messageOf(error) });
    }
  }
  return { targets: [...targets.values()], refused };
}

/** Without its comment, list mark, final comma and quotes. */
function withoutDecoration(line: string): string {
  const [content = ""] = line.split(/(?:^|\s)#/, 1);
  if (content.length > LONGEST_LINE) throw new Error(`it is over ${LONGEST_LINE} characters`);
  const item = content
    .trim()
    .replace(/^[-*]\s+/, "")
    .replace(/[,;]$/, "");
  return item.replace(/^["'<](.*)["'>]$/, "$1").trim();
}

function urlOf(word: string, base: string): string {
  if (isUrl(word)) {
    if (/[\s,]/.test(word)) throw new Error("it has more than one target; give one a line");
    return word;
  }
  const path = resolve(base, word.replace(/^~(?=\/)/, homedir));
  if (SPELLED_AS_PATH.test(word) || existsSync(path)) return pathToFileURL(path).href;
  if (SHORTHAND.test(word)) return `https://github.com/${word}`;
  if (WITHOUT_SCHEME.test(word)) return `https://${word}`;
  // Not quoted, because it may be a mistyped URL with a password.
  throw new Error("it is no URL, owner/name or existing folder");
}

function targetOf(url: string): Target {
  const address = parseAddress(url);
  const { protocol, hostname, port, pathname } = new URL(address.shown.replace(SCP_START, "ssh://$1/"));
  const host = hostname.toLowerCase().replace(/^www\./, "");
  const isTwoPart = TWO_PART_FORGES.includes(host);
  const written = protocol === "file:" ? fileURLToPath(address.shown) : (pathname.split(PAGE_MARK)[0] ?? "");
  const parts = written.split(/[\\/]/).filter((part) => part !== "" && part !== ".git");
  const path = (isTwoPart ? parts.slice(0, 2) : parts).join("/").replace(/\.git$/, "");
  if (path === "" || (isTwoPart && parts.length < 2)) throw new Error("it names no repository");

  const name = protocol === "file:" ? (path.split("/").at(-1) ?? path) : path;
  const id = idOf(name, [host, port, isTwoPart ? path.toLowerCase() : path].join("/"));
  const isPage = protocol.startsWith("http") && (parts.length > path.split("/").length || pathname.includes(PAGE_MARK));
  return { id, name, address: isPage ? parseAddress(new URL(`/${path}`, address.full).href) : address };
}

/** It names the project's folder in a store, so it must never change. */
function idOf(name: string, identity: string): string {
  const slug = name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, LONGEST_SLUG)
    .replace(/^-|-$/g, "");
  return `${slug || "project"}-${hash("sha256", identity).slice(0, 8)}`;
}
