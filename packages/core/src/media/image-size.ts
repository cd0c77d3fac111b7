export interface ImageSize {
  width: number;
  height: number;
}

/** A larger figure comes from a damaged header. */
const MAX_SIDE = 65_535;

/** The size in the header of a PNG, GIF, WebP or JPEG. Only the bytes that are looked at are decoded. */
export function imageSize(base64: string): ImageSize | undefined {
  const [width, height] = readHeader(base64) ?? [];
  return width && height && Math.max(width, height) <= MAX_SIDE ? { width, height } : undefined;
}

function readHeader(base64: string): [number, number] | undefined {
  const head = bytesAt(base64, 0, 30);
  const text = head.toString("latin1");
  if (text.startsWith("IHDR", 12)) return [head.readUInt32BE(16), head.readUInt32BE(20)];
  if (text.startsWith("GIF8")) return [head.readUInt16LE(6), head.readUInt16LE(8)];
  if (text.startsWith("WEBPVP8X", 8)) return [head.readUIntLE(24, 3) + 1, head.readUIntLE(27, 3) + 1];
  if (text.startsWith("WEBPVP8 ", 8)) return [head.readUInt16LE(26) & 0x3fff, head.readUInt16LE(28) & 0x3fff];
  if (text.startsWith("WEBPVP8L", 8)) {
    const bits = head.readUInt32LE(21);
    return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
  }
  return text.startsWith("\xff\xd8") ? readJpegFrame(base64) : undefined;
}

/** Markers in the range of frame headers that are something else. */
const TABLES = [0xc4, 0xc8, 0xcc];

function readJpegFrame(base64: string): [number, number] | undefined {
  for (let offset = 2; ; ) {
    const segment = bytesAt(base64, offset, 9);
    const marker = segment.readUInt8(1);
    if (segment[0] !== 0xff) return undefined;
    if (marker >> 4 === 0xc && !TABLES.includes(marker))
      return [segment.readUInt16BE(7), segment.readUInt16BE(5)];
    offset += 2 + segment.readUInt16BE(2);
  }
}

/** Padded with zeros past the end. */
function bytesAt(base64: string, offset: number, length: number): Buffer {
  const skipped = offset % 3;
  const start = ((offset - skipped) / 3) * 4;
  const bytes = Buffer.alloc(skipped + length);
  bytes.write(base64.slice(start, start + 2 * bytes.length), "base64");
  return bytes.subarray(skipped);
}

/** The size, scaled down in proportion by the smallest of the factors if that is below 1. */
export function shrink({ width, height }: ImageSize, ...factors: number[]): ImageSize {
  const factor = Math.min(1, ...factors);
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}

/** How many squares of this side it takes to cover an image. */
export function squaresIn({ width, height }: ImageSize, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side);
}
