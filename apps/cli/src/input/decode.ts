import { isUtf8 } from "node:buffer";
import { Failure } from "../failure.ts";
import { failureAt } from "./place.ts";

const SNIFFED_BYTES = 1024;
const REPLACEMENT = "\ufffd";

/** The text of a file in UTF-8 or UTF-16, without its byte order mark. Nothing is replaced or skipped. */
export function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (new TextDecoder(encoding).decode(bytes.subarray(0, SNIFFED_BYTES)).includes("\0"))
    throw new Failure("it is binary, not text in UTF-8 or UTF-16");
  const text = encoding === "utf-8" ? decodeUtf8(bytes) : decodeUtf16(bytes, encoding === "utf-16be");
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

// JSON opens with an ASCII character, so without a mark the zero half of it tells the byte order.
function encodingOf([first, second]: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  if (second === 0 || (first === 0xff && second === 0xfe)) return "utf-16le";
  return first === 0 || (first === 0xfe && second === 0xff) ? "utf-16be" : "utf-8";
}

function decodeUtf8(bytes: Buffer): string {
  // With the mark in it, even ASCII text would take two bytes a character.
  const body = bytes.toString("hex", 0, 3) === "efbbbf" ? bytes.subarray(3) : bytes;
  const text = body.toString();
  if (isUtf8(body)) return text;
  throw failureAt(text, firstReplaced(text, body), "invalid UTF-8; save the file as UTF-8 or UTF-16");
}

/** Passes over replacement characters that the file really holds. */
function firstReplaced(text: string, bytes: Buffer): number {
  let byte = 0;
  for (let start = 0; ; ) {
    const offset = text.indexOf(REPLACEMENT, start);
    byte += Buffer.byteLength(text.slice(start, offset + 1));
    if (bytes.toString("hex", byte - 3, byte) !== "efbfbd") return offset;
    start = offset + 1;
  }
}

function decodeUtf16(bytes: Buffer, isBigEndian: boolean): string {
  const units = bytes.subarray(0, bytes.length - (bytes.length % 2));
  const text = (isBigEndian ? units.swap16() : units).toString("utf16le");
  if (!text.isWellFormed()) throw failureAt(text, text.search(/\p{Surrogate}/u), "invalid UTF-16");
  if (units.length < bytes.length) throw failureAt(text, text.length, "the UTF-16 ends inside a character");
  return text;
}
