# From ratings to a grade. A group holds the signals whose ids start with its prefix.
dimensions:
  - id: ease-of-use
    name: Ease of Use
    weight: { human: 0.5, agent: 0.5 }
    facets:
      - { id: learnability, name: Learnability, prefix: LRN, weight: { human: 0.45, agent: 0.35 } }
      - { id: efficiency, name: Efficiency, prefix: EFF, weight: { human: 0.25, agent: 0.35 } }
      - { id: error-tolerance, name: Error Tolerance, prefix: ERR, weight: { human: 0.3, agent: 0.3 } }
  - { id: safety, name: Safety, prefix: SAF, weight: { human: 0.16, agent: 0.22 } }
  - { id: security, name: Security, prefix: SEC, weight: { human: 0.13, agent: 0.2 } }
  - { id: pleasantness, name: Pleasantness, prefix: PLS, weight: { human: 0.13, agent: 0.08 }, cappedAt: ease-of-use }
  - { id: accessibility, name: Accessibility, prefix: ACC, weight: { human: 0.08, agent: 0 } }

leastRatedSignals: 2
provisionalBelow: { coverage: 0.5, weight: 0.5 }

grades:
  - { grade: A, from: 85, name: Excellent }
  - { grade: B, from: 70, name: Good }
  - { grade: C, from: 55, name: Workable }
  - { grade: D, from: 40, name: Painful }
  - { grade: F, from: 0, name: Broken }

# A critical finding of this confidence or more caps the grade.
cap: { confidence: 70, grade: D }

tradeOffs:
  - ahead: learnability
    behind: efficiency
    by: 25
    signal: EFF-3
    text: It is easier to learn than to use at speed. Start with one machine-readable mode on every command that prints data.
  - ahead: efficiency
    behind: learnability
    by: 25
    signal: LRN-8
    text: It is quick for those who know it, and hard to learn. Put the common tasks first, and disclose the rest gradually.

# The findings that a scan's summary counts as findings on consistency.
consistency: [LRN-4, LRN-5, LRN-6, LRN-7, EFF-3, EFF-4, PLS-1, PLS-2]

# Output of more tokens than this is large.
largeOutput: 2000

# The reason for an n/a, by the fact that is absent.
without:
  severalCommands: it has one command
  mutates: no command changes anything
  usesCredentials: it uses no credentials
  usesNetwork: it doesn't use the network
  runsCommands: it runs no other program
  writesFiles: it writes no files
  canPrompt: it never prompts
  printsData: no command prints data
