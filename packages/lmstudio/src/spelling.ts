import { expectRecord, expectRecords, valueAt } from "@contextfold/core/adapter";
import type {
  Chat,
  ChatMessageData,
  ChatMessageInput,
  ChatMessagePartFileData,
  FileHandle,
} from "@lmstudio/sdk";

// The SDK takes a history as a `Chat`, as plain messages or as message data, and never a mixture.

export type LmStudioMessage = ChatMessageInput | ChatMessageData;
export type Messages = Chat | readonly LmStudioMessage[];

const handles = new WeakMap<object, FileHandle>();

export function itemsOf(messages: Messages): readonly LmStudioMessage[] {
  // A file handle leads to the whole client, which must not be hashed with the message.
  if (Array.isArray(messages))
    return messages.map((message) => (Array.isArray(message?.images) ? toData(message) : message));
  const data = valueAt(messages, "data", "messages");
  if (!Array.isArray(data)) throw new Error("messages must be a list or a Chat");
  return data;
}

/** Converts the items to the form that the caller used for `given`. */
export function spellLike(given: Messages, items: readonly LmStudioMessage[]): Messages {
  if (Array.isArray(given)) return given.some(isData) ? items.map(toData) : items.map(toInput);
  return (given.constructor as typeof Chat).from({ messages: items.map(toData) });
}

/** Converts a plain message to message data in the same way as the SDK. */
export function toData(message: LmStudioMessage): ChatMessageData {
  expectRecord(message, "a message");
  if (isData(message)) return message;
  const { role = "user", content, images = [] } = message;
  if (content !== undefined && typeof content !== "string")
    throw new Error("content must be a string or a list");
  if (String(role) === "tool") throw new Error("the content of a tool message must be a list of results");
  expectRecords(images, "images");
  const files = images.map(toFilePart);
  const hasText = content !== undefined || files.length === 0;
  return { role, content: hasText ? [...files, { type: "text", text: content ?? "" }] : files };
}

function isData(message: LmStudioMessage): message is ChatMessageData {
  return Array.isArray(message.content);
}

function toFilePart(handle: FileHandle): ChatMessagePartFileData {
  const { identifier, name, type: fileType, sizeBytes } = handle;
  const part = { type: "file", identifier, name, fileType, sizeBytes } as const;
  handles.set(part, handle);
  return part;
}

/** Converts message data back to a plain message. It may hold only text and files that came from plain messages. */
function toInput(message: LmStudioMessage): LmStudioMessage {
  if (!isData(message) || message.role === "tool") return message;
  const texts = message.content.flatMap((part) => (part.type === "text" ? part.text : []));
  const images = message.content.flatMap((part) => handles.get(part) ?? []);
  return {
    role: message.role,
    ...(texts.length > 0 && { content: texts.join("\n") }),
    ...(images.length > 0 && { images }),
  };
}
