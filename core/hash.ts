/** Spreads every bit of a 32-bit word over all the others. */
export function scramble(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

enum Mark {
  Null = 1,
  False,
  True,
  Number,
  String,
  Array,
  Record,
}

class Digest {
  low = 0x1f83d9ab;
  high = 0x5be0cd19;
  private readonly bits = new DataView(new ArrayBuffer(8));

  private word(word: number): void {
    const low = Math.imul(this.low ^ word, 0x9e3779b1);
    const high = Math.imul(this.high + word, 0x85ebca77);
    this.low = low ^ (low >>> 15);
    this.high = ((high ^ (high >>> 13)) + this.low) | 0;
  }

  private text(text: string): void {
    this.word(Mark.String + text.length * 8);
    for (let i = 0, { length } = text; i < length; i++) this.word(text.charCodeAt(i));
  }

  bytes(bytes: DataView): void {
    this.word(bytes.byteLength);
    let at = 0;
    for (; at + 4 <= bytes.byteLength; at += 4) this.word(bytes.getInt32(at, true));
    for (; at < bytes.byteLength; at++) this.word(bytes.getUint8(at));
  }

  hex(): string {
    return [this.high, this.low].map((word) => (scramble(word) >>> 0).toString(16).padStart(8, '0')).join('');
  }

  value(value: unknown): void {
    if (typeof value === 'number') {
      // JSON has one zero.
      this.bits.setFloat64(0, value === 0 ? 0 : value);
      this.word(Mark.Number);
      this.word(this.bits.getInt32(0));
      this.word(this.bits.getInt32(4));
    } else if (typeof value === 'string') this.text(value);
    else if (typeof value === 'boolean') this.word(value ? Mark.True : Mark.False);
    else if (Array.isArray(value)) {
      this.word(Mark.Array + value.length * 8);
      for (const item of value) this.value(item);
    } else if (typeof value === 'object' && value !== null) this.record(value as Record<string, unknown>);
    else this.word(Mark.Null);
  }

  /** Sums the entries, because a database may hand a save back with its keys in another order. */
  private record(record: Record<string, unknown>): void {
    const { low, high } = this;
    let lowSum = 0;
    let highSum = 0;
    for (const key in record) {
      if (record[key] === undefined) continue;
      this.low = low;
      this.high = high;
      this.text(key);
      this.value(record[key]);
      lowSum = (lowSum + scramble(this.low)) | 0;
      highSum = (highSum + scramble(this.high)) | 0;
    }
    this.low = low;
    this.high = high;
    this.word(Mark.Record);
    this.word(lowSum);
    this.word(highSum);
  }
}

/** Sixteen hex digits that tell JSON values apart. It detects accidents, and is no defence against forgery. */
export function hashJson(value: unknown): string {
  const digest = new Digest();
  digest.value(value);
  return digest.hex();
}

/** The same for bytes. */
export function hashBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const digest = new Digest();
  digest.bytes(new DataView(buffer, byteOffset, byteLength));
  return digest.hex();
}
