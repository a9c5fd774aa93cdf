shipping.entry-point:
  present: an entry point is declared
  absent: no entry point is declared
  counts: >-
    An npm `bin`, a console script, a Cargo or SwiftPM binary, a gem executable, the `main` of a compiled program, or a
    script with a `#!` line.
  fix: declare the command in the package manifest
shipping.command-installable:
  present: a standard installer provides the command
  absent: no standard installer provides the command
  counts: npm, pip, cargo, go, gem, Composer, a .NET tool, an install target that copies the program, or a system package.
  fix:
    default: add an install target or a system package for the command
    javascript: add a bin entry to package.json
    python: add the command to [project.scripts] in pyproject.toml
    go: put the main package under cmd/, so that go install provides the command
    csharp: set PackAsTool in the project file
    ruby: list the command in the gemspec's executables
shipping.published:
  present: it is published
  absent: nothing shows that it is published
  counts: >-
    CI or release configuration publishes it, or the docs install it by name from a registry or package manager. A dry
    run, a badge, and installing from a checkout don't count.
  fix: publish it from CI, or show in the README how to install it by name
shipping.standalone-binary:
  present: it ships as a standalone binary
  absent: it ships no standalone binary
  counts: Compiled binaries attached to releases, or a bundler such as PyInstaller, `bun build --compile` or `native-image`.
  fix:
    default: attach built binaries to each release, or add a Dockerfile
    go: release binaries with GoReleaser, or add a Dockerfile
    python: add a Dockerfile, or build a binary with PyInstaller
    javascript: add a Dockerfile, or build a single executable
    ruby: add a Dockerfile
    php: add a Dockerfile
shipping.container-image:
  present: a container image is defined
  absent: no container image is defined
  counts: >-
    A Dockerfile that starts the product, or buildpacks, Jib or ko. For a command, so does an image of its name that the
    docs run. Images for development, tests and builds don't count.
  fix: add a Dockerfile that starts it
shipping.composition:
  present: composition files run it
  absent: no Compose, Helm, Kubernetes or Terraform file runs it
  counts: A file that runs the product's own image, or builds it from its Dockerfile. One that runs only a database doesn't count.
  fix: add a Compose file that runs the product's image
shipping.environment-config:
  present: documented environment variables configure it
  absent: no documented environment variable configures it
  counts: >-
    Product code or its settings files read a variable that the docs, an option's help or an example file name.
    Variables of the system or the toolchain don't count.
  fix: read the settings from environment variables, and name them in the README or an .env.example
shipping.installer:
  present: the repository builds an installer
  absent: the repository builds no installer
  counts: >-
    A dmg, pkg, MSI, MSIX, Inno or NSIS setup, AppImage, Flatpak, Snap, deb or rpm, or a bundler that makes one. An
    updater that opens an installer builds none.
  fix:
    default: add a script that builds an installer
    swift: add a script that builds a dmg or pkg
    javascript: build installers with electron-builder or Electron Forge
    csharp: build an MSIX, MSI or Inno Setup installer
shipping.unattended-install:
  present: it can be installed unattended
  absent: no package manager or CI release provides it
  counts: A package manager that the docs or a manifest name, or release artifacts built in CI.
  fix: build release artifacts in CI, or publish it to Homebrew, winget or Flathub
shipping.pinned:
  present: dependencies are pinned as far as needed
  absent: its dependencies are not pinned
  counts: >-
    A lockfile or exact versions. Libraries, projects without dependencies, and packages installed from PyPI or RubyGems
    need not pin.
  fix:
    default: commit a lockfile
    javascript: commit package-lock.json or your package manager's lockfile
    rust: commit Cargo.lock
    python: commit a lockfile, as from uv lock
    java: replace version ranges with exact versions
    csharp: replace floating versions with exact ones
    c: pin the dependencies with vcpkg, Conan or submodules
