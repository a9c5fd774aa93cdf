import {
  asText,
  type Evidence,
  entriesOf,
  type FactDetector,
  firstOf,
  type Project,
  parentOf,
  pick,
  presentIf,
} from "../kit/index.ts";
import { DATA_FILE, ownOpenApiDocuments } from "../routes/openapi.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isWritten } from "../signs/positions.ts";
import { searchSigns } from "../signs/signs.ts";
import { CHECKS_CREDENTIALS } from "./credentials.ts";
import { CREDENTIAL_HEADER, isIncoming, isRequestParameter, REFUSALS } from "./incoming.ts";

const CHECKS_REQUESTS = /(?:auth(?:entication|n)?|middlewares?|guard|decorators|security)\.\w{1,5}$/i;

/** The docs show a request with a credential, and code that refuses requests names it. */
const DOCUMENTED_HEADER: Claim = {
  triggers: ["authorization:", "api-key:", "-token:"],
  says: /\bAuthorization: ?(?:Bearer|Token|Basic)\b|\bX-[\w-]{0,20}(?:API-Key|Token): /i,
  signs: [
    {
      label: "a credential in a request header",
      triggers: ["authorization", "api-key", "-token", "bearer"],
      beside: REFUSALS,
      path: /auth|middleware|guard|security|filter|server|api/i,
      text: new RegExp(`${CREDENTIAL_HEADER.source}|^bearer ?$`, "i"),
      where: (node) =>
        !isWritten(node) &&
        parentOf(node)?.kind !== "array" &&
        parentOf(node)?.kind !== "operation" &&
        isIncoming(node),
    },
  ],
};

const KEY_PARAMETER = /^(?:token|key|secret|signature|access_?token|api_?(?:key|token|secret))$/i;
const ONE_TIME =
  /\b(?:reset|confirm\w{0,5}|invit\w{1,6}|csrf|xsrf|nonce|e?mail|unsubscribe|oauth2?|callback|captcha|activat\w{1,3}|regist\w{2,7}|2fa|totp|share\w?|web ?hooks?|setup)\b/;

/** The docs speak of a key for the API, and code that authenticates takes one from the request's parameters. */
const DOCUMENTED_PARAMETER: Claim = {
  triggers: ["api"],
  says: /\bAPI\b.{0,40}\b(?:key|token|secret|signature)\b|[?&](?:token|api_?key|signature)=/i,
  signs: [
    {
      label: "a key in the request",
      triggers: ["token", "key", "signature"],
      path: /auth|middleware|guard|security/i,
      pattern:
        /(?:query|args|params?|input|_GET|_REQUEST)[\w.()]{0,12}[([] ?["':](?:token|key|secret|signature|access_?token|api_?[kts])/i,
      text: KEY_PARAMETER,
      where: (node) => isRequestParameter(node) && !ONE_TIME.test(contextOf(node)),
    },
  ],
};

/** A cookie is a browser's credential. */
const isForPrograms = (scheme: unknown) =>
  /^(?:http|basic|apiKey|oauth2|mutualTLS)$/.test(asText(pick(scheme, "type")) ?? "") &&
  !/cookie|session|csrf|xsrf/i.test(`${asText(pick(scheme, "in"))} ${asText(pick(scheme, "name"))}`);

/** The security schemes of the API's own contract. */
function declaredSchemes(project: Project): Evidence[] {
  return project.get(ownOpenApiDocuments).flatMap(({ path }) => {
    const document = DATA_FILE.test(path) ? project.data(path) : undefined;
    return entriesOf(pick(document, "components", "securitySchemes") ?? pick(document, "securityDefinitions"))
      .filter(([, scheme]) => isForPrograms(scheme))
      .map(([name]) => project.citeLine(path, /security(?:Schemes|Definitions)/, name));
  });
}

export const forPrograms: FactDetector = {
  id: "auth.for-programs",
  detect(project, surface) {
    // The files that check requests are the ones to cite.
    const files = [...new Set([...surface.files.filter((path) => CHECKS_REQUESTS.test(path)), ...surface.files])];
    return firstOf(
      () => searchSigns(project, { ...surface, files }, CHECKS_CREDENTIALS),
      () => searchClaim(project, surface, DOCUMENTED_HEADER),
      () => searchClaim(project, surface, DOCUMENTED_PARAMETER),
      () => presentIf(declaredSchemes(project).slice(0, 1), "a security scheme in its contract"),
    );
  },
};
