id: stability
question: Can integrators rely on it not changing under them?
notApplicable: no service, cli, library or desktop surface
climbs:
  - surface: all
    withAny: [service, cli, library, desktop]
    rungs:
      - asks: "Releases carry versions: two or more version tags or changelog sections."
        needs: releases.versioned
      - asks: A changelog in the repository marks breaking changes.
        needs: releases.breaking-marked
      - asks: Product code deprecates things of its own, or its network API is versioned.
        needs: { any: [releases.deprecates, service.versioned-api] }
      - asks: In the last 20 stable releases, no contract item went away without an earlier deprecation.
        needs: { none: contracts.undeprecated-removal }
