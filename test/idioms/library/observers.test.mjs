import { expectRung, lib, met, unmet } from "../support-service.mjs";

const WRITER = "public interface ITraceWriter { void Trace(TraceLevel level, string message); }";
const tracing = (...levels) =>
  lib.csharp({
    "src/Tally/ITraceWriter.cs": WRITER,
    "src/Tally/Counter.cs": `public class Counter { public ITraceWriter Writer; public void Add() { ${levels
      .map((level) => `Writer.Trace(TraceLevel.${level}, "adding");`)
      .join(" ")} } }`,
  });

expectRung("observability.library.1", [
  met("a trace writer that callers implement", tracing("Info"), "src/Tally/ITraceWriter.cs"),
  unmet("a trace writer that nothing uses", lib.csharp(WRITER)),
  unmet(
    "statements that a release leaves out",
    lib.csharp('using System.Diagnostics;\npublic class Counter { public void Add() { Debug.WriteLine("adding"); } }'),
  ),
]);

expectRung("observability.library.2", [
  met("two trace levels", tracing("Verbose", "Error"), "src/Tally/Counter.cs"),
  unmet("one trace level", tracing("Error", "Error")),
]);

const emitting = (...names) =>
  lib.js(
    `export class Pool extends EventEmitter { run() { ${names.map((name) => `this.emit("${name}");`).join(" ")} } }`,
  );

expectRung("observability.library.3", [
  met(
    "a listener for a run's start and finish",
    lib.kotlin("interface FileListener {\n  fun onStart(files: List<File>)\n  fun onFinish(result: Result)\n}"),
  ),
  met(
    "a protocol for entering and succeeding",
    lib.python(
      "class CheckHandlerProtocol(Protocol):\n    def on_enter(self, data): ...\n    def on_success(self, result): ...",
    ),
  ),
  met(
    "a subscriber trait",
    lib.rust("pub trait Subscriber {\n    fn enter(&self, id: &Id);\n    fn exit(&self, id: &Id);\n}"),
  ),
  met("a Go observer", lib.go("type Observer interface {\n\tBeforeSync(name string)\n\tAfterSync(err error)\n}")),
  unmet(
    "a parser's listener",
    lib.java("public interface ContentListener { void startElement(String name); void endElement(String name); }"),
  ),
  unmet("a widget's listener", lib.java("public interface AnimationListener { void onStart(); void onEnd(); }")),
  unmet("a listener for results alone", lib.java("public interface ResultListener { void onSuccess(); }")),
  unmet("a hidden listener", lib.java("interface RunListener { void onStart(); void onEnd(); }")),
  unmet(
    "an implementation of another project's hooks",
    lib.python("class BarCallback(Callback):\n    def pre_task(self, key): ...\n    def post_task(self, key): ..."),
  ),
  met("a request's pre-processor", lib.csharp("public interface IRequestPreProcessor<T> { Task Process(T request); }")),
  unmet("a text's pre-processor", lib.csharp("public interface ITextPreProcessor { string Process(string text); }")),
  met("a profiler", lib.php("class ProfilerExtension { public function enter($profile) {} }")),
  met("a pool's events", emitting("acquire", "release")),
  met("an event before each request", emitting("beforeRequest")),
  unmet("a stream's events", emitting("data", "end")),
  unmet("half of a pair", emitting("request")),
  met(
    "events forwarded from a table",
    lib.js(
      "const EVENTS = { beforeRequest: 1, done: 2 };\nexport function forward(emitter) { for (const name in EVENTS) emitter.emit(name); }",
    ),
  ),
  met("middleware for requests", lib.js("export class App { addMiddleware(step) {} handle(request) {} }")),
  unmet("middleware for arguments", lib.js("export class Parser { addMiddleware(step) {} parse(argv) {} }")),
]);
