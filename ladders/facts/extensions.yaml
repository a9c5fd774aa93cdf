extensions.seam:
  present: it defines a seam for adding behaviour
  absent: it defines no registry, hook list or plugin manager
  counts: >-
    A public function that stores a plugin, hook, middleware or other pluggable part that it is given, a plugin manager,
    or a loader of outside code. A hard-coded list, an interface alone and a call of a framework's own `register` don't.
  fix: add a function that registers a hook or plugin
extensions.documented:
  present: the docs show how to add behaviour
  absent: the docs don't show how to add behaviour
  counts: A section on writing an extension that shows code, a code block that calls the seam, or help text that explains it.
  fix: show in the docs, with code, how to write and register an extension
extensions.discovered:
  present: it finds extensions kept outside the repository
  absent: it loads no extension from outside the repository
  counts: >-
    Entry points, service loaders, a plugin folder, executables on the path, modules named in configuration, or a
    configured program whose output the product uses. Themes and the product's own folders don't.
  fix:
    default: load extensions from a folder, or by their names in the configuration
    python: load plugins from an entry-point group with importlib.metadata
    javascript: import() the plugins that the configuration names
    java: load extensions with ServiceLoader
    go: run executables named <tool>-<name> from the path as extensions
    rust: run executables named <tool>-<name> from the path as extensions
extensions.versioned:
  present: it checks an extension's API version
  absent: the extension API has no version check
  counts: A condition in the code that loads extensions, on an API version or a compatibility range.
  fix: have extensions declare an API version, and check it when loading them
extensions.lifecycle:
  present: extensions have lifecycle hooks
  absent: extensions have no lifecycle hooks
  counts: An opening and a closing hook, such as activate and deactivate, that the product declares or calls on extensions.
  fix: call a setup and a teardown hook on each extension
extensions.example:
  present: the repository has an example extension
  absent: the repository has no example extension
  counts: Source code whose path names it an example or sample, and a plugin or extension. Test fixtures don't count.
  fix: add an example extension under examples/
