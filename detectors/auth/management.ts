import { clis } from "../commands/clis.ts";
import { declaredTable, type TableTest } from "../data/schema.ts";
import {
  absent,
  citeEach,
  enclosing,
  type Fact,
  type FactDetector,
  firstOf,
  type Model,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  wordsOf,
} from "../kit/index.ts";
import { server } from "../service/server.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";

const KEY_WORDS = [
  "apikey",
  "api_key",
  "apitoken",
  "api_token",
  "accesstoken",
  "access_token",
  "accesskey",
  "access_key",
  "serviceaccount",
  "service_account",
  "PersonalToken",
  "AppPassword",
];
const MANAGED_KEY =
  "(?:api (?:access )?(?:key|token)|(?:personal )?access (?:token|key)|personal token|service account|app password)s?";
const KEY_TABLE = /^(?:user )?(?:api (?:key|token)|personal access token)s?$/;
const TOKEN_TABLE = /\b(?:tokens?|(?:api|access|auth|app) keys?)$/;
const OTHERS_TOKEN =
  /\b(?:push|device|fcm|invit\w{1,6}|reset|refresh|share|session|csrf|verif\w{1,8}|registration|provider|integration)s?\b/;
const LABEL_COLUMN = /^[ \t]{0,40}(?:t\.\w{1,12} ["':]|[`"[])?(?:name|label|description|note|title)\b/im;
const isTokenName = (words: string) => TOKEN_TABLE.test(words) && !OTHERS_TOKEN.test(words);

/** A token that its owner names is one of several, each for a client. */
const isKeyTable: TableTest = (words, columns) =>
  KEY_TABLE.test(words) ||
  (isTokenName(words) && LABEL_COLUMN.test(columns()) && /user|owner|account/i.test(columns()));

function isNamedToken(type: Node): boolean {
  const fields = type.kind === "class" ? type.members.map((member) => wordsOf(nameOf(member))) : [];
  return (
    isTokenName(wordsOf(nameOf(type))) &&
    fields.some((field) => /^(?:name|label|description|note)$/.test(field)) &&
    fields.some((field) => /^(?:user|owner|account)(?: id)?$/.test(field)) &&
    !isProvidersAnswer(type)
  );
}

const STORED = /\b(?:models?|entity|entities|schema|domain|db|database|dao|store|repository)\b/;

/** These facts are about the credentials that programs sign in with, so they need some. */
function ofProgramCredentials(id: string, signs: Sign[], isTable: TableTest, more?: Model<Fact>): FactDetector {
  return {
    id,
    detect(project, surface) {
      const signIn = project.fact("auth.for-programs", surface);
      if (signIn.state === "absent") return absent();
      return firstOf(
        () => searchSigns(project, surface, signs),
        () => declaredTable(project, isTable),
        () => (more ? project.get(more) : absent()),
      );
    },
  };
}

const OAUTH_SERVERS: Sign[] = [
  { label: "its own OAuth2 tokens", triggers: ["oauth2_provider"], text: /^oauth2_provider$/ },
  {
    label: "its own OAuth2 tokens",
    triggers: ["unsupported_grant_type"],
    beside: ["invalid_client"],
    text: /^unsupported_grant_type$/,
    where: (node) => !isCompared(node) && !/\b(?:client|sdk)\b/.test(contextOf(node)),
  },
  { label: "its own OAuth2 tokens", route: /^(?:POST|ANY) .{0,80}\/oauth2?\/revoke$/ },
  { label: "its own OAuth2 tokens", starter: /oauth2?-server-bundle$/ },
  callTo(
    "its own OAuth2 tokens",
    "use_doorkeeper Doorkeeper.configure AddOpenIddict AddIdentityServer OAuth2AuthorizationServerConfigurer Passport.tokensCan",
  ),
  library(
    "its own OAuth2 tokens",
    "oidc-provider oauth2orize @node-oauth/oauth2-server github.com/ory/fosite github.com/go-oauth2/oauth2 oauth2_provider League\\OAuth2\\Server",
  ),
];

const REVOKES = /\b(?:tokens?|api ?keys?|access keys?|service accounts?) (?:revoke|delete|remove|rm|del|expire)$/;

const revokingCommand: Model<Fact> = (project) => {
  const commands = project.get(clis).flatMap((cli) => cli.commands);
  const revoking = commands.filter(({ path }) => REVOKES.test(wordsOf(path.join(" "))));
  return presentIf(citeEach(project, revoking, 1), "a command that revokes one");
};

const DOCUMENTED_REVOKING: Claim = {
  triggers: ["revok"],
  says: /\brevok\w{1,4} (?:\w{1,12} ){0,3}(?:API|access) (?:key|token)|\b(?:API|access) (?:key|token)s?\b.{0,60}\brevok/i,
  signs: [
    {
      label: "managed keys",
      triggers: ["revoke", "deletetoken", "delete_token", "deletekey", "delete_key"],
      path: /token|key|auth/i,
      definesFunction: /^(?:handle )?(?:revoke(?: (?:token|key))?|delete (?:token|key))$/,
      where: (node) => !/\b(?:client|providers?|integrations?|sessions?|refresh)\b/.test(contextOf(node)),
    },
  ],
};

function documentedRevoking(project: Project): Fact {
  const surface = project.surface("service");
  return surface ? searchClaim(project, surface, DOCUMENTED_REVOKING) : absent();
}

const REVOKED_ACCOUNTS = "an account for each client";

export const revocable = ofProgramCredentials(
  "auth.revocable",
  [
    {
      label: "a route that revokes one",
      route:
        /^DELETE .{0,200}\/(?:(?:api|access|personal|app|auth)[-_]?)?(?:access[-_]?)?(?:tokens?|service[-_]?accounts?)(?:\/[:{<][^/]{0,60}){0,2}$|^DELETE .{0,200}(?:api[-_]?keys?|auth\/keys|access[-_]?keys?)(?:\/[:{<][^/]{0,60})?$|^(?:POST|ANY|PUT) .{0,200}(?:tokens?|api[-_]?keys?)\/(?:[:{<][^/]{0,60}\/)?(?:revoke|delete)|(?:revoke|rotate)[-_]?api[-_]?key/i,
      unless:
        /push|device|fcm|invit|reset|refresh|share|session|^DELETE (?:\/(?:api|v\d|auth|oauth2?)){0,3}\/token$|(?:auth|oauth2?)\/token$/i,
    },
    {
      label: "managed keys",
      triggers: KEY_WORDS,
      pattern:
        /(?:revoke|delete|remove)_?\w{0,12}(?:api_?(?:key|token)|access_?(?:token|key)|service_?account|app_?password)/i,
      definesFunction: new RegExp(`^(?:handle )?(?:revoke|delete|remove) (?:user |an? )?${MANAGED_KEY}\\b`),
      where: (node) => !/\b(?:client|provider|integrations?|oauth|cookie|session)\b/.test(contextOf(node)),
    },
    {
      label: "managed keys",
      triggers: ["HasApiTokens"],
      languages: ["php"],
      extends: /HasApiTokens$/,
      uses: /^Laravel\\(?:Sanctum|Passport)/,
    },
    {
      label: "managed keys",
      triggers: ["rest_framework.authtoken", "rest_framework_api_key", "knox"],
      text: /^(?:rest_framework\.authtoken|rest_framework_api_key|knox)$/,
    },
    ...OAUTH_SERVERS,
    {
      label: "managed keys",
      triggers: KEY_WORDS,
      pattern: /(?:class|struct|type) \w{0,20}(?:Api|API|Access|Service|Personal|App)(?:Key|Token|Acc|Password)/,
      definesType: new RegExp(`^(?:user |project |team )?${MANAGED_KEY}(?: entity| model)?$`),
      where: (node) =>
        (STORED.test(contextOf(node)) || (node.kind === "class" && /Model|Record|Entity/.test(node.bases.join()))) &&
        !(node.kind === "class" && node.flavor === "alias" && node.members.length === 0) &&
        !isProvidersAnswer(node),
    },
    {
      label: "a token for each client",
      triggers: ["token"],
      pattern: /(?:generate|create|issue)_?(?:app(?:lication)?|client)_?token/i,
      calls: /(?:^|\.)(?:generate|create|issue)_?(?:app(?:lication)?|client)_?token$/i,
    },
    {
      label: "managed keys",
      triggers: ["revoke_key", "revoke_api", "revokeapi", "deleteapi", "delete_api", "from api_key", "from api_token"],
      text: /^revoke_keys?$|^(?:revoke|delete)_?api_?(?:key|token)s?$|^delete from api_(?:key|token)s?\b/i,
    },
    {
      label: "a route that revokes one",
      route:
        /^DELETE .{0,200}\/(?:auth[-_]?keys?|app[-_]?passwords?|api[-_]?clients?|oauth2?[/_-](?:applications|apps|clients))\/[:{<][^/]{0,60}$|\/(?:delete|remove|revoke)[-_]?(?:api|access|personal|auth|app)[-_]?(?:key|token)\b/i,
    },
    {
      label: "a method that revokes one",
      route:
        /^RPC .{0,200}(?:revoke|delete|expire)_?(?:api_?(?:key|token)|(?:personal_?|user_?)?access_?(?:token|key)|service_?account)s?$/i,
    },
    {
      label: "managed keys",
      triggers: ["Token"],
      pattern: /(?:class|struct|type) \w{0,20}Tokens?\b/,
      definesType: /\btokens?$/,
      where: (node) => STORED.test(contextOf(node)) && isNamedToken(node),
    },
    {
      label: REVOKED_ACCOUNTS,
      triggers: ["revoked", "revocation"],
      pattern: /(?:user|client|key|cert\w{0,7})_?(?:is_?)?revoked\w{0,9}\(/i,
      definesFunction: /^(?:check|is) (?:user|client|api key|cert(?:ificate)?) (?:is )?revoked\b/,
    },
    callTo("managed keys", "apiKey", { triggers: ["better-auth/plugins", "@better-auth/api-key"] }),
    {
      label: "a key for each bot",
      triggers: ["bot_key", "bot_token", "BotToken"],
      pattern: /(?:reset|regenerate|revoke)_?bot/i,
      definesFunction: /^(?:reset|regenerate|revoke) bot (?:key|token)$/,
    },
    {
      label: REVOKED_ACCOUNTS,
      triggers: ['"deleteClient"', '"deluser"'],
      path: /acl|sec|auth/i,
      text: /^(?:deleteClient|deluser)$/,
      where: (node) => isCompared(node) || /cmp$/.test(nameOf(parentOf(node))),
    },
  ],
  isKeyTable,
  (project) =>
    firstOf(
      () => project.get(revokingCommand),
      () => documentedRevoking(project),
    ),
);

/** The fields of what another service's token endpoint answers. */
function isProvidersAnswer(type: Node | undefined): boolean {
  const fields = type?.kind === "class" ? type.members.map((member) => wordsOf(nameOf(member))) : [];
  return fields.includes("expires in") || fields.includes("token type") || fields.includes("refresh token");
}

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
    (!/^(?:has|check)_?scopes?\??$/i.test(nameOf(node)) ||
      /\b(?:tokens?|keys?|o?auth\w{0,12}|jwt|claims|guard|middleware)\b/.test(around))
  );
}

const SCOPES: Sign[] = [
  callTo(
    "scopes",
    "tokenCan Passport.tokensCan SecurityScopes TokenHasScope TokenHasReadWriteScope RequireScope RequiredScope requireScope requireScopes require_scope require_scopes hasScope HasScope has_scope? checkScope checkScopes requiredScopes optional_scopes",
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
    definesFunction: /\b(?:acl check|check acl)\b(?! password)/,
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
    key: LIMIT_FIELD,
    where: (node) => {
      const type = enclosing(node, "class");
      const isPayload = type?.flavor === "alias" && !STORED.test(contextOf(node));
      return (
        !isPayload &&
        TOKEN_TYPE.test(wordsOf(type?.name ?? "")) &&
        !isProvidersAnswer(type) &&
        node.kind === "binding" &&
        !enclosing(node, "function")
      );
    },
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
    triggers: ["TokenScope", "token_scope", "ApiKeyPermission", "ApiKeyScope", "ApiKeyRole", "TokenPermission"],
    definesType: /\b(?:token|api key) (?:scope|permission)s?$|\bapi key roles?$/,
  },
];

const SECRET_FIELD = /\b(?:password(?: hash)?|secret|token|(?:api|public|access) keys?|nkey)$/;
const RIGHTS_FIELD = /^(?:scopes|permissions|perms|privileges|acls?|roles|allowed (?:actions|paths|routes|methods))$/;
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

/** Where no keys are managed, the account is the credential. A managed key needs limits of its own. */
const limitedAccounts: Model<Fact> = (project) => {
  const surface = project.surface("service");
  if (!surface) return absent();
  const issued = project.fact("auth.revocable", surface);
  const hasKeys = issued.state === "present" && issued.detail !== REVOKED_ACCOUNTS;
  const found = hasKeys ? absent() : searchSigns(project, surface, [ACCOUNT_RIGHTS]);
  return found.state === "present" ? found : absent();
};

export const scoped = ofProgramCredentials(
  "auth.scoped",
  SCOPES,
  (words, columns) => isKeyTable(words, columns) && LIMIT_COLUMN.test(columns()),
  limitedAccounts,
);
