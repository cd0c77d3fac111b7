import type { wrapLanguageModel } from "ai";

// `ai` does not export its provider specification, and a second peer for types alone could be of another version.

export type Model = ReturnType<typeof wrapLanguageModel>;
/** A model object, of any version of the specification. */
export type AnyModel = Parameters<typeof wrapLanguageModel>[0]["model"];
export type ModelName = Pick<Model, "provider" | "modelId">;

/** One call to a model, as middleware sees it. */
export type Params = Parameters<Model["doGenerate"]>[0];
export type Message = Params["prompt"][number];
export type MessagePart = Exclude<Message["content"], string>[number];
export type PartOf<Type> = Extract<MessagePart, { type: Type }>;
export type ToolOutput = PartOf<"tool-result">["output"];
export type ProviderOptions = NonNullable<Params["providerOptions"]>;

export type Generated = Awaited<ReturnType<Model["doGenerate"]>>;
export type Streamed = Awaited<ReturnType<Model["doStream"]>>;
export type StreamPart = Streamed["stream"] extends ReadableStream<infer Event> ? Event : never;
