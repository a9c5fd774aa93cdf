import { searchDocs } from "../docs/search.ts";
import { type Detectors, type FactDetector, firstOf, present } from "../kit/index.ts";
import { isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { forPrograms } from "./credentials.ts";
import { revocable, scoped } from "./management.ts";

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

const FEDERATION: Sign[] = [
  library(
    "OIDC",
    `github.com/coreos/go-oidc github.com/zitadel/oidc github.com/markbates/goth/providers/openidConnect oidc-provider express-openid-connect
     passport-openidconnect next-auth/providers/keycloak next-auth/providers/okta next-auth/providers/auth0 mozilla_django_oidc flask_oidc openidconnect`,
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
    triggers: ["mozilla_django_oidc", "providers.openid_connect", "providers.saml", "open_id_connect", "djangosaml2"],
    text: /^mozilla_django_oidc|providers\.(?:openid_connect|saml)$|\.open_id_connect\.|^djangosaml2/,
  },
  {
    label: "OIDC",
    setting:
      /^spring\.security\.oauth2\.[\w.-]{1,100}issuer-uri=|^quarkus\.oidc\.auth-server-url|^spring\.security\.saml2\./,
  },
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
    starter: /^omniauth[-_](?:openid[-_]connect|saml)$|saml-bundle$|^quarkus-oidc$|^django-oidc-provider$/,
  },
  {
    label: "OIDC or SAML",
    triggers: ["OIDC_", "OPENID_", "SAML_", "SAML2_"],
    path: /auth|login|sso|config|settings|env/i,
    text: PROVIDER_SETTING,
    reads: PROVIDER_SETTING,
  },
];

/** These load whichever providers the operator lists, so the docs say whether OIDC is offered. */
const PLUGGABLE_SIGN_IN: Sign[] = [
  {
    label: "OIDC",
    triggers: ["allauth.socialaccount", "social_django"],
    text: /^(?:allauth\.socialaccount|social_django)$/,
  },
];

const federation: FactDetector = {
  id: "auth.federation",
  detect: (project, surface) =>
    firstOf(
      () => searchSigns(project, surface, FEDERATION),
      () => {
        const pluggable = searchSigns(project, surface, PLUGGABLE_SIGN_IN);
        if (pluggable.state !== "present") return pluggable;
        const documented = searchDocs(project, {
          triggers: ["openid_connect", "open_id_connect"],
          pattern: /open_?id_connect/,
        });
        return documented.state === "present"
          ? present([...pluggable.evidence, ...documented.evidence], "OIDC")
          : documented;
      },
    ),
};

export const auth: Detectors = { facts: [forPrograms, revocable, scoped, federation] };
