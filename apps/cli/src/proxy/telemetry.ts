import { type OpenTelemetry, openTelemetry } from "@contextfold/opentelemetry";
import { PrometheusExporter, PrometheusSerializer } from "@opentelemetry/exporter-prometheus";
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from "@opentelemetry/resources";
import { MeterProvider, type MetricReader, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import type { Io } from "../io.ts";

export interface Telemetry extends OpenTelemetry {
  /** The metrics, for Prometheus. */
  scrape(): Promise<Response>;
  /** Sends what is left. */
  close(): Promise<unknown>;
}

/** Nothing is exported unless OpenTelemetry's own variables name a collector. */
export async function startTelemetry(env: Io["env"]): Promise<Telemetry> {
  const isExported = (signal: string): boolean =>
    Boolean(env.OTEL_EXPORTER_OTLP_ENDPOINT || env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`]) &&
    env[`OTEL_${signal}_EXPORTER`] !== "none" &&
    env.OTEL_SDK_DISABLED !== "true";
  const resource = defaultResource()
    .merge(resourceFromAttributes({ "service.name": "contextfold" }))
    .merge(detectResources({ detectors: [envDetector] }));

  const prometheus = new PrometheusExporter({ preventServerStart: true });
  const readers: MetricReader[] = [prometheus];
  if (isExported("METRICS")) {
    const { OTLPMetricExporter } = await import("@opentelemetry/exporter-metrics-otlp-proto");
    readers.push(new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter() }));
  }
  const meterProvider = new MeterProvider({ resource, readers });
  let tracerProvider: TracerProvider | undefined;
  if (isExported("TRACES")) {
    const { OTLPTraceExporter } = await import("@opentelemetry/exporter-trace-otlp-proto");
    const spanProcessors = [new BatchSpanProcessor({ exporter: new OTLPTraceExporter() })];
    tracerProvider = new TracerProvider({ resource, spanProcessors });
  }

  return {
    ...openTelemetry({ meterProvider, tracerProvider }),
    async scrape() {
      const text = new PrometheusSerializer().serialize((await prometheus.collect()).resourceMetrics);
      return new Response(text, { headers: { "content-type": "text/plain; version=0.0.4" } });
    },
    close: () => Promise.allSettled([meterProvider.shutdown(), tracerProvider?.shutdown()]),
  };
}
