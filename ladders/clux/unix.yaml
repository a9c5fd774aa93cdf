# In the same form as a team's own file.
name: unix
rules:
  - id: UNIX-01
    asks: Command names are lower-case words joined by hyphens.
    commandNames: "[a-z0-9]+(-[a-z0-9]+)*"
  - id: UNIX-02
    asks: Long options have two dashes, then lower-case words joined by hyphens.
    optionNames: "--[a-z0-9]+(-[a-z0-9]+)*"
  - id: UNIX-03
    asks: A short option is one dash and one character.
    shortNames: "-[^-]"
  - id: UNIX-04
    asks: -h means nothing but help.
    reserve: { short: -h, for: [--help] }
  - id: UNIX-05
    asks: -v means verbose or version.
    reserve: { short: -v, for: [--verbose, --version, --verbosity] }
  - id: UNIX-06
    asks: -q means quiet.
    reserve: { short: -q, for: [--quiet, --silent] }
  - id: UNIX-07
    asks: A usage line starts with "Usage:" or "usage:".
    usageLines: "[Uu]sage:( .*)?"
  - id: UNIX-08
    asks: Failure exits non-zero.
    needs: cli.failure-status
  - id: UNIX-09
    asks: Errors go to stderr.
    needs: cli.diagnostics-on-stderr
  - id: UNIX-10
    asks: It never waits on a prompt without a terminal.
    never: cli.unguarded-prompt
  - id: UNIX-11
    asks: Colour is off without a terminal.
    needs: cli.colour-follows-terminal
