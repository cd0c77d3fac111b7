import { describe, expect, it, vi } from "vitest";
import { mediaPart } from "../../../packages/core/src/adapter.ts";

const bytes = (...pieces) =>
  Buffer.concat(pieces.map((piece) => Buffer.from(piece, "latin1"))).toString("base64");
const sizeOf = (data) => {
  const image = vi.fn((_size) => 1);
  mediaPart("image", data, { page: 0, image });
  return image.mock.calls[0][0];
};
const pagesOf = (data) => mediaPart("document", data, { page: 1, image: () => 0 }).tokens;

const PNG = bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", [0, 0, 3, 32, 0, 0, 2, 88]);
const FRAME = [0xff, 0xc2, 0, 17, 8, 2, 88, 3, 32];

describe("an image's size", () => {
  it.each([
    ["a PNG", PNG],
    ["a data URL", `data:image/png;base64,${PNG}`],
    ["a GIF", bytes("GIF89a", [32, 3, 88, 2])],
    ["an extended WebP", bytes("RIFF....WEBPVP8X........", [31, 3, 0, 87, 2, 0])],
    ["a lossy WebP", bytes("RIFF....WEBPVP8 ..........", [32, 3, 88, 2])],
    ["a lossless WebP", bytes("RIFF....WEBPVP8L.....", [0x1f, 0xc3, 0x95, 0])],
    [
      "a JPEG behind long metadata and a table",
      bytes([0xff, 0xd8, 0xff, 0xe1, 0x10, 2], "x".repeat(4096), [0xff, 0xc4, 0, 3, 0], FRAME),
    ],
  ])("is read from %s", (_, data) => {
    expect(sizeOf(data)).toEqual({ width: 800, height: 600 });
  });

  it.each([
    ["a link", "https://example.com/a.png"],
    ["a file by id", undefined],
    ["a header that is cut short", PNG.slice(0, 24)],
    ["a JPEG without a frame", bytes([0xff, 0xd8, 0xff, 0xe0, 0, 0])],
    ["other data", "not base64 at all"],
  ])("is unknown for %s", (_, data) => {
    expect(sizeOf(data)).toBeUndefined();
  });
});

describe("a PDF's pages", () => {
  const page = (number) => `${number} 0 obj <</Type /Page /Parent 1 0 R>> endobj\n`;

  it("are counted once each, also in a file that was saved twice", () => {
    expect(
      pagesOf(bytes("%PDF-1.4\n1 0 obj <</Type/Pages/Count 3>> endobj\n", ...[2, 3, 4, 3].map(page))),
    ).toBe(3);
  });

  it("are guessed from the length where they are compressed", () => {
    expect(pagesOf(bytes("%PDF-1.7\n", "x".repeat(600_000)))).toBe(10);
  });
});
