docs.readme:
  present: it has a README
  absent: it has no README
  counts: A README that is not empty, in any markup, at the root or in `.github/` or `docs/`.
  fix: add a README that says what it is and how to run it
docs.for-agents:
  present: it has agent docs
  absent: it has no agent docs
  counts: >-
    An `AGENTS.md`, `CLAUDE.md`, `GEMINI.md` or an editor agent's instruction file that is not empty, or a link or
    pointer to one. A `SKILL.md` or `llms.txt` counts when it names the project. Those in templates and tests don't.
  fix: add an AGENTS.md with the layout and the build and test commands
docs.run-commands:
  present: the docs give a command that builds, installs or runs it
  absent: the docs give no command that builds, installs or runs it
  counts: >-
    A command in a code block or code span. Prose, download links, and commands that only run tests or install other
    packages don't count.
  fix: put the commands that install and start it in the README
docs.exit-statuses:
  present: the docs list the exit statuses
  absent: the docs list no exit statuses
  counts: Two or more numbered statuses given together in the docs, a man page or help text. "Non-zero" alone is no list.
  fix: list the exit statuses in the docs
docs.distinct-failure-statuses:
  present: the docs give distinct failure statuses
  absent: the docs give no distinct failure statuses
  counts: Two or more non-zero statuses given together in the docs, a man page or help text.
  fix: give different failures different exit statuses, and list them in the docs
