# Every signal, in the order of the report. `asks` says what a 4 looks like.
# `ratedBy`: the scanner, a transcript, or a reviewer. `seenIn`: a reviewer must quote a run of that kind.
# `notApplicable`: every condition given must hold. `without` names a fact of the program that is absent.
- id: LRN-1
  asks: Every visible command and option has help.
  ratedBy: [scanner]
- id: LRN-2
  asks: Commands' help shows examples.
  ratedBy: [scanner]
- id: LRN-3
  asks: Names and verbs say what the command does by default.
  ratedBy: [reviewer]
  # A 0 or 1 means that a name misstates what its command does.
  severityFloor: { upToRating: 1, severity: high }
- id: LRN-4
  asks: Across commands, one option name for one concept, and a short flag keeps its meaning.
  ratedBy: [scanner]
  notApplicable: { without: severalCommands }
- id: LRN-5
  asks: Across command groups, one verb for one action (not delete here, rm there).
  ratedBy: [scanner]
  notApplicable: { without: severalCommands }
- id: LRN-6
  asks: One naming style for commands and options.
  ratedBy: [scanner]
- id: LRN-7
  asks: "Every usage line has one shape: prefix word, its case, the program's name."
  ratedBy: [scanner]
- id: LRN-8
  asks: Common tasks come first; the rest is disclosed gradually.
  ratedBy: [reviewer]
- id: EFF-1
  asks: Frequent options have short forms and good defaults.
  ratedBy: [reviewer]
- id: EFF-2
  asks: Repeated settings can come from the environment or a file.
  ratedBy: [scanner]
- id: EFF-3
  asks: Every command that prints data has a machine-readable mode, spelled one way.
  ratedBy: [scanner]
  notApplicable: { without: printsData }
- id: EFF-4
  asks: Exit statuses separate misuse from run-time failure, the same way everywhere.
  ratedBy: [scanner, transcript]
- id: EFF-5
  asks: Data on stdout, diagnostics on stderr.
  ratedBy: [scanner, transcript]
- id: EFF-6
  asks: Routine tasks need no look at the help.
  ratedBy: [reviewer]
- id: EFF-7
  asks: Listing commands can be limited or filtered.
  ratedBy: [scanner]
  notApplicable: { without: printsData }
- id: ERR-1
  asks: Inputs declare their types and choices.
  ratedBy: [reviewer]
- id: ERR-2
  asks: Every prompt has a non-interactive path.
  ratedBy: [scanner]
  notApplicable: { without: canPrompt }
- id: ERR-3
  asks: Invalid combinations are refused before work starts.
  ratedBy: [reviewer]
- id: ERR-4
  asks: An error says what failed.
  ratedBy: [reviewer]
  seenIn: error
- id: ERR-5
  asks: An error names the offending input.
  ratedBy: [reviewer]
  seenIn: error
- id: ERR-6
  asks: An error points to the fix.
  ratedBy: [reviewer]
  seenIn: error
- id: ERR-7
  asks: Errors show no stack trace or internals.
  ratedBy: [transcript]
  seenIn: error
- id: SAF-1
  asks: It is clear whether a command changes anything.
  ratedBy: [reviewer]
- id: SAF-2
  asks: Every destructive command confirms, or needs a force flag.
  ratedBy: [scanner]
  notApplicable: { without: mutates }
- id: SAF-3
  asks: A command's scope is explicit.
  ratedBy: [reviewer]
- id: SAF-4
  asks: Commands that change things have a dry run.
  ratedBy: [scanner]
  notApplicable: { without: mutates }
- id: SAF-5
  asks: Changes can be undone.
  ratedBy: [reviewer]
  notApplicable: { without: mutates }
- id: SAF-6
  asks: Results can be verified.
  ratedBy: [reviewer]
- id: SAF-7
  asks: A partial result is marked as partial.
  ratedBy: [reviewer]
- id: SEC-1
  asks: "No secret has to go on the command line (0: an option is the only way)."
  ratedBy: [scanner]
  notApplicable: { without: usesCredentials }
- id: SEC-2
  asks: No secret reaches output or logs.
  ratedBy: [scanner, transcript]
  notApplicable: { without: usesCredentials }
- id: SEC-3
  asks: Stored secrets are in the system's store or an owner-only file.
  ratedBy: [scanner]
  notApplicable: { without: usesCredentials }
- id: SEC-4
  asks: TLS is verified unless the user opts out.
  ratedBy: [scanner]
  notApplicable: { without: usesNetwork }
- id: SEC-5
  asks: No input is pasted into a shell command.
  ratedBy: [scanner]
  notApplicable: { without: runsCommands }
- id: SEC-6
  asks: Credentials can be separated (profiles, scopes) and removed (logout, revoke).
  ratedBy: [scanner]
  notApplicable: { without: usesCredentials }
- id: SEC-7
  asks: No live credential is written in product code.
  ratedBy: [scanner]
  notApplicable: { without: usesCredentials }
- id: SEC-8
  asks: "Files are made safely: no predictable temporary path, no world-writable mode."
  ratedBy: [scanner]
  notApplicable: { without: writesFiles }
- id: SEC-9
  asks: Input is never evaluated or unsafely deserialized.
  ratedBy: [scanner]
- id: PLS-1
  asks: Help texts share one style (capital, final stop).
  ratedBy: [scanner]
- id: PLS-2
  asks: Error messages share one shape.
  ratedBy: [scanner]
- id: PLS-3
  asks: It never interrupts with a prompt that could be avoided.
  ratedBy: [scanner]
  notApplicable: { audience: human, without: canPrompt }
- id: PLS-4
  asks: Long work shows progress.
  ratedBy: [reviewer]
- id: PLS-5
  asks: Output is easy to scan.
  ratedBy: [reviewer]
  seenIn: any
- id: PLS-6
  asks: The tone is plain and respectful.
  ratedBy: [reviewer]
- id: PLS-7
  asks: It doesn't surprise people who know it.
  ratedBy: [reviewer]
- id: ACC-1
  asks: Colour can be turned off.
  ratedBy: [scanner]
  notApplicable: { audience: agent }
- id: ACC-2
  asks: Piped output has no escape codes.
  ratedBy: [transcript]
  seenIn: any
  notApplicable: { audience: agent }
- id: ACC-3
  asks: Colour is never the only carrier of meaning.
  ratedBy: [reviewer]
  seenIn: any
  notApplicable: { audience: agent }
- id: ACC-4
  asks: Output reads in order, without relying on layout.
  ratedBy: [reviewer]
  seenIn: any
  notApplicable: { audience: agent }
- id: ACC-5
  asks: Animation can be turned off.
  ratedBy: [reviewer]
  notApplicable: { audience: agent }
- id: ACC-6
  asks: Output fits 80 columns or adapts.
  ratedBy: [transcript]
  seenIn: any
  notApplicable: { audience: agent }
