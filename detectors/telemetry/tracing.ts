import { absent, type FactDetector, nameOf } from "../kit/index.ts";
import { callTo, factOfSigns, library, type Sign, searchSigns } from "../signs/signs.ts";

export const OPENTELEMETRY = ["opentelemetry", "OpenTelemetry"];

/** An application's spans go nowhere until it installs a provider or an agent. */
const TRACER_SET_UP: Sign[] = [
  callTo(
    "OpenTelemetry",
    `NewTracerProvider SetTracerProvider TracerProvider set_tracer_provider NodeSDK NodeTracerProvider BasicTracerProvider WebTracerProvider registerOTel
     SdkTracerProvider.builder TracerProvider.builder AutoConfiguredOpenTelemetrySdk.initialize WithTracing CreateTracerProviderBuilder SDK.configure
     tracing_opentelemetry.layer OpenTelemetryLayer new_pipeline registerTracerProvider TracerProviderFactory.Create`,
    { triggers: [...OPENTELEMETRY, "@vercel/otel"] },
  ),
  {
    label: "OpenTelemetry",
    starter:
      /micrometer-tracing-bridge|opentelemetry-spring-boot|starter-opentelemetry|quarkus-opentelemetry|micronaut-tracing|spring-cloud-starter-(?:sleuth|zipkin)|^opentelemetry-distro$|opentelemetry-auto-/,
  },
  library(
    "a tracer",
    "dd-trace ddtrace gopkg.in/DataDog/dd-trace-go github.com/DataDog/dd-trace-go github.com/uber/jaeger-client-go jaeger_client jaeger-client github.com/openzipkin elastic-apm-node elasticapm go.elastic.co/apm aws_xray_sdk aws-xray-sdk",
    { where: (node) => nameOf(node) !== "profiler" },
  ),
  callTo(
    "OpenTelemetry",
    "otlptracegrpc.New otlptracehttp.New otlptrace.New OTLPTraceExporter OTLPSpanExporter OtlpGrpcSpanExporter.builder OtlpHttpSpanExporter.builder SpanExporter.builder",
    { triggers: OPENTELEMETRY },
  ),
  callTo("a tracer", "Tracing.newBuilder", { triggers: ["brave."] }),
  callTo("a tracer", "trace.RegisterExporter otelx.New newrelic.NewApplication newrelic.agent.initialize"),
  callTo("a tracer", "SetGlobalTracer InstrumentationSystem.bootstrap logfire.configure"),
  {
    label: "Sentry tracing",
    triggers: ["tracesSampleRate", "traces_sample_rate", "TracesSampleRate"],
    key: /^traces_?sample_?rate$/i,
    given: /^(?!0$)/,
  },
  {
    label: "Sentry tracing",
    triggers: ["tracesSampler", "traces_sampler", "TracesSampler"],
    key: /^traces_?sampler$/i,
  },
];

const OPENTELEMETRY_SPANS: Sign[] = [
  callTo(
    "OpenTelemetry",
    "startSpan startActiveSpan start_span start_as_current_span spanBuilder in_span Tracer getTracer get_tracer global.tracer StartSpan",
    { triggers: OPENTELEMETRY },
  ),
  library(
    "OpenTelemetry",
    "go.opentelemetry.io/contrib/instrumentation @opentelemetry/instrumentation @hono/otel @fastify/otel opentelemetry.instrumentation io.opentelemetry.instrumentation",
  ),
  callTo("OpenTelemetry", "tracer.Start Tracer.Start", { triggers: ["go.opentelemetry.io/otel"] }),
  callTo(".NET activities", "StartActivity", { languages: ["csharp"] }),
];

const OTHER_SPANS: Sign[] = [
  callTo("spans", "StartSpanFromContext trace.StartSpan", { triggers: ["opentracing", "opencensus"] }),
  {
    label: "tracing spans",
    triggers: ["_span!", "#[instrument", "tracing::instrument"],
    calls: /^(?:tracing\.)?(?:instrument|\w{4,5}_span)$/,
  },
  callTo("spans", "withSpan", { triggers: ["import Tracing"] }),
];

export const tracing: FactDetector = {
  id: "telemetry.tracing",
  detect(project, surface) {
    // A library's caller installs the provider.
    if (surface.kind === "library")
      return searchSigns(project, surface, [...OPENTELEMETRY_SPANS, ...OTHER_SPANS, ...TRACER_SET_UP]);
    const setUp = searchSigns(project, surface, TRACER_SET_UP);
    if (setUp.state !== "absent") return setUp;
    const spans = searchSigns(project, surface, OPENTELEMETRY_SPANS);
    // On these platforms an agent outside the program exports them.
    if (spans.state !== "present" || !["go", "rust", "c", "cpp", "swift"].includes(surface.language)) return spans;
    return absent("it makes spans but installs no provider to export them", spans.evidence);
  },
};

export const openTelemetry = factOfSigns("telemetry.opentelemetry", [
  ...OPENTELEMETRY_SPANS,
  callTo("OpenTelemetry", "getMeter get_meter Meter meterBuilder", { triggers: OPENTELEMETRY }),
]);
