import { parseStructure } from "@contextfold/core/adapter";
import type { Protocol } from "../protocols/protocol.ts";
import type { Call } from "./wiretap.ts";

/** The same response, whose body and usage are noted in `call` before the SDK sees them. */
export function record(
  call: Call,
  response: Response,
  protocol: Protocol,
  onEnd: (isWhole: boolean) => void,
): Response {
  const isStream = response.headers.get("content-type")?.includes("event-stream");
  const decoder = new TextDecoder();
  const note = (json: string): void => {
    const counts = Object.entries(protocol.usageIn(parseStructure(json)));
    Object.assign(call.usage, Object.fromEntries(counts.filter(([, count]) => count !== undefined)));
  };

  let parsed = 0;
  const transformer = {
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      call.response += decoder.decode(chunk, { stream: true });
      const end = isStream ? call.response.lastIndexOf("\n") + 1 : 0;
      for (const [, data = ""] of call.response.slice(parsed, end).matchAll(/^data:(.*)/gm)) note(data);
      parsed = end;
      controller.enqueue(chunk);
    },
    flush(): void {
      note(call.response);
      onEnd(true);
    },
    // SDKs hang up as soon as they have seen the closing line.
    cancel: (): void => onEnd(call.response.includes("data: [DONE]")),
  };
  call.status = response.status;
  return new Response(response.body?.pipeThrough(new TransformStream(transformer)), response);
}
