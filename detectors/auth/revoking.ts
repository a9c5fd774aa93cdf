import { clis } from "../commands/clis.ts";
import {
  citeEach,
  type Fact,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  wordsOf,
} from "../kit/index.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { callTo } from "../signs/signs.ts";
import { ofProgramCredentials, STORED } from "./issued.ts";
import { isKeyTable, isNamedToken, isStoredKey, KEY_TABLE_IN_CODE, OTHERS_TOKEN } from "./key-tables.ts";
import { OAUTH_SERVERS } from "./oauth-servers.ts";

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

const REVOKES_KIND_OF_TOKEN =
  /^(?:handle )?(?:revoke|delete|remove|destroy) (?:permanent|personal|named|bot|agent|service|app(?:lication)?|api user|user api) (?:token|key)s?$/;
const OF_OTHERS = /\b(?:client|providers?|integrations?|oauth|cookie|session)\b/;
const OWNER = /\b(?:users?|accounts?|apps?|projects?|teams?|clients?|members?)\b/;

/** The one key of a whole server is no client's. */
function belongsToOwner(node: Node): boolean {
  const body = node.kind === "function" ? wordsOf(textUnder([...node.parameters, ...node.body])) : "";
  return OWNER.test(body) && !/\b(?:config\w{0,7}|providers?|integrations?)\b/.test(`${contextOf(node)} ${body}`);
}

const REVOKES = /\b(?:tokens?|api ?keys?|access keys?|service accounts?) (?:revoke|delete|remove|rm|del|expire)$/;

function revokingCommand(project: Project): Fact {
  const commands = project.get(clis).flatMap((cli) => cli.commands);
  const revoking = commands.filter(({ path }) => REVOKES.test(wordsOf(path.join(" "))));
  return presentIf(citeEach(project, revoking, 1), "a command that revokes one");
}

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

/** `keys` could be any kind, until the docs have users make API keys. */
const DOCUMENTED_KEYS: Claim = {
  triggers: ["api key"],
  says: /\b(?:creat|generat|manag|delet)\w{1,4} (?:\w{1,8} ){0,2}API keys?\b/i,
  signs: [
    {
      label: "a route that revokes one",
      route: /^DELETE (?:\/(?:api|v\d|admin|auth|users?|me|account|settings)){0,4}\/keys\/[:{<][^/]{0,60}$/,
    },
  ],
};

/** The label of a server whose clients have accounts and no keys. */
export const REVOKED_ACCOUNTS = "an account for each client";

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
      where: (node) => !OF_OTHERS.test(contextOf(node)),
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
      where: isStoredKey,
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
    KEY_TABLE_IN_CODE,
    {
      label: "managed keys",
      triggers: ["revoke", "delete", "destroy"],
      path: /(?:rout\w{1,3}|controllers?|handlers?|resolvers?|services?)\/(?:\w{1,20}\/)?api[-_]?(?:key|token)s?(?:[._-]?(?:controller|service|router|handler))?\.\w{1,4}$/i,
      definesFunction: /^(?:revoke|delete|destroy)$/,
      key: /^(?:revoke|delete)$/,
      where: (node) => !OF_OTHERS.test(contextOf(node)),
    },
    {
      label: "managed keys",
      triggers: ["listtokens", "list_tokens", "getusertokens", "get_user_tokens"],
      pattern: /(?:revoke|delete)_?(?:user_?)?token/i,
      definesFunction: /^(?:handle )?(?:revoke|delete) (?:user )?token$/,
      where: (node) => !OF_OTHERS.test(contextOf(node)) && !OTHERS_TOKEN.test(contextOf(node)),
    },
    {
      label: "managed keys",
      triggers: ["revoke", "delete", "remove", "destroy"],
      path: /token|key|auth|user|account/i,
      pattern:
        /(?:revoke|delete|remove|destroy)_?(?:permanent|personal|named|bot|agent|service|app|api_?user|user_?api)/i,
      definesFunction: REVOKES_KIND_OF_TOKEN,
      key: /^(?:revoke|delete|remove)[A-Z]\w{2,30}(?:Token|Key)$/,
      where: (node) => REVOKES_KIND_OF_TOKEN.test(wordsOf(nameOf(node))) && !OF_OTHERS.test(contextOf(node)),
    },
    {
      label: "a key that its owner can replace",
      triggers: ["apikey", "api_key", "apitoken", "api_token"],
      pattern: /(?:regenerate|rotate|reset|renew|roll|new)_?(?:user_?)?api_?(?:key|token)/i,
      definesFunction: /^(?:\w{1,8} )?(?:regenerate|rotate|reset|renew|roll|generate new) (?:user )?api (?:key|token)$/,
      where: belongsToOwner,
    },
    {
      label: REVOKED_ACCOUNTS,
      triggers: ["TypeAPI", "TypeApi", "TypeBot", "TypeService"],
      path: /user|auth|account/i,
      pattern: /(?:User|Account)Type(?:API|Api|Bot|Service)/,
      key: /^(?:User|Account)Type(?:API|Api|Bot|Service(?:Account)?)$/,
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
  (project, surface) =>
    firstOf(
      () => revokingCommand(project),
      () => searchClaim(project, surface, DOCUMENTED_REVOKING),
      () => searchClaim(project, surface, DOCUMENTED_KEYS),
    ),
);
