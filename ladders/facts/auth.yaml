auth.for-programs:
  present: programs can authenticate
  absent: it accepts no token, key or certificate from programs
  counts: >-
    The server reads a bearer token, an API key or basic credentials from the request, or asks for a client certificate.
    Sending such a header to another service doesn't count, and neither does a browser's session cookie.
  fix: accept a bearer token or API key in the Authorization header
auth.revocable:
  present: credentials are issued per client and can be revoked
  absent: it issues no credentials that can be revoked one by one
  counts: Managed API keys, service accounts or its own OAuth2 tokens. Login sessions and one shared secret don't count.
  fix: store a hashed API key per client, with routes to create and revoke it
auth.scoped:
  present: a credential can be limited
  absent: a credential can't be limited by scopes or made read-only
  counts: Scopes or permissions on a token, a read-only kind of key, or a read-only role. Scopes that it asks of another service don't count.
  fix: give each key a list of scopes, and check it on every route
auth.federation:
  present: it supports standard federation or provisioning
  absent: it has no OIDC, SAML, OAuth2 client credentials or SCIM
  counts: OIDC or SAML sign-in, the client credentials grant as a server, or SCIM. A home-made single sign-on doesn't count.
  fix:
    default: add OIDC sign-in
    go: add OIDC sign-in with coreos/go-oidc
    javascript: add OIDC sign-in with openid-client
    python: add OIDC sign-in with Authlib
    java: add OIDC sign-in with Spring Security's oauth2Login
    csharp: add OIDC sign-in with AddOpenIdConnect
    ruby: add OIDC sign-in with omniauth_openid_connect
