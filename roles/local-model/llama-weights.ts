// Rewrites a Llama model's safetensors weights as GGUF, one tensor in memory at a time.
import { createWriteStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { ggufHeader, paddingAfter, type TensorEntry } from "./gguf.ts";
import type { LlamaConfig } from "./llama-metadata.ts";

const GGUF_NAMES: Record<string, string> = {
  "model.embed_tokens.weight": "token_embd.weight",
  "model.norm.weight": "output_norm.weight",
  "lm_head.weight": "output.weight",
  "input_layernorm.weight": "attn_norm.weight",
  "self_attn.q_proj.weight": "attn_q.weight",
  "self_attn.k_proj.weight": "attn_k.weight",
  "self_attn.v_proj.weight": "attn_v.weight",
  "self_attn.o_proj.weight": "attn_output.weight",
  "post_attention_layernorm.weight": "ffn_norm.weight",
  "mlp.gate_proj.weight": "ffn_gate.weight",
  "mlp.up_proj.weight": "ffn_up.weight",
  "mlp.down_proj.weight": "ffn_down.weight",
};

const tableSchema = z.record(
  z.string(),
  z.object({ dtype: z.literal("BF16"), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) }),
);

interface Tensor extends TensorEntry {
  source: { position: number; length: number };
}

function ggufName(name: string): string {
  const [, layer, part = name] = /^model\.layers\.(\d+)\.(.+)$/.exec(name) ?? [];
  const translated = GGUF_NAMES[part];
  if (!translated) throw new Error(`it has an unknown tensor, ${name}`);
  return layer ? `blk.${layer}.${translated}` : translated;
}

async function readBytes(file: FileHandle, position: number, length: number): Promise<Buffer> {
  if (position + length > (await file.stat()).size) throw new Error("its weights file is cut short");
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
}

async function readTensorTable(file: FileHandle): Promise<Tensor[]> {
  const tableLength = Number((await readBytes(file, 0, 8)).readBigUInt64LE());
  const { __metadata__, ...table } = JSON.parse((await readBytes(file, 8, tableLength)).toString());
  return Object.entries(tableSchema.parse(table)).map(([name, { shape, data_offsets }]): Tensor => {
    const [start, end] = data_offsets;
    const source = { position: 8 + tableLength + start, length: end - start };
    // llama.cpp wants the norms, which are the only vectors, in full precision.
    return shape.length === 1
      ? { name: ggufName(name), shape, source, type: "F32", bytes: source.length * 2 }
      : { name: ggufName(name), shape, source, type: "BF16", bytes: source.length };
  });
}

/** A bfloat16 is the upper half of a float32. */
function widen(data: Buffer): Buffer {
  const wide = Buffer.alloc(data.length * 2);
  for (let at = 0; at < data.length; at += 2) data.copy(wide, at * 2 + 2, at, at + 2);
  return wide;
}

/** Hugging Face rotates row i of a head with row i + half; llama.cpp rotates neighbouring rows. */
function interleaveHalves(data: Buffer, rows: number, rowsPerHead: number): Buffer {
  const rowBytes = data.length / rows;
  const reordered = Array.from({ length: rows }, (_, row) => {
    const inHead = row % rowsPerHead;
    const from = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * (rowsPerHead / 2);
    return data.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(reordered);
}

function convertTensor(tensor: Tensor, data: Buffer, config: LlamaConfig): Buffer {
  if (tensor.type === "F32") return widen(data);
  if (!/\.attn_[qk]\./.test(tensor.name)) return data;
  const [rows = 0] = tensor.shape;
  return interleaveHalves(data, rows, config.hidden_size / config.num_attention_heads);
}

export async function writeLlamaGguf(options: {
  weights: string;
  target: string;
  config: LlamaConfig;
  metadata: Record<string, Buffer>;
  signal: AbortSignal;
}): Promise<void> {
  const file = await open(options.weights);
  async function* pieces(): AsyncGenerator<Buffer> {
    const tensors = await readTensorTable(file);
    yield ggufHeader(options.metadata, tensors);
    for (const tensor of tensors) {
      const data = await readBytes(file, tensor.source.position, tensor.source.length);
      yield convertTensor(tensor, data, options.config);
      yield paddingAfter(tensor.bytes);
    }
  }
  try {
    await pipeline(pieces, createWriteStream(options.target), { signal: options.signal });
  } finally {
    await file.close();
  }
}
