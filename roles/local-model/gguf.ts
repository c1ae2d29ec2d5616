// The header of a GGUF file, version 3: metadata, then a table of tensors. All numbers are little-endian.

const ALIGNMENT = 32;
const TENSOR_TYPE = { F32: 0, BF16: 30 } as const;
const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 } as const;

export interface TensorEntry {
  name: string;
  /** Outermost dimension first, as in safetensors. GGUF stores them the other way round. */
  shape: number[];
  type: keyof typeof TENSOR_TYPE;
  bytes: number;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function float32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeFloatLE(value);
  return bytes;
}

function string(value: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function array(type: number, items: Buffer[]): Buffer {
  return Buffer.concat([uint32(VALUE_TYPE.array), uint32(type), uint64(items.length), Buffer.concat(items)]);
}

/** Encoders for metadata values, each led by its type. */
export const metadataValue = {
  count: (value: number): Buffer => Buffer.concat([uint32(VALUE_TYPE.uint32), uint32(value)]),
  real: (value: number): Buffer => Buffer.concat([uint32(VALUE_TYPE.float32), float32(value)]),
  flag: (value: boolean): Buffer => Buffer.concat([uint32(VALUE_TYPE.bool), Buffer.of(Number(value))]),
  text: (value: string): Buffer => Buffer.concat([uint32(VALUE_TYPE.string), string(value)]),
  texts: (values: string[]): Buffer => array(VALUE_TYPE.string, values.map(string)),
  counts: (values: number[]): Buffer => array(VALUE_TYPE.int32, values.map(uint32)),
};

export function paddingAfter(bytes: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);
}

/** The tensors' data must follow in the same order, each with `paddingAfter` it. */
export function ggufHeader(metadata: Record<string, Buffer>, tensors: TensorEntry[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) parts.push(string(key), value);
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    parts.push(string(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    parts.push(uint32(TENSOR_TYPE[type]), uint64(offset));
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}
