export { type OpenTelemetry, type OpenTelemetryOptions, openTelemetry } from "./telemetry.ts";
