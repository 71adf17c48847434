// Each of these stops soon after `size` bytes, however much the data would grow to. They throw on damage.
import { Gunzip, gunzipSync, Unzlib, unzlibSync } from 'fflate';
import { Decompress, decompress } from 'fzstd';

/** Deflate grows at most 1,032 times, so a slice gives at most 8 MB. */
const SLICE = 8192;
/** 128 KB, as a zstd header spells it. A stream moves its whole window after every block. */
const STREAMED_WINDOW = 7 << 3;

function collector(size: number) {
  const bytes = new Uint8Array(size);
  let filled = 0;
  return {
    add(part: Uint8Array): void {
      if (filled + part.length > size) throw new RangeError('it holds more cells than its size says');
      bytes.set(part, filled);
      filled += part.length;
    },
    bytes: () => bytes.subarray(0, filled),
  };
}

function inflate(
  data: Uint8Array,
  size: number,
  Stream: typeof Gunzip | typeof Unzlib,
  whole: typeof unzlibSync,
): Uint8Array {
  const out = collector(size);
  // A stream costs more to set up than a small chunk does to inflate.
  if (data.length <= SLICE) out.add(whole(data, { out: new Uint8Array(size + 1) }));
  else {
    const stream = new Stream(out.add);
    for (let at = 0; at < data.length; at += SLICE)
      stream.push(data.subarray(at, at + SLICE), at + SLICE >= data.length);
  }
  return out.bytes();
}

const viewOf = (data: Uint8Array) => new DataView(data.buffer, data.byteOffset, data.length);

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; low %= 65521, high %= 65521) {
    for (const end = Math.min(at + 2048, bytes.length); at < end; at++) {
      low += bytes[at] ?? 0;
      high += low;
    }
  }
  return high * 65536 + low;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (bytes[at] ?? 0)) & 255] ?? 0);
  return ~crc >>> 0;
}

// fflate checks no checksum, and damaged data often inflates to the right length.
export function unzlib(data: Uint8Array, size: number): Uint8Array {
  const bytes = inflate(data, size, Unzlib, unzlibSync);
  if (adler32(bytes) !== viewOf(data).getUint32(data.length - 4)) throw new RangeError('its checksum is wrong');
  return bytes;
}

export function gunzip(data: Uint8Array, size: number): Uint8Array {
  const bytes = inflate(data, size, Gunzip, gunzipSync);
  if (crc32(bytes) !== viewOf(data).getUint32(data.length - 8, true)) throw new RangeError('its checksum is wrong');
  return bytes;
}

/** fzstd allocates whatever window a frame asks for, so it gets the blocks under a header that asks for no more than `size`. */
export function unzstd(data: Uint8Array, size: number): Uint8Array {
  if (data.length < 9 || viewOf(data).getUint32(0, true) !== 0xfd2fb528) throw new RangeError('it is not zstd');
  const flags = data[4] ?? 0;
  const isSingleSegment = (flags >> 5) & 1;
  const start = 6 - isSingleSegment + ((1 << (flags & 3)) >> 1) + (flags >> 6 ? 1 << (flags >> 6) : isSingleSegment);
  let end = start;
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (end + 3 > data.length) throw new RangeError('it is cut short');
    if (blocks > 16 + size / 16384) throw new RangeError('it holds more blocks than its size needs');
    const header = (data[end] ?? 0) | ((data[end + 1] ?? 0) << 8) | ((data[end + 2] ?? 0) << 16);
    isLast = (header & 1) === 1;
    end += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
  }
  const needed = Math.max(0, 22 - Math.clz32(size)) << 3;
  const lookBack = isSingleSegment ? needed : Math.min(needed, data[5] ?? 0);
  const frame = new Uint8Array(6 + end - start);
  frame.set([0x28, 0xb5, 0x2f, 0xfd, 0, Math.min(lookBack, STREAMED_WINDOW)]);
  frame.set(data.subarray(start, end), 6);
  const out = collector(size);
  new Decompress(out.add).push(frame, true);
  // With too short a window the stream gave the right length but wrong bytes, which decoding in place now replaces.
  if (lookBack > STREAMED_WINDOW) decompress(frame, out.bytes());
  return out.bytes();
}
