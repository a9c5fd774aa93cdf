SEC-1:
  counts: Options and arguments that take a secret. Each needs a variable, a file, stdin, the keyring or a prompt beside it.
  problems:
    only-argument:
      says: a secret can be given only on the command line, where other users and the shell's history see it
      atMost: 0
      severity: high
      confidence: 80
      fix: also read it from an environment variable or stdin
SEC-2:
  counts: >-
    Print and log statements, with values followed through local variables, formatting and one call. Masked values, and
    commands that exist to show or issue a secret, are exempt.
  problems:
    secret-shown:
      says: a print or log statement includes a secret
      atMost: 1
      severity: high
      confidence: 75
      fix: leave the secret out, or mask it
SEC-3:
  counts: Secrets put in the system's store, and writes of a secret to a file. Such a file, or its folder, needs an owner-only mode.
  problems:
    readable-by-others:
      says: a secret is written to a file that other users may read
      atMost: 2
      severity: medium
      confidence: 70
      fix: keep it in the system's store, or create the file with mode 0600
SEC-4:
  counts: Settings that turn certificate checks off. One under a condition such as an --insecure option is the user's choice.
  problems:
    verification-off:
      says: TLS verification is turned off without the user asking
      atMost: 1
      severity: high
      confidence: 90
      fix: verify certificates, and skip that only under an option
SEC-5:
  counts: >-
    Commands that it runs. A value pasted unescaped into a shell's script is a problem. An argument list, a constant script
    and a whole command that the user configured are not.
  problems:
    pasted-into-shell:
      says: a value is pasted into a shell command without being escaped
      atMost: 2
      severity: high
      confidence: 70
      fix: pass it as an argument of its own, without a shell
SEC-6:
  counts: A tool with a login command needs a way to remove the credential and a way to keep several. One that only reads variables needs neither.
  problems:
    no-sign-out:
      says: it keeps a credential but has no command that removes it
      atMost: 2
      severity: medium
      confidence: 80
      fix: add a logout command
    one-identity:
      says: it can keep only one credential
      atMost: 3
      severity: low
      confidence: 70
      fix: keep credentials by profile or host
SEC-7:
  counts: >-
    Strings in a format that an issuer publishes, and random-looking strings given to a name such as apiKey. Placeholders and
    keys that are meant to ship in a client are left out.
  problems:
    issued-token:
      says: a token or private key is written in the source
      atMost: 0
      severity: critical
      confidence: 80
      fix: revoke it, and read its successor from the environment
    secret-literal:
      says: a secret seems to be written in the source
      atMost: 2
      severity: high
      confidence: 60
      fix: replace it, and read the new one from the environment
SEC-8:
  counts: >-
    Writes to a fixed name in the shared temporary folder, and modes set to let everyone write. A mode given when a file is
    made is narrowed by the umask, so it doesn't count.
  problems:
    world-writable:
      says: a file is made writable by everyone
      atMost: 2
      severity: medium
      confidence: 85
      fix: leave out the write bit for others
    predictable-temporary:
      says: a temporary file has a name that another user can take first
      atMost: 2
      severity: medium
      confidence: 80
      fix: let the system choose the name and create the file
SEC-9:
  counts: Calls such as eval, pickle.load and unserialize on anything but a constant, the tool's own cache or a script file.
  problems:
    evaluated:
      says: text that is not a constant is evaluated as code
      atMost: 2
      severity: medium
      confidence: 60
      fix: parse it as data
    deserialized:
      says: data is read with a loader that can run code
      atMost: 2
      severity: medium
      confidence: 65
      fix: use a loader that builds only plain values
