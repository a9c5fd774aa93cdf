# How the scanner's counts become ratings. `share` is the least share of sound sites for a 4, 3, 2 and 1.
# Any problem rules out a 4, and `atMost` caps the rating once a problem of that kind is found.
LRN-1:
  counts: Visible commands and options that have help text. Hidden and deprecated ones, and aliases, are left out.
  share: [1, 0.9, 0.7, 0.4]
  problems:
    no-help:
      says: a command or option has no help
      severity: medium
      confidence: 90
      fix: give each one a line of help
LRN-2:
  counts: Commands that take input, and whose declaration or help holds an example.
  share: [1, 0.7, 0.4, 0.01]
  problems:
    no-example:
      says: a command's help shows no example
      severity: low
      confidence: 80
      fix: add an example of the commonest call to each command's help
LRN-4:
  counts: Visible options, compared across commands. A short flag that stands for different long names counts against it, and so do synonyms such as --dir and --directory.
  share: [1, 0.95, 0.8, 0.6]
  problems:
    two-names:
      says: one concept has two option names
      severity: medium
      confidence: 75
      fix: use one name, and keep the other as a hidden alias
    short-reused:
      says: a short flag changes its meaning between commands
      severity: low
      confidence: 90
      fix: keep each short flag for its commonest meaning
LRN-5:
  counts: Commands' verbs. Synonyms such as delete and rm, or list and ls, count against it unless an alias gives the usual verb too.
  share: [1, 0.9, 0.5, 0.3]
  problems:
    two-verbs:
      says: one action has two verbs
      severity: medium
      confidence: 80
      fix: use one verb, and keep the other as an alias
LRN-6:
  counts: Names of several words among commands and long options, held to the commonest of kebab-case, snake_case and camelCase.
  share: [1, 0.9, 0.6, 0.4]
  problems:
    other-style:
      says: a name is in another style than the rest
      severity: low
      confidence: 90
      fix: rename it, and keep the old name as a hidden alias
LRN-7:
  counts: Hand-written usage lines, held to the parser's own shape, or without one to the commonest. Refusals, comments and tests' strings are not usage lines.
  share: [1, 0.9, 0.5, 0]
  problems:
    other-shape:
      says: a usage line has another shape
      severity: low
      confidence: 90
      fix: rewrite these lines in the house shape, best through one helper
EFF-2:
  counts: An option bound to a variable, a settings file or library, or a variable named after the program or one of its options.
  problems:
    options-only:
      says: settings can be given only as options
      atMost: 1
      severity: low
      confidence: 70
      fix: read the options that users repeat from an environment variable or a settings file
EFF-3:
  counts: Queries and commands that print rows, which have an option for JSON, YAML, CSV or XML or always print one of them.
  share: [1, 0.85, 0.5, 0.01]
  problems:
    no-machine-mode:
      says: a command prints data and has no machine-readable mode
      severity: medium
      confidence: 75
      fix: add the same option, such as --json, to each
    other-spelling:
      says: the machine-readable mode is spelled another way
      severity: low
      confidence: 85
      fix: accept the usual spelling here too
EFF-4:
  counts: The status of a wrong call, from the parser or an exit beside a usage message, against those of the other exits.
  problems:
    shared-status:
      says: a run-time failure exits with the status of misuse
      atMost: 2
      severity: medium
      confidence: 75
      fix: exit 2 for misuse, and 1 for a failure at run time
    mixed-misuse:
      says: misuse exits with different statuses
      atMost: 2
      severity: low
      confidence: 75
      fix: exit with one status for every misuse
EFF-5:
  counts: Prints that report an error or a warning, by the stream that they go to.
  share: [1, 0.9, 0.6, 0.2]
  problems:
    diagnostic-on-stdout:
      says: an error or warning is printed on stdout
      severity: medium
      confidence: 80
      fix: print it on stderr
EFF-7:
  counts: Commands named list, ls, search, log, history or query, that have a limit, a filter or a pattern.
  share: [1, 0.8, 0.5, 0.01]
  problems:
    unbounded:
      says: a listing command can't be limited or filtered
      severity: low
      confidence: 75
      fix: add --limit, or a filter
ERR-2:
  counts: Prompts that an option, a variable, a given argument or a check for a terminal gets past.
  share: [1, 0.9, 0.6, 0.01]
  problems:
    always-asks:
      says: a prompt has no non-interactive path
      severity: high
      confidence: 75
      fix: take the answer from an option, and without a terminal fail with that option's name
    may-ask:
      says: a prompt is asked on some runs, and nothing was found that gets past it
      severity: medium
      confidence: 60
      fix: take the answer from an option, and without a terminal fail with that option's name
SAF-2:
  counts: Commands that delete or destroy, and that ask first or have an option such as --force or --yes.
  share: [1, 0.9, 0.5, 0.01]
  problems:
    no-confirmation:
      says: a destructive command neither confirms nor needs a force flag
      severity: high
      confidence: 70
      fix: ask on a terminal, and need --yes without one
    unconfirmed-cleanup:
      says: a command that cleans up neither confirms nor needs a force flag
      severity: low
      confidence: 70
      fix: ask on a terminal, and need --yes without one
SAF-4:
  counts: Commands whose name says that they change things, or whose help and code both do, and that have an option such as --dry-run or act only under one such as --apply.
  share: [1, 0.75, 0.4, 0.01]
  problems:
    no-dry-run:
      says: a command changes things and has no dry run
      severity: medium
      confidence: 75
      fix: add --dry-run, which prints what would change
PLS-1:
  counts: The first letter and the final stop of help texts, among commands and among options. Names and texts of several sentences are left out.
  share: [1, 0.9, 0.7, 0.5]
  problems:
    first-letter:
      says: a help text starts in another case than the rest
      severity: low
      confidence: 85
      fix: write these texts in the house style
    final-stop:
      says: a help text differs from the rest in its final stop
      severity: low
      confidence: 85
      fix: write these texts in the house style
PLS-2:
  counts: The label and the first letter of error messages, among those printed and among those raised.
  share: [1, 0.9, 0.7, 0.5]
  problems:
    other-label:
      says: an error has another label than the rest
      severity: low
      confidence: 85
      fix: write these messages in the house shape, best through one helper
    first-letter:
      says: an error starts in another case than the rest
      severity: low
      confidence: 75
      fix: write these messages in the house shape, best through one helper
PLS-3:
  counts: Prompts that are skipped without a terminal, under an option, or unless asked for. A program with no prompt rates 4.
  share: [1, 0.8, 0, 0]
  problems:
    asks-without-terminal:
      says: a prompt can be reached without a terminal
      severity: medium
      confidence: 70
      fix: without a terminal, take the default or fail with the name of the option to give
ACC-1:
  counts: An option such as --no-color, a read of NO_COLOR, or a library that honours it.
  problems:
    always-on:
      says: colour is always on
      atMost: 0
      severity: medium
      confidence: 75
      fix: honour NO_COLOR, and use colour only on a terminal
    only-when-piped:
      says: colour goes off only when the output is piped
      atMost: 2
      severity: low
      confidence: 70
      fix: honour NO_COLOR
