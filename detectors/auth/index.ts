import type { Detectors } from "../kit/index.ts";
import { isCompared } from "../signs/positions.ts";
import { callTo, factOfSigns, library } from "../signs/signs.ts";
import { forPrograms } from "./credentials.ts";
import { revocable, scoped } from "./management.ts";

const federation = factOfSigns("auth.federation", [
  library(
    "OIDC",
    `github.com/coreos/go-oidc github.com/zitadel/oidc github.com/markbates/goth/providers/openidConnect openid-client oidc-provider express-openid-connect
     passport-openidconnect next-auth/providers/keycloak next-auth/providers/okta next-auth/providers/auth0 mozilla_django_oidc flask_oidc openidconnect`,
  ),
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
  callTo("OAuth2 client credentials", "grant_flows", { given: /client_credentials/ }),
]);

export const auth: Detectors = { facts: [forPrograms, revocable, scoped, federation] };
