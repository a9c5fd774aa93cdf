import { wordsOf } from "../kit/index.ts";

const LONGEST_PHRASE = 3;

/**
 * A set of words or phrases, written with commas between them. A last word matches in the plural too.
 * They are looked up word by word, because a pattern for each set takes longer to compile than to use.
 */
export class Words {
  readonly list: string[];
  #spellings: Set<string> | undefined;
  #phraseStarts: Set<string> | undefined;

  constructor(...parts: (string | Words)[]) {
    this.list = parts.flatMap((part) =>
      part instanceof Words ? part.list : part.split(",").map((word) => word.trim()),
    );
  }

  /** A pattern for any one of them, in lower-case words. */
  get source(): string {
    return `(?:${this.list.map((word) => word.replace(/([^aeiou])y$/, "$1(?:y|ie)")).join("|")})(?:e?s)?`;
  }

  include(words: string): boolean {
    this.#spellings ??= new Set(
      this.list.flatMap((word) => [word, `${word}s`, `${word}es`, word.replace(/y$/, "ies")]),
    );
    return this.#spellings.has(words);
  }

  /** How many words the one that starts at a place has, or 0. */
  lengthAt(words: string[], start: number): number {
    const first = words[start] ?? "";
    this.#phraseStarts ??= new Set(this.list.flatMap((word) => word.split(" ").slice(0, -1).slice(0, 1)));
    const longest = this.#phraseStarts.has(first) ? Math.min(LONGEST_PHRASE, words.length - start) : 1;
    for (let length = longest; length > 1; length--)
      if (this.include(words.slice(start, start + length).join(" "))) return length;
    return this.include(first) ? 1 : 0;
  }

  areIn(text: string): boolean {
    return text.split(" ").some((_, start, words) => this.lengthAt(words, start) > 0);
  }

  /** Those that occur, as they are listed. */
  foundIn(text: string): string[] {
    const found = text
      .split(" ")
      .flatMap((_, start, words) => words.slice(start, start + this.lengthAt(words, start)).join(" ") || []);
    return this.list.filter((word) => found.some((match) => match.startsWith(word.replace(/y$/, ""))));
  }

  removedFrom(text: string): string {
    if (!text.includes(" ")) return this.include(text) ? "" : text;
    const words = text.split(" ");
    for (let start = 0; start < words.length; start++) {
      const length = this.lengthAt(words, start);
      if (length > 0) words.splice(start, length, "");
    }
    return words.join(" ");
  }
}

/** What projects call outside code that extends them. */
export const PLUGINS = new Words("plugin, plug in, extension, addon, add on");
export const PLUGIN_TRIGGERS = ["plugin", "extension", "addon"];

/** What exists only to add behaviour. */
export const CORE_PARTS = new Words(PLUGINS, "middleware, interceptor, hook");

/** Kinds of behaviour of which a product can have several. */
export const SWAPPABLE_PARTS = new Words(
  "adapter, backend, driver, provider, transport, strategy, engine, connector, dialect, sink, enricher, appender",
  "formatter, reporter, renderer, serializer, deserializer, codec, encoder, decoder, converter, lexer, parser",
  "processor, preprocessor, postprocessor, transformer, transform, importer, exporter, loader, resolver, extractor",
  "validator, checker, linter, matcher, authenticator, notifier, collector, generator, directive, macro, factory",
  "customizer, modifier, mixin, visitor, sanitizer, normalizer, mapper, collation, patcher, tokenizer, highlighter",
);

/** Behaviour when it is registered, but too common to mean that anywhere else. */
export const COMMON_PARTS = new Words(
  "handler, command, rule, filter, function, helper, class, type, module, task, action, tool, format, scheme, agent, check",
);

export const PARTS = new Words(CORE_PARTS, SWAPPABLE_PARTS, COMMON_PARTS);

/** Parts when a library lets its callers register them. */
export const LIBRARY_PARTS = new Words(
  "behavior, behaviour, decorator, policy, operator, constraint, fixer, sniff, cop, lint, analyzer, detector, scanner",
  "inspector, instrumenter, reducer, retrier, writer, reader, printer, compiler, bundler, uploader, downloader, fetcher",
  "scraper, evaluator, comparator, binder, caster, compressor, decompressor, storage, shortcode, algorithm, language",
  "cipher, hasher, signer, grammar, syntax, balancer, locator, guard, assertion, annotator, profiler, reviver",
);

/** What docs can offer users to write. The added ones are parts only where the docs say so. */
export const OFFERED_PARTS = new Words(
  PARTS,
  LIBRARY_PARTS,
  "callback, subscriber, listener, observer, layer, scheduler, runner, logger, emitter, publisher, dispatcher, executor",
  "destination, integration, component, widget, step, stage, script, userscript, subcommand, method, protocol",
);

/** These are loaded by name too, and change looks or settings, not behaviour. */
export const NOT_EXTENSIONS = new Words(
  "theme, template, view, style, skin, page, locale, language, translation, font, icon, config, configuration, driver",
);

/** Phrases in which those words mean something else. */
const OTHER_SENSES = new Words(
  ...["file", "filename", "image", "video", "audio", "media", "path", "name", "mime", "archive", "output", "source"]
    .concat("browser", "chrome", "firefox", "shell", "x509", "tls", "certificate", "cert", "grpc", "sqlite")
    .concat("supported", "allowed", "valid", "known", "default", "by", "has", "without", "strip", "change")
    .map((word) => `${word} extension`),
  ...["web", "git", "keyboard", "key", "mouse", "window", "windows", "shell", "react", "event tap"].map(
    (word) => `${word} hook`,
  ),
  "extension method, extension name, type extension, extension filter, content type, mime type, file type, media type",
  "signal handler, protocol handler, url scheme, url handler, window class, shutdown hook, exit hook, exit handler",
);

/** The lower-case words of names or of a title, without the phrases that only look like extensions. */
export function sensesOf(...names: string[]): string {
  return OTHER_SENSES.removedFrom(wordsOf(names.join(" "))).trim();
}
