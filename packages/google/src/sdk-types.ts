import type { GoogleGenAI, Interactions } from "@google/genai";

export type { Content, GenerateContentParameters as ContentParams } from "@google/genai";

export type InteractionParams = Parameters<GoogleGenAI["interactions"]["create"]>[0];
export type InteractionOptions = NonNullable<Parameters<GoogleGenAI["interactions"]["create"]>[1]>;
export type Step = Interactions.Step;
