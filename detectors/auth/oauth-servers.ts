import { contextOf, isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign } from "../signs/signs.ts";

export const OAUTH_SERVERS: Sign[] = [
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
