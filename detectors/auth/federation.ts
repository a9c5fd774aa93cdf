import { type FactDetector, firstOf, type Node, parentOf } from "../kit/index.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";

/** The same client library also fetches tokens for calls to other services. */
const SIGN_IN_WORDS = [
  "authorizationurl",
  "redirect_uri",
  "Strategy",
  "userinfo",
  "id_token",
  "authorizationCodeGrant",
];

const PROVIDER_SETTING =
  /(?:^|\.)(?:\w{1,30}_)?(?:OIDC|OPENID|SAML2?)_(?:ENABLED?|CLIENT_ID|ISSUER\w{0,9}|DISCOVERY\w{0,12}|IDP_\w{1,30})$/;

const isForAnyProvider = (node: Node) =>
  !/\b(?:google|apple|microsoft|linkedin|slack|twitch|integrations?|client)\b/.test(contextOf(node));

const FEDERATION: Sign[] = [
  library(
    "OIDC",
    `github.com/coreos/go-oidc github.com/zitadel/oidc github.com/markbates/goth/providers/openidConnect oidc-provider express-openid-connect
     passport-openidconnect next-auth/providers/keycloak next-auth/providers/okta next-auth/providers/auth0 next-auth/providers/authentik next-auth/providers/zitadel next-auth/providers/cognito
     @auth/core/providers/keycloak @auth/core/providers/authentik mozilla_django_oidc flask_oidc openidconnect`,
  ),
  library(
    "OIDC",
    "com.nimbusds.openid org.pac4j.oidc org.keycloak.adapters keycloak-connect flask_pyoidc oidc_provider @hono/oidc-auth remix-auth-oidc @better-auth/sso github.com/hashicorp/cap/oidc",
  ),
  library(
    "SAML",
    "org.pac4j.saml ITfoxtec.Identity.Saml2 saml2-js SimpleSAML\\Auth SocialiteProviders\\Saml2 LightSaml",
  ),
  library("SCIM", "github.com/elimity-com/scim scimmy django_scim"),
  library("OIDC", "openid-client oauth4webapi", { beside: SIGN_IN_WORDS }),
  library(
    "SAML",
    "github.com/crewjam/saml github.com/russellhaering/gosaml2 passport-saml @node-saml samlify @boxyhq/saml-jackson onelogin.saml2 djangosaml2 saml2 OneLogin\\Saml2 org.opensaml samael Sustainsys.Saml2",
  ),
  callTo(
    "OIDC",
    "AddOpenIdConnect AddMicrosoftIdentityWebApp AddOpenIddict oauth2Login OidcUserService OpenIDConnectClient",
  ),
  callTo("SAML", "saml2Login AddSaml2 RubySaml.Response"),
  callTo("OIDC or SAML", "provider omniauth", {
    triggers: [":openid_connect", ":saml"],
    given: /^(?:openid_connect|saml)\b/,
  }),
  {
    label: "OIDC",
    triggers: [
      "mozilla_django_oidc",
      "providers.openid_connect",
      "providers.saml",
      "open_id_connect",
      "djangosaml2",
      "allauth.idp",
    ],
    text: /^mozilla_django_oidc|providers\.(?:openid_connect|saml)$|\.open_id_connect\.|^djangosaml2|^allauth\.idp\.oidc$/,
  },
  {
    label: "OIDC",
    setting:
      /^spring\.security\.oauth2\.[\w.-]{1,100}issuer-uri=|^quarkus\.oidc\.auth-server-url|^spring\.security\.saml2\./,
  },
  {
    label: "OIDC",
    starter:
      /^socialiteproviders\/(?:keycloak|authentik|authelia|okta|auth0|kanidm|zitadel|oidc|pocketid|saml2)$|^omniauth-(?:keycloak|okta|auth0|oidc)$|^(?:jumbojett\/openid-connect-php|drenso\/symfony-oidc-bundle|scimitar|devise_saml_authenticatable|doorkeeper-openid_connect)$/,
  },
  {
    label: "OIDC",
    triggers: ["openid "],
    path: /auth|login|sso|oidc/i,
    text: /^openid (?:profile|email)\b/,
    where: isForAnyProvider,
  },
  {
    label: "OIDC",
    triggers: ['"openid"', "'openid'"],
    path: /sso|oidc|openid/i,
    text: /^openid$/,
    where: (node) => parentOf(node)?.kind === "array" && /\bscopes?\b/.test(contextOf(node)) && isForAnyProvider(node),
  },
  { label: "OIDC", triggers: ['"oidc"', "'oidc'"], beside: ["next-auth", "@auth/"], key: /^type$/, given: /^oidc$/ },
  { label: "SCIM", route: /\/scim(?:\/|$)/i },
  {
    label: "OIDC or SAML",
    route: /\/(?:oidc|openid(?:[-_]connect)?|saml2?)\/(?:[^/]{1,40}\/)?(?:callback|login|acs|metadata|redirect)/i,
  },
  { label: "OIDC or SAML", route: /\/(?:o?auth|login|signin|sso|callback)\/(?:oidc|saml2?)(?:\/|$)/i },
  { label: "OIDC", triggers: ["openid-configuration"], text: /\.well-known\/openid-configuration/ },
  callTo("OIDC", "register", { triggers: ["server_metadata_url"], given: /server_metadata_url/ }),
  {
    label: "OIDC",
    triggers: ["OIDC", "Oidc", "OpenIDConnect", "OpenIdConnect"],
    path: /oidc|openid/i,
    definesType:
      /^(?:generic )?(?:oidc|open id connect)(?: (?:provider|service|strategy|backend|authenticator|auth))?$/,
  },
  {
    label: "OAuth2 client credentials",
    triggers: ["client_credentials"],
    text: /^client_credentials$/,
    where: isCompared,
  },
  {
    label: "OAuth2 client credentials",
    triggers: ["CheckClientCredentials"],
    reads: /(?:^|\.)CheckClientCredentials$/,
  },
  callTo("OAuth2 client credentials", "grant_flows", { given: /client_credentials/ }),
  { label: "OIDC", triggers: ["wellKnown:"], beside: ["next-auth", "@auth/"], key: /^wellKnown$/ },
  {
    label: "OIDC or SAML",
    starter: /^omniauth[-_](?:openid[-_]connect|saml)$|saml-bundle$|\bquarkus-oidc$|^django-oidc-provider$/,
  },
  {
    label: "OIDC or SAML",
    triggers: ["OIDC_", "OPENID_", "SAML_", "SAML2_"],
    path: /auth|login|sso|config|settings|env/i,
    text: PROVIDER_SETTING,
    reads: PROVIDER_SETTING,
  },
];

