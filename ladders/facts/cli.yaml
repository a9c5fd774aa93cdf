cli.runs-unattended:
  present: it runs with no one at the terminal
  absent: it always stops to ask a question
  counts: >-
    Its main commands have no prompt, or a terminal check, a flag, a variable or an argument gets past it. A prompt in a
    side command, or one that comes up only in a special case, doesn't count against it. Reading piped data is no prompt.
  fix: take each answer from an option, and ask only when it is missing and stdin is a terminal
cli.unguarded-prompt:
  present: a prompt has no terminal check or no-input flag before it
  absent: it never waits on a prompt without a terminal
  counts: >-
    A guard is followed through early returns, variables, helpers and callers. A library that refuses to ask without a
    terminal is one, and a prompt that the caller asked for needs none. Asking only when an argument is missing is no guard.
  fix:
    default: check that stdin is a terminal before asking, and otherwise fail with the option to pass
    go: check term.IsTerminal(int(os.Stdin.Fd())) before asking, and otherwise fail with the flag to pass
    python: check sys.stdin.isatty() before asking, and otherwise fail with the option to pass
    javascript: check process.stdin.isTTY before asking, and otherwise fail with the option to pass
    rust: check std::io::stdin().is_terminal() before asking, and otherwise fail with the option to pass
cli.help-coverage:
  present: its commands and options have help text
  absent: too few of its commands and options have help text
  counts: Visible subcommands and options. Positional arguments, aliases and negations are left out.
  fix: add a line of help to each command and option that lacks one
cli.machine-output:
  present: its output can be machine-readable
  absent: it has no machine-readable output mode
  counts: >-
    An option that selects JSON, NDJSON, YAML, CSV or XML, on the program or on at least a quarter of the commands that
    print data; or JSON printed by default. An option about input doesn't count.
  fix: add --json to the commands that print data
cli.output-schema:
  present: its output has a machine-readable schema
  absent: no schema describes its output
  counts: >-
    MCP tools, or a JSON Schema, XSD or protobuf file named for its output, reports or results, or for a document that it
    generates. A schema of its configuration doesn't count.
  fix: check in a JSON Schema of the machine-readable output, such as schemas/output.schema.json
cli.errors-on-stderr:
  present: errors go to stderr
  absent: errors don't go to stderr
  counts: At least half of its error messages go there, counting those that its parser, logger or runtime writes.
  fix: &stderr
    default: print errors and warnings to stderr
    go: print errors and warnings with fmt.Fprintln(os.Stderr, …)
    python: print errors and warnings with file=sys.stderr
    javascript: print errors and warnings with console.error
    rust: print errors and warnings with eprintln!
cli.diagnostics-on-stderr:
  present: diagnostics go to stderr
  absent: diagnostics don't go to stderr
  counts: At least two thirds of its error and warning messages go there.
  fix: *stderr
cli.failure-status:
  present: failure exits non-zero
  absent: a failure can exit with status 0
  counts: >-
    An exit with a status other than 0, a status or error returned from main, or an exception that gets out. It is absent
    when the error of running the command is dropped, or is only printed.
  fix:
    default: exit with a non-zero status when a command fails
    go: call os.Exit(1) when running the command returns an error
    python: call sys.exit(1) after reporting an error
    javascript: set process.exitCode = 1 after reporting an error
    rust: return a Result or ExitCode::FAILURE from main
cli.machine-errors:
  present: errors are machine-readable in the machine-readable mode
  absent: errors are only plain text
  counts: An error printed as JSON, or an option that chooses the format of errors. A server's responses don't count.
  fix: 'in the machine-readable mode, print a failure as {"error": {"code": …, "message": …}}'
cli.colour-follows-terminal:
  present: colour is off without a terminal
  absent: it writes colour codes without checking for a terminal
  counts: It uses no colour, checks for a terminal where it handles colour, or uses a library that checks by itself.
  fix: use colour only when stdout is a terminal and NO_COLOR is not set
cli.dry-run:
  present: changes can be tried without making them
  absent: commands that change things have no dry run
  counts: >-
    At least half of the commands that change things take an option such as --dry-run, --check or --what-if, or none
    changes anything. A command changes things when its verb says so, or it writes files or remote state.
  fix: add --dry-run to the commands that change things
cli.limit-option:
  present: it has a timeout or limit option
  absent: it has no timeout or limit option
  counts: A visible option such as --timeout, --limit or --max-count.
  fix: add --timeout or --limit
cli.verbosity:
  present: its verbosity can be changed
  absent: its verbosity can't be changed
  counts: A visible verbose, quiet, debug or log-level option, or such a variable that it reads and the docs name.
  fix: add --verbose and --quiet
cli.run-summary:
  present: it gives a machine-readable summary of the run
  absent: it gives no machine-readable summary of the run
  counts: JSON with the run's counts or timings, or an option that asks for such a report. A command's own data doesn't count.
  fix: end the machine-readable output with a record of counts and elapsed time
cli.json-logs:
  present: its log can be JSON
  absent: no option makes its log JSON
  counts: A log-format option that takes JSON, or a logger that writes it.
  fix: add --log-format json
cli.reports-events:
  present: its long-running mode reports what happens
  absent: its long-running mode is silent
  counts: A print or log statement in the loop or callbacks of a serve, watch, follow or daemon mode, or logging as it works.
  fix: print a line for each event as it happens
cli.event-stream:
  present: it can report events as a machine-readable stream
  absent: it reports events only as text for people
  counts: A JSON log format, an NDJSON option, or JSON printed for each event. JSON printed once before the loop doesn't count.
  fix: add an option that prints one JSON object per event
cli.event-hook:
  present: users can have a command or URL called on an event
  absent: no command or URL can be called on an event
  counts: An option of the long-running mode that takes a command or URL, a watcher that runs a given command, a notifier that posts, or documented hooks that the code runs.
  fix: add an option such as --on-event COMMAND
cli.event-schema:
  present: its events have a machine-readable schema
  absent: no schema describes its events
  counts: A JSON Schema, XSD or protobuf file named for events, or the event contract of the server that it runs.
  fix: check in a JSON Schema of the events, such as schemas/event.schema.json
