contracts.undeprecated-removal:
  present: contract items were removed without a deprecation
  absent: no contract item was removed without a deprecation
  counts: >-
    Items are OpenAPI operations, visible commands and long options, Python `__all__` names and a JavaScript package's
    exports, in the 20 highest stable releases of the main product. An item that moved, became an alias or became
    hidden is not removed, and neither is one that could not be resolved in a release.
  fix: deprecate an item for at least one release before removing it