/** These sign in through whichever providers the operator lists, so the docs say whether OIDC is offered. */
const DOCUMENTED_SIGN_IN: Claim = {
  triggers: ["oidc", "openid", "open_id", "saml"],
  says: /\b(?:OIDC|open_?id[ _-]?connect|SAML)\b/i,
  signs: [
    {
      label: "OIDC",
      triggers: ["allauth.socialaccount", "social_django"],
      text: /^(?:allauth\.socialaccount|social_django)$/,
    },
    library(
      "OIDC",
      "Laravel\\Socialite github.com/markbates/goth passport-oauth2 next-auth @auth/ authlib.integrations flask_dance httpx_oauth arctic",
    ),
    callTo("OIDC", "genericOAuth OmniAuth.Builder config.omniauth"),
    {
      label: "OIDC or SAML",
      triggers: ["oidc", "openid", "saml"],
      path: /auth|login|sso|oidc|saml|user|config|settings/i,
      text: /^(?:oidc|saml2?|openid[_-]?connect)$/i,
      key: /^(?:enable_?)?(?:oidc|saml2?)(?:_?(?:enabled|issuer\w{0,4}|client_?id|config|providers?))?$/i,
    },
  ],
};

export const federation: FactDetector = {
  id: "auth.federation",
  detect: (project, surface) =>
    firstOf(
      () => searchSigns(project, surface, FEDERATION),
      () => searchClaim(project, surface, DOCUMENTED_SIGN_IN),
    ),
};
