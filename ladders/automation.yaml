id: automation
question: Can another program use it through a documented, machine-readable surface?
climbs:
  - surface: service
    rungs:
      - asks: It has routes or methods made for programs, not just HTML pages.
        needs: service.routes-for-programs
      - asks: A machine-readable contract describes the interface, or it speaks a standard wire protocol.
        needs: service.contract
      - asks: The contract covers 80% or more of those routes.
        needs: { fact: service.contract-coverage, atLeast: 0.8 }
      - asks: "The repository offers a second way in: an MCP server, a client SDK or a CLI with machine-readable output."
        needs: service.second-way-in
  - surface: cli
    rungs:
      - asks: Its main commands run with nobody at the terminal.
        needs: cli.runs-unattended
      - asks: 90% or more of the visible commands and options have help text.
        needs: { fact: cli.help-coverage, atLeast: 0.9 }
      - asks: Its main output can be machine-readable, and the docs list the exit statuses.
        needs: { all: [cli.machine-output, docs.exit-statuses] }
      - asks: That output has a machine-readable schema.
        needs: cli.output-schema
  - surface: library
    rungs:
      - asks: A manifest or build file declares something to import.
        needs: library.declared
      - asks: The public API is marked off from the internals.
        needs: library.delimited
      - asks: The public API has static types.
        needs: library.typed
      - asks: An API reference is generated from the code.
        needs: library.reference
  - surface: desktop
    rungs:
      - asks: "Other programs can launch it with input: arguments, a URL scheme or file associations."
        needs: desktop.launch-input
      - asks: Other programs can control it through an automation interface.
        needs: desktop.automation-interface
      - asks: Its functions run without the GUI.
        needs: desktop.headless
      - asks: The automation interface has a machine-readable specification.
        needs: desktop.automation-specified
