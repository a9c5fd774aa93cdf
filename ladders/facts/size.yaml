size.has-tests:
  present: it has tests
  absent: it has no tests
  counts: A test file that is not empty, or tests inside Rust source files. Fixtures alone don't count.
  fix: add automated tests
size.modules-that-fit:
  present: its modules fit 32,000 tokens
  absent: too many modules exceed 32,000 tokens
  counts: A module is one directory's own product source files. Tokens are exact `o200k_base` counts, without inline tests.
  fix: split the largest directories into subdirectories
size.largest-file:
  present: no file exceeds 12,000 tokens
  absent: a file exceeds 12,000 tokens
  counts: Product source files only, without their inline tests.
  fix: split the files over 12,000 tokens
size.test-ratio:
  present: tests are at least 0.3 times the product
  absent: tests are under 0.3 times the product
  counts: The tokens of test sources and inline tests over those of product sources. Fixtures and snapshots are left out.
  fix: add tests, until they are 0.3 times the size of the product
size.typed-share:
  present: the product is typed
  absent: under 70% of the product is typed
  counts: >-
    Statically typed languages count in full. In Python, PHP and Ruby a file counts by its share of functions with any
    annotation or signature. JavaScript counts when Flow or the TypeScript compiler checks it. Files weigh by their tokens.
  fix:
    default: add types, starting with the largest files
    javascript: move the largest files to TypeScript, or check their JSDoc types with checkJs
    python: add type annotations, starting with the largest files
    ruby: add RBS or Sorbet signatures
    php: declare parameter and return types
size.import-cycle:
  present: there is an import cycle
  absent: there is no import cycle
  counts: >-
    Cycles among product files, or among packages or namespaces in Java, Kotlin, C# and PHP. Type-only imports and
    imports inside functions are left out, and so are those between a Rust module and the modules around it. Go and
    Swift can have none.
  fix: break the cycle by moving what both sides need into a module of its own
