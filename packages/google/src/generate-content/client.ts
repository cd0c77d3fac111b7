import { bindingHeaders, pick, valueAt, withCopiedLists } from "@contextfold/core/adapter";
import type { GoogleGenAI, HttpResponse } from "@google/genai";
import type { Compactors } from "../compactors.ts";
import { type Route, routeOf } from "../connection.ts";
import { noteRequest, withOwnRecall } from "../recall.ts";
import type { ContentParams } from "../sdk-types.ts";
import { expectMethods } from "../seam.ts";
import { droppedErrors } from "./errors.ts";

/** The private members of `Models`. Chats, the tool loop and continuation all send through these two methods. */
interface Seam {
  apiClient: { request(request: unknown): Promise<HttpResponse> };
  generateContentInternal(params: ContentParams): Promise<object>;
  generateContentStreamInternal(params: ContentParams): Promise<object>;
}

/** Makes new modules, because the SDK's methods are arrow functions that stay bound to their own instance. */
export function wrapModels(
  client: GoogleGenAI,
  compactors: Compactors<ContentParams>,
): Pick<GoogleGenAI, "models" | "chats"> {
  expectMethods(client?.models, "models", ["generateContentInternal", "generateContentStreamInternal"]);
  const plain = client.models as unknown as Seam;
  expectMethods(plain.apiClient, "models.apiClient", ["request"]);
  expectMethods(client.chats, "chats", ["create"]);

  const compacting =
    (transmit: (view: ContentParams) => Promise<object>) =>
    async (params: ContentParams): Promise<object> => {
      const compactor = compactors(contentRoute(params));
      const request = withCopiedLists(params);
      noteRequest(request, compactor);
      return compactor.send(request, transmit, { signal: params.config?.abortSignal });
    };

  const models: GoogleGenAI["models"] = Reflect.construct(plain.constructor, [plain.apiClient]);
  const { generateContent, generateContentStream } = models;
  Object.assign(models, {
    generateContent: (params: ContentParams) => generateContent.call(models, withOwnRecall(params)),
    generateContentStream: (params: ContentParams) =>
      generateContentStream.call(models, withOwnRecall(params)),
    generateContentInternal: compacting((view) => generate(plain, view)),
    generateContentStreamInternal: compacting((view) => plain.generateContentStreamInternal(view)),
  });
  return { models, chats: Reflect.construct(client.chats.constructor, [models, plain.apiClient]) };
}

export function contentRoute(params: ContentParams): Route {
  const options = params?.config?.httpOptions ?? {};
  return routeOf({
    ...pick(options, ["baseUrl", "baseUrlResourceScope", "apiVersion", "fetch"]),
    headers: bindingHeaders(options.headers),
  });
}

/** The SDK keeps only the fields that it knows, so an error that comes with status 200 is read on its way in. */
async function generate(plain: Seam, view: ContentParams): Promise<object> {
  let body: unknown;
  const request: Seam["apiClient"]["request"] = async (call) => {
    const response = await plain.apiClient.request(call);
    body = await response.json();
    return Object.assign(response, { json: async () => body });
  };
  const apiClient: object = Object.create(plain.apiClient, { request: { value: request } });
  const models: Seam = Object.create(plain, { apiClient: { value: apiClient } });

  const reply = await models.generateContentInternal(view);
  const error = valueAt(Array.isArray(body) ? body[0] : body, "error");
  if (error) droppedErrors.set(reply, error);
  return reply;
}
