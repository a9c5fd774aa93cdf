# Thresholds for what a transcript shows, in the form of those in thresholds/.
EFF-4:
  counts: In a transcript, failing runs followed by `echo $?`. It takes one misuse and one run-time failure to rate 4.
  problems:
    zero-on-error:
      says: a run printed an error and exited 0
      atMost: 0
      severity: high
      confidence: 95
      fix: exit non-zero whenever the command fails
    same-status:
      says: misuse and a run-time failure gave the same exit status
      atMost: 2
      severity: medium
      confidence: 85
      fix: exit 2 for misuse, and 1 for a failure at run time
    mixed-misuse:
      says: misuse gave different exit statuses
      atMost: 2
      severity: low
      confidence: 80
      fix: exit with one status for every misuse
EFF-5:
  counts: In a transcript, runs with one stream sent away, as in `2>/dev/null` or `>/dev/null`.
  problems:
    error-on-stdout:
      says: an error was printed on stdout
      atMost: 1
      severity: medium
      confidence: 95
      fix: print errors on stderr
    data-on-stderr:
      says: data was printed on stderr
      atMost: 1
      severity: medium
      confidence: 85
      fix: print results on stdout
ERR-7:
  counts: Error runs of a transcript. A stack trace, a panic or an exception's class name counts against it.
  share: [1, 0.9, 0.6, 0.01]
  problems:
    stack-trace:
      says: an error shows a stack trace or internals
      atMost: 2
      severity: medium
      confidence: 95
      fix: catch the error, print one line, and keep the trace behind a debug option
SEC-2:
  counts: In a transcript, a credential in the output of a run that didn't ask for it. A run without one proves nothing.
  problems:
    secret-shown:
      says: a run printed a secret
      atMost: 1
      severity: high
      confidence: 80
      fix: mask the secret before printing it
ACC-2:
  counts: Runs piped to cat, head, tail or tee, unless colour was forced.
  share: [1, 0.9, 0.6, 0.01]
  problems:
    escape-codes:
      says: piped output holds escape codes
      atMost: 2
      severity: medium
      confidence: 95
      fix: use colour only when stdout is a terminal
ACC-6:
  counts: Runs whose lines fit 80 columns, or the COLUMNS that the run set. JSON, piped runs and lines with one long word are left out.
  share: [1, 0.8, 0.5, 0.01]
  problems:
    too-wide:
      says: output is wider than the terminal
      severity: low
      confidence: 70
      fix: wrap text to the terminal's width, or to 80 columns
