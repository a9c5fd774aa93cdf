releases.versioned:
  present: releases carry versions
  absent: there are fewer than two versioned releases
  counts: >-
    Two or more version tags, versioned changelog sections or per-version release notes. Without a changelog, a
    shallow or tagless clone or a folder without git is unknown.
  fix: tag each release with its version
releases.breaking-marked:
  present: the changelog marks breaking changes
  absent: no changelog marks breaking changes
  counts: >-
    A heading or label such as breaking, incompatible or removed, or an entry that calls itself a breaking change, in a
    changelog or release notes kept in the repository. "No breaking changes" is no mark.
  fix: list breaking changes under a heading of their own in CHANGELOG.md
releases.deprecates:
  present: it deprecates things of its own
  absent: its code deprecates nothing
  counts: >-
    An annotation or doc tag, a runtime warning, a `Deprecation` or `Sunset` header, or a deprecated option. A helper
    that nothing calls, a silenced warning, and a mark copied from a platform's API don't count.
  fix:
    default: when you retire something, mark it deprecated in the code first
    go: "when you retire something, give it a Deprecated: comment or MarkDeprecated first"
    rust: "when you retire something, mark it #[deprecated] first"
    python: when you retire something, raise a DeprecationWarning first
    javascript: when you retire something, tag it @deprecated or warn at run time first
    java: when you retire something, mark it @Deprecated first
    csharp: when you retire something, mark it [Obsolete] first
    swift: when you retire something, mark it @available(*, deprecated) first
    php: when you retire something, tag it @deprecated or trigger E_USER_DEPRECATED first
