credentials.without-prompt:
  present: a credential can be given without a prompt
  absent: a credential can be given only at a prompt
  counts: >-
    A variable, a settings or standard file, the keyring, stdin, an option, an argument or a given URL. A proxy
    variable, a window-activation token and a token's lifetime are no credentials.
  fix: read the credential from an environment variable
credentials.off-command-line:
  present: no credential has to be on the command line
  absent: a credential has no variable, file or store that it can come from
  counts: Each option or argument that takes a secret has a variable, a file, stdin, the keyring or a prompt beside it.
  fix: also read it from an environment variable or stdin, since other users and the shell's history can see arguments
credentials.ambient:
  present: credentials can come from the environment or a standard file
  absent: credentials can only be passed as arguments
  counts: A variable named for a password, token or key, a file such as .netrc, or the keyring. A proxy variable doesn't count.
  fix: fall back on an environment variable when the caller passes no credential
credentials.source-documented:
  present: the docs name where a credential can come from
  absent: the docs name no variable or file for a credential
  counts: The docs or the help name a variable, file, option or settings key that the code really reads a credential from.
  fix: name the credential's variable or file in the README
credentials.logged:
  present: a print or log statement includes a credential's value
  absent: no print or log statement includes a credential's value
  counts: >-
    A value is followed through local variables, string formatting and one call, and counts inside a URL, a header set or
    a settings table. Masked values, one-time setup links and commands that exist to show or issue a credential are exempt.
    The statements read are those in files that print or log near a credential's name.
  fix: leave the credential out of the statement, or mask it
credentials.profiles:
  present: several credentials can be kept
  absent: only one credential can be kept
  counts: Profiles or accounts to choose among, credentials stored by host or backend, or a list of accounts that each hold one.
  fix: keep credentials by profile or host, and let the user choose one
