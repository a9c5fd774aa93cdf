import type { TableTest } from "../data/schema-files.ts";
import { dotted, type Node, nameOf, parentOf, wordsOf } from "../kit/index.ts";
import { contextOf } from "../signs/positions.ts";
import type { CodeSign } from "../signs/signs.ts";
import { fieldsOf, isProvidersAnswer, STORED } from "./issued.ts";

const KEY_TABLE = /^(?:user )?(?:api (?:key|token)|personal access token)s?$/;
const TOKEN_TABLE = /\b(?:tokens?|(?:api|access|auth|app) keys?)$/;
export const OTHERS_TOKEN =
  /\b(?:push|device|fcm|invit\w{1,6}|reset|refresh|share|session|csrf|verif\w{1,8}|registration|provider|integration)s?\b/;

const LABEL_COLUMN = /^[ \t]{0,40}(?:t\.\w{1,12} ["':]|[`"[])?(?:name|label|description|note|title)\b/im;
const isTokenName = (words: string) => TOKEN_TABLE.test(words) && !OTHERS_TOKEN.test(words);

/** A token that its owner names is one of several, each for a client. */
export const isKeyTable: TableTest = (words, columns) =>
  KEY_TABLE.test(words) ||
  (isTokenName(words) && LABEL_COLUMN.test(columns()) && /user|owner|account/i.test(columns()));

export function isNamedToken(type: Node): boolean {
  const fields = fieldsOf(type);
  return (
    isTokenName(wordsOf(nameOf(type))) &&
    fields.some((field) => /^(?:name|label|description|note)$/.test(field)) &&
    fields.some((field) => /^(?:user|owner|account)(?: id)?$/.test(field)) &&
    !isProvidersAnswer(type)
  );
}

export function isStoredKey(type: Node): boolean {
  if (type.kind !== "class" || (type.flavor === "alias" && type.members.length === 0)) return false;
  return (STORED.test(contextOf(type)) || /Model|Record|Entity/.test(type.bases.join())) && !isProvidersAnswer(type);
}

const MAKES_TABLE =
  /(?:create_?table|(?:pg|mysql|sqlite)Table|^Schema\.create|^(?:mongoose\.)?model|\.define|^__tablename__)$/i;

function namesTable(node: Node): boolean {
  const isStatement = node.kind === "string" && node.value.includes(" ");
  const holder = parentOf(node);
  const isSubject = holder?.kind !== "call" || holder.args[0] === node;
  const maker = holder?.kind === "call" ? dotted(holder.callee) : nameOf(holder);
  return isStatement || (isSubject && MAKES_TABLE.test(maker));
}

/** A table of keys that a migration, a statement or an ORM's factory declares. */
export const KEY_TABLE_IN_CODE: CodeSign = {
  label: "managed keys",
  triggers: ["api_key", "api_token", "apikey", "apitoken"],
  pattern: /(?:table|create|tablename__|model)[^\n]{0,30}api_?(?:key|token)/i,
  text: /^(?:user_)?api_?(?:key|token)s?$|create table (?:if not exists )?[`"]?(?:user_)?api_?(?:key|token)s?\b/i,
  where: namesTable,
};
