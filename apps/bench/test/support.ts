import { FORMATS } from "../src/transcripts/formats/index.ts";
import { toTranscript, writeItems } from "../src/transcripts/transcript.ts";

const said = (role) => (text) => ({ role, parts: [{ type: "text", text }] });
export const [system, user, assistant] = ["system", "user", "assistant"].map(said);
export const call = (id, input = {}) => ({
  role: "assistant",
  parts: [{ type: "call", id, name: "run", input }],
});
export const result = (id, text) => ({ role: "tool", parts: [{ type: "result", id, text }] });
export const words = (count) => " word".repeat(count);

export const formatNamed = (name) => FORMATS.find((format) => format.name === name);

export function transcriptOf(messages, { format = formatNamed("openai-chat"), ...rest } = {}) {
  return toTranscript("test", format, { ...rest, [format.list]: writeItems(format, messages) });
}
