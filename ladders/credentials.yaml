id: credentials
question: Can a machine act with its own revocable, least-privilege identity?
notApplicable: no service, and it uses no credentials
climbs:
  - surface: service
    rungs:
      - asks: Programs can authenticate, with bearer tokens, API keys or client certificates.
        needs: auth.for-programs
      - asks: Credentials are issued per client and can be revoked.
        needs: auth.revocable
      - asks: A credential can be limited by scopes, permissions or a read-only kind.
        needs: auth.scoped
      - asks: "It supports standard federation or provisioning: OIDC, SAML, OAuth2 client credentials or SCIM."
        needs: auth.federation
  - surface: cli
    trait: usesCredentials
    rungs:
      - asks: A credential can be given without a prompt.
        needs: credentials.without-prompt
      - asks: No credential has to be on the command line, and the docs name the other way.
        needs: { all: [credentials.off-command-line, credentials.source-documented] }
      - asks: No print or log statement includes a credential's value.
        needs: { none: credentials.logged }
      - asks: Several profiles, accounts or per-target credentials can be kept.
        needs: credentials.profiles
  - surface: library
    trait: usesCredentials
    rungs:
      - asks: Credentials can come from the environment or a standard file.
        needs: credentials.ambient
      - asks: The docs name those variables or files.
        needs: credentials.source-documented
      - asks: No print or log statement includes a credential's value.
        needs: { none: credentials.logged }
      - asks: Several profiles, accounts or per-target credentials can be kept.
        needs: credentials.profiles
  - surface: desktop
    trait: usesCredentials
    rungs:
      - asks: Credentials are kept in the operating system's store.
        needs: desktop.system-store
      - asks: Automated runs can authenticate from the environment, without the GUI.
        needs: desktop.environment-sign-in
      - asks: No print or log statement includes a credential's value.
        needs: { none: credentials.logged }
      - asks: Several profiles, accounts or per-target credentials can be kept.
        needs: credentials.profiles
