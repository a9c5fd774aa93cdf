import { wordsOf } from "../kit/index.ts";
import { Words } from "./words.ts";

/** What projects call outside code that extends them. */
export const PLUGINS = new Words("plugin, plug in, extension, addon, add on");
/** Unlike "extension" and "hook", these have one sense. */
export const SURELY_PLUGINS = new Words("plugin, addon");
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

/** The words that mean a part wherever they stand. */
export const TELLING_PARTS = new Words(CORE_PARTS, SWAPPABLE_PARTS);

/** Behaviour when it is registered, but too common to mean that anywhere else. */
export const COMMON_PARTS = new Words(
  "handler, command, rule, filter, function, helper, class, type, module, task, action, tool, format, scheme, agent, check",
);

export const PARTS = new Words(TELLING_PARTS, COMMON_PARTS);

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
