import {
  absent,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type Surface,
  within,
  wordsOf,
} from "../kit/index.ts";
import { server } from "../service/server.ts";
import { contextOf, isCompared, isLookedUp, textUnder } from "../signs/positions.ts";
import { callTo, type Sign, searchSigns } from "../signs/signs.ts";
import { isProvidersAnswer, ofProgramCredentials, STORED } from "./issued.ts";
import { isKeyTable, KEY_TABLE_IN_CODE } from "./key-tables.ts";
import { REVOKED_ACCOUNTS } from "./revoking.ts";

const LIMIT_FIELD =
  /^_?(?:scopes?|permissions?|abilities|capabilities|is_?read_?only|read_?only|access_?level|roles?|role_?id|policies|privileges|acls?|allowed_?(?:actions|paths|routes|endpoints))$/i;

const TOKEN_TYPE = /\b(?:api key|token|access key|service account)s?(?: entity| model| base| create)?$/;

const LIMIT_COLUMN =
  /^[ \t]{0,40}(?:t\.\w{1,12} ["':]|[`"[])?(?:scopes?|permissions?|abilities|read_?only|is_read_only)\b/im;

/** Parsers, sharing rules and calls to other services have scopes too. */
function isAboutCredentials(node: Node): boolean {
  const around = `${contextOf(node)} ${wordsOf(textUnder(node))}`;
  return (
    !/\b(?:client|provider|integrations?|parser|compiler)\b/.test(contextOf(node)) &&
    (!/^(?:has(?:Any)?|check|verify)_?scopes?\??$/i.test(nameOf(node)) ||
      /\b(?:tokens?|keys?|o?auth\w{0,12}|jwt|claims|guard|middleware)\b/.test(around))
  );
}

function isFieldOfToken(field: Node): boolean {
  const type = enclosing(field, "class");
  if (!type || field.kind !== "binding" || enclosing(field, "function")) return false;
  const isPayload = type.flavor === "alias" && !STORED.test(contextOf(field));
  return !isPayload && TOKEN_TYPE.test(wordsOf(type.name)) && !isProvidersAnswer(type);
}

const RIGHT_TOKEN = /^(?:read|write|delete|upload)_?(?:tokens?|api_?keys?)$/i;

/** Beside the token for one right, the same settings hold a token for others. */
function hasOtherToken(field: Node): boolean {
  const others = enclosing(field, "class")?.members.filter((one) => one !== field && one.kind === "binding") ?? [];
  return others.some((one) => /^(?:auth|admin|api|read|write)_?(?:tokens?|(?:api_?)?keys?)$/i.test(nameOf(one)));
}

/** In the statement that makes the key's table, or among what its factory is given. */
function hasLimitColumn(table: Node): boolean {
  const holder = parentOf(table);
  if (table.kind === "string" && table.value.includes(" ")) {
    const start = table.value.search(/create table [^(]{0,40}api_?(?:key|token)/i);
    return LIMIT_COLUMN.test(table.value.slice(start).split(";", 1)[0] ?? "");
  }
  const given = holder?.kind === "call" ? holder.args : [];
  return (
    within(given, "field").some(({ name }) => LIMIT_FIELD.test(name)) ||
    within(given, "string").some(({ value }) => LIMIT_FIELD.test(value))
  );
}

const SCOPES: Sign[] = [
  callTo(
    "scopes",
    "tokenCan tokenCant needs_scope RequireScopes RequiresScope hasAnyScope has_scope has_scopes check_scope check_scopes verifyScope verify_scope Passport.tokensCan SecurityScopes TokenHasScope TokenHasReadWriteScope RequireScope RequiredScope requireScope requireScopes require_scope require_scopes hasScope HasScope has_scope? checkScope checkScopes requiredScopes optional_scopes",
    {
      where: isAboutCredentials,
    },
  ),
  { label: "scopes", triggers: ["TokenHas"], languages: ["python"], reads: /TokenHas(?:ReadWrite|Resource)?Scope$/ },
  {
    label: "scopes",
    triggers: ["insufficient_scope"],
    text: /\binsufficient_scope\b/,
    where: (node) => !isCompared(node) && isAboutCredentials(node),
  },
  {
    label: "scopes",
    triggers: ["invalid_scope"],
    beside: ["unsupported_grant_type"],
    text: /^invalid_scope$/,
    where: (node) => !isCompared(node) && isAboutCredentials(node),
  },
  callTo("scopes", "ApiScope", { languages: ["csharp"] }),
  {
    label: "abilities",
    triggers: ["'abilities:", "'ability:", "'scopes:", "'scope:"],
    languages: ["php"],
    text: /^(?:abilit(?:y|ies)|scopes?):[\w-]/,
  },
  {
    label: "access lists",
    triggers: ["acl_check", "ACLCheck", "check_acl", "CheckACL", "checkAcl"],
    languages: ["c", "cpp", "go", "rust"],
    definesFunction: /\b(?:acl check|check acl)\b(?! (?:user )?(?:password|credentials))/,
    where: (_node, project) => project.get(server)?.hasWireProtocol === true,
  },
  callTo("scopes", "doorkeeper_authorize!", { given: /\S/ }),
  callTo("scopes", "Security", { triggers: ["scopes=["], languages: ["python"], given: /\bscopes \S/ }),
  callTo("scopes", "RequireClaim", { given: /^(?:scope|scp)\b/ }),
  callTo("abilities", "createToken", {
    languages: ["php"],
    where: (node) => node.kind === "call" && node.args[1]?.kind === "array" && /\w/.test(textUnder(node.args[1])),
  }),
  { label: "scopes", triggers: ["SCOPE_"], text: /(?:^|')SCOPE_[a-z]/ },
  {
    label: "limits on a token",
    triggers: ["token", "apikey", "api_key", "AccessKey", "ServiceAccount"],
    pattern: /(?:class|struct|type|interface) \w{0,30}(?:Token|Key|ServiceAccount)/,
    key: new RegExp(`${LIMIT_FIELD.source}|^scope_?(?!id|name|type|key|uuid)[a-z]+$`, "i"),
    where: isFieldOfToken,
  },
  {
    label: "limits on a token",
    triggers: [
      ".scope",
      ".permissions",
      "->scope",
      "->permissions",
      ".abilities",
      "->abilities",
      ".readonly",
      ".read_only",
    ],
    beside: ["forbidden", "403", "PermissionDenied", "AccessDenied", "unauthorized"],
    pattern: /(?:token|api_?key|claims)\??(?:\.|->)(?:scope|permissions|abilities|read_?only)/i,
    reads: /(?:token|api_?key)\.(?:scopes|permissions|abilities|read_?only)$|claims\.(?:scopes?|permissions)$/i,
    where: (node) =>
      isLookedUp(node) && !/\b(?:client|providers?|integrations?|parser|oidc|sso|callback)\b/.test(contextOf(node)),
  },
  {
    label: "a kind of token for each right",
    triggers: ["read", "write", "delete", "upload"].flatMap((right) => [
      `${right}_token`,
      `${right}token`,
      `${right}_api_key`,
    ]),
    path: /config|settings|auth|option/i,
    key: RIGHT_TOKEN,
    where: (node) => node.kind === "binding" && parentOf(node)?.kind === "class" && hasOtherToken(node),
  },
  {
    ...KEY_TABLE_IN_CODE,
    label: "limits on a token",
    where: (node, project) => KEY_TABLE_IN_CODE.where?.(node, project) === true && hasLimitColumn(node),
  },
  {
    label: "a key with a group's rights",
    triggers: ["fullAccess", "full_access"],
    path: /api_?-?(?:key|token)/i,
    reads: /(?:^|\.)full_?access$/i,
  },
  {
    label: "a read-only key",
    triggers: ["readonly", "read_only"],
    pattern: /(?:key|token)_?read_?only|read_?only_?(?:(?:api|master|admin|access|auth)_?)?(?:key|token)/i,
    key: /(?:key|token)_?read_?only$|read_?only_?(?:(?:api|master|admin|access|auth)_?)?(?:key|token)$/i,
  },
  {
    label: "a read-only role",
    triggers: ["view-only", "view_only", "read-only", "read_only", "viewer"],
    path: /role|perm|auth|user|const|acl|access/i,
    pattern: /["':](?:(?:view|read)[-_]only|viewer)\b/i,
    text: /^(?:(?:view|read)[-_]only|viewer)$/i,
    where: (node) => /\b(?:roles?|permissions?|acl)\b/.test(contextOf(node)),
  },
  {
    label: "a permission that a token needs",
    triggers: [
      "TokenScope",
      "token_scope",
      "ApiKeyPermission",
      "ApiKeyScope",
      "ApiKeyRole",
      "TokenPermission",
      "TokenRestriction",
      "ApiKeyRestriction",
    ],
    definesType: /\b(?:token|api key) (?:scope|permission|restriction)s?$|\bapi key roles?$/,
  },
];

const SECRET_FIELD = /\b(?:password(?: hash)?|secret|token|(?:api|public|access) keys?)$/;
const RIGHTS_FIELD =
  /^(?:scopes|permissions|perms|permissions map|privileges|acls?|roles|allowed (?:actions|paths|routes|methods))$/;
const IDENTITY = /\b(?:user|account|client|access|identity|principal|credentials?)(?: (?:config|entity|model))?$/;

function holdsSecretAndRights(node: Node): boolean {
  const fields = node.kind === "class" ? node.members.filter(({ kind }) => kind === "binding") : [];
  const names = fields.map((field) => wordsOf(nameOf(field)));
  return (
    names.some((name) => SECRET_FIELD.test(name)) &&
    names.some((name) => RIGHTS_FIELD.test(name)) &&
    !/\b(?:o?auth ?2|oauth|oidc|providers?|integrations?|sdk)\b/.test(contextOf(node)) &&
    !names.some((name) => /^(?:client secret|token url|redirect ur[il]|refresh token)$/.test(name))
  );
}

const ACCOUNT_RIGHTS: Sign = {
  label: "the permissions of an account",
  triggers: ["permissions", "scopes", "roles", "privileges", "perms"],
  path: /auth|user|account|access|admin|acl|security|identity/i,
  pattern:
    /(?:class|struct|type) \w{0,20}(?:User|Account|Client|Access|Identity|Principal|Credential)s?(?:Config|Entity|Model)?\b/,
  definesType: IDENTITY,
  where: holdsSecretAndRights,
};

/** The header is compared with a setting, so every program has the same key, whatever accounts people have. */
const SHARED_KEY: Sign = {
  label: "one shared key",
  triggers: ["x-api-key"],
  text: /^x-api-key$/i,
  where(node) {
    const lookup = parentOf(node);
    const comparison = lookup && isCompared(lookup) ? parentOf(lookup) : undefined;
    return within(comparison ?? [], "name").some(({ name }) => /^(?:settings|config|cfg|env|process)$/i.test(name));
  },
};

/** Where no keys are managed, the account is the credential. A managed key needs limits of its own. */
function limitedAccounts(project: Project, surface: Surface): Fact {
  const issued = project.fact("auth.revocable", surface);
  const hasKeys = issued.state === "present" && issued.detail !== REVOKED_ACCOUNTS;
  const found = hasKeys ? absent() : searchSigns(project, surface, [ACCOUNT_RIGHTS]);
  return found.state === "present" && searchSigns(project, surface, [SHARED_KEY]).state !== "present"
    ? found
    : absent();
}

export const scoped = ofProgramCredentials(
  "auth.scoped",
  SCOPES,
  (words, columns) => isKeyTable(words, columns) && LIMIT_COLUMN.test(columns()),
  limitedAccounts,
);
