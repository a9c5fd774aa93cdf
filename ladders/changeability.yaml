id: changeability
question: Can an agent change it safely with limited context?
climbs:
  - surface: all
    rungs:
      - asks: It has a README and some tests.
        needs: { all: [docs.readme, size.has-tests] }
      - asks: CI runs the tests, and an application pins its dependencies.
        needs: { all: [ci.runs-tests, shipping.pinned] }
      - asks: 90% of modules fit 32,000 tokens, no product file exceeds 12,000, tests are 0.3 times the product, and 70% of it is typed.
        needs:
          all:
            - { fact: size.modules-that-fit, atLeast: 0.9 }
            - { fact: size.largest-file, atMost: 12000 }
            - { fact: size.test-ratio, atLeast: 0.3 }
            - { fact: size.typed-share, atLeast: 0.7 }
      - asks: Product files have no import cycles, and there are agent docs.
        needs: { all: [{ none: size.import-cycle }, docs.for-agents] }
