id: extensibility
question: Can behaviour be added without modifying the code?
climbs:
  - surface: all
    rungs:
      - asks: The product defines a seam for adding behaviour.
        needs: extensions.seam
      - asks: The docs show how to add behaviour through such a seam.
        needs: extensions.documented
      - asks: Extensions kept outside the repository are found without editing it.
        needs: extensions.discovered
      - asks: The extension API has a version check and lifecycle hooks, and the repository has an example extension.
        needs: { all: [extensions.versioned, extensions.lifecycle, extensions.example] }
