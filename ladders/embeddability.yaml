id: embeddability
question: Can another system run and compose it without a human?
notApplicable: no service, cli, library or desktop surface
climbs:
  - surface: service
    rungs:
      - asks: The docs give commands that build, install or run it.
        needs: docs.run-commands
      - asks: Environment variables configure it, and the docs or an example file name them.
        needs: shipping.environment-config
      - asks: A container image is defined for it.
        needs: shipping.container-image
      - asks: Compose, Helm, Kubernetes or Terraform files run the product itself.
        needs: shipping.composition
  - surface: cli
    rungs:
      - asks: An entry point is declared.
        needs: shipping.entry-point
      - asks: A standard installer provides the command.
        needs: shipping.command-installable
      - asks: It is published, and CI runs the command or tests that invoke it.
        needs: { all: [shipping.published, ci.runs-command] }
      - asks: It also ships as a container image or a standalone binary.
        needs: { any: [shipping.standalone-binary, shipping.container-image] }
  - surface: library
    rungs:
      - asks: It has importable source.
        needs: library.importable
      - asks: A manifest or install target makes it installable.
        needs: library.installable
      - asks: It is published, with 10 or fewer direct required runtime dependencies.
        needs: { all: [shipping.published, { fact: library.dependency-count, atMost: 10 }] }
      - asks: Optional features are opt-in.
        needs: library.opt-in-features
  - surface: desktop
    rungs:
      - asks: The docs give commands that build, install or run it.
        needs: docs.run-commands
      - asks: The repository builds an installer.
        needs: shipping.installer
      - asks: It can be installed unattended, from a package manager or from artifacts built in CI.
        needs: shipping.unattended-install
      - asks: Its settings can be managed without the GUI, and the docs say how.
        needs: desktop.managed-settings
