library.declared:
  present: a manifest declares something importable
  absent: no manifest or build file declares something importable
  counts: An entry point, import package, library target or set of installed headers in a package manifest or build file.
  fix:
    default: declare the library in a package manifest
    python: add a pyproject.toml with a [project] table
    javascript: name the entry point in package.json's exports
    c: declare a library target with its public headers
library.delimited:
  present: its public API is delimited
  absent: nothing sets its public API apart from its internals
  counts: >-
    `__all__` or explicit re-exports (`import x as x`) in the top module, `__all__` in several modules, an `exports` map,
    a set of public headers, or the language's own visibility rules.
  fix:
    default: mark what is not public as private
    python: list the public names in the package's __all__
    javascript: add an exports map to package.json
    c: install the public headers, and keep the others private
library.typed:
  present: its public API is statically typed
  absent: its public API has no static types
  counts: >-
    A typed language, shipped `.d.ts` files, `py.typed`, RBS or RBI files, or declared types on at least 90% of the
    public functions.
  fix:
    default: declare the types of its public functions
    python: annotate the public functions and ship a py.typed file
    javascript: ship .d.ts files, and name them in package.json's types
    ruby: ship RBS signatures under sig/
library.reference:
  present: an API reference is generated from the code
  absent: no API reference generator is set up
  counts: >-
    Sphinx autodoc that a page uses, mkdocstrings, pdoc, TypeDoc, JSDoc, Javadoc, Dokka, DocFX, DocC, Jazzy, YARD, RDoc,
    phpDocumentor or Doxygen. crates.io, Go's package site and JSR generate one by themselves.
  fix:
    default: generate an API reference from the code
    python: generate an API reference with Sphinx autodoc or mkdocstrings
    javascript: generate an API reference with TypeDoc
    java: generate an API reference with Javadoc or Dokka
    csharp: generate an API reference with DocFX
    swift: add a DocC catalog
    ruby: set up YARD with a .yardopts file
    php: generate an API reference with phpDocumentor
    c: generate an API reference with Doxygen
library.importable:
  present: it has importable source
  absent: it has no importable source
  counts: Product source that other code can import.
  fix: put the reusable code in an importable module
library.installable:
  present: a manifest makes it installable
  absent: no package manifest or install target makes it installable
  counts: A package manifest with a name, or a build file's install rule.
  fix:
    default: add a package manifest
    python: add a pyproject.toml with a [project] table and a build backend
    c: add an install target for the library and its headers
library.dependency-count:
  present: it has at most 10 required dependencies
  absent: it has over 10 required dependencies
  counts: The main package's direct runtime dependencies. Optional, peer, development and indirect ones are left out.
  fix: drop dependencies, or make them optional, until at most 10 are required
library.opt-in-features:
  present: optional features are opt-in
  absent: it has no opt-in features
  counts: >-
    Extras, Cargo features, optional or peer dependencies, subpath entry points, build options or tags, or companion
    packages. Those that only serve development, such as a `test` extra, don't count.
  fix:
    default: move optional features to companion packages
    python: offer optional features as extras
    rust: put optional features behind Cargo features
    javascript: offer optional features as subpath exports or optional peer dependencies
    go: move optional features to packages of their own
    c: put optional features behind build options
library.error-types:
  present: it defines its own error types
  absent: it defines no error types of its own
  counts: An exception or error type, an exported sentinel error, or in C an enumeration of error codes.
  fix:
    default: define an exception type that callers can catch
    go: export sentinel errors or an error type
    rust: define an error type that implements std::error::Error
    c: define error codes or an exception type
library.exits-process:
  present: library code exits the process
  absent: library code never exits the process
  counts: >-
    A call that ends the process, in any of the repository's libraries. Commands, a `main` function and a function whose
    name says that it exits may do so.
  fix: report the failure to the caller instead of exiting
library.validates-arguments:
  present: it rejects bad arguments with errors that name them
  absent: no argument check raises an error that names the argument
  counts: A check of a function's argument that raises or returns an error whose message names what is wrong.
  fix: check the arguments of public functions, and name the bad one in the error
library.network-calls:
  present: it makes network calls
  absent: it makes no network calls
  counts: Outbound HTTP, socket, mail or RPC calls, or the use of a client for a remote store.
  fix: let callers set timeouts and retries
library.timeouts:
  present: callers can set a timeout or cancel
  absent: callers can't set a timeout or cancel
  counts: A public parameter, field or option for a timeout or deadline, or a context, cancellation token or abort signal.
  fix:
    default: let callers set a timeout
    go: take a context.Context in calls that use the network
    javascript: accept a timeout option or an AbortSignal
    csharp: accept a CancellationToken in calls that use the network
library.retries:
  present: callers can configure retries
  absent: callers can't configure retries
  counts: A public parameter, field or option for retries. A fixed number of attempts doesn't count.
  fix: add an option for the number of retries
library.tested-examples:
  present: its documentation examples run as tests
  absent: its documentation examples don't run as tests
  counts: Rust doctests, Go examples that state their output, or a configured runner such as doctest, Sybil or Knit.
  fix:
    default: run the documentation's examples in the tests
    python: run the documentation's examples with pytest --doctest-modules
    go: add Example functions with an Output comment
    rust: add examples to the doc comments
library.logger:
  present: it logs through a standard or caller-supplied logger
  absent: it logs through no standard or caller-supplied logger
  counts: The language's usual logging library, or a logger that the caller passes in. `console` and `print` are not loggers.
  fix:
    default: log through a logger that the caller can supply
    python: log through logging.getLogger(__name__)
    go: accept a *slog.Logger
    rust: log through the log or tracing crate
    java: log through SLF4J or System.Logger
    csharp: log through an ILogger
    php: accept a PSR-3 logger
    swift: log through swift-log or os.Logger
library.log-levels:
  present: it uses several log levels
  absent: it uses fewer than two log levels
  counts: Log statements at two or more levels, through any logger.
  fix: log details at debug level and problems as warnings
library.lifecycle-hooks:
  present: callers can hook into each request
  absent: it offers no request-lifecycle hooks
  counts: Public interceptors, middleware, event monitors, or hooks that run before or after a request.
  fix: offer hooks that run before and after each operation
library.leads-readme:
  present: the README leads with importing it
  absent: the README doesn't lead with importing it
  counts: The README shows importing the library before it shows running the command.
  fix: show importing the library first in the README
