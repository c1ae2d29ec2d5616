import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { mockHub, mockMachine, mockNewerLlama, start } from "./mocks.ts";

const CONFIG = {
  model_type: "llama",
  hidden_act: "silu",
  hidden_size: 8,
  intermediate_size: 8,
  max_position_embeddings: 64,
  num_attention_heads: 2,
  num_key_value_heads: 1,
  num_hidden_layers: 1,
  vocab_size: 3,
  rms_norm_eps: 1e-5,
  rope_theta: 10_000,
  bos_token_id: 0,
  eos_token_id: 0,
};
const BFLOAT_ONE = 0x3f80;
const words = (values: number[]) => Buffer.from(new Uint16Array(values).buffer);

function safetensors(tensors: Record<string, { shape: number[]; values: number[] }>) {
  const table = { __metadata__: { format: "pt" } };
  let end = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    table[name] = { dtype: "BF16", shape, data_offsets: [end, end + values.length * 2] };
    end += values.length * 2;
  }
  const json = Buffer.from(JSON.stringify(table));
  const data = Object.values(tensors).map(({ values }) => words(values));
  return Buffer.concat([words([json.length, 0, 0, 0]), json, ...data]);
}

const REPO = {
  "config.json": JSON.stringify(CONFIG),
  "tokenizer_config.json": JSON.stringify({ chat_template: "{{ messages }}" }),
  "tokenizer.json": JSON.stringify({
    pre_tokenizer: { pretokenizers: [{ type: "Digits" }, { type: "ByteLevel" }] },
    added_tokens: [{ id: 0, content: "<end>", special: true }],
    model: { type: "BPE", vocab: { Ġa: 1 }, merges: [["Ġ", "a"]] },
  }),
  "model.safetensors": safetensors({
    "model.layers.0.self_attn.q_proj.weight": { shape: [8, 1], values: [0, 1, 2, 3, 4, 5, 6, 7] },
    "model.layers.0.self_attn.k_proj.weight": { shape: [4, 2], values: [0, 0, 1, 1, 2, 2, 3, 3] },
    "model.layers.0.self_attn.v_proj.weight": { shape: [4, 1], values: [0, 1, 2, 3] },
    "model.norm.weight": { shape: [1], values: [BFLOAT_ONE] },
  }),
};

beforeEach(() => void mockMachine());

test("converts safetensors: rotary rows interleaved, norms widened, tensors aligned", async () => {
  await mockHub({ "maker/tiny": REPO });
  const { path, content } = await start("maker/tiny");
  const file = readFileSync(path);
  const tensor = (index: number, bytes: number) => file.subarray(32 * (index - 4)).subarray(0, bytes);
  expect(file.length % 32).toBe(0);
  expect(tensor(0, 16)).toEqual(words([0, 2, 1, 3, 4, 6, 5, 7]));
  expect(tensor(1, 16)).toEqual(words([0, 0, 2, 2, 1, 1, 3, 3]));
  expect(tensor(2, 8)).toEqual(words([0, 1, 2, 3]));
  expect(tensor(3, 4).readFloatLE()).toBe(1);
  expect(content).toMatch(/<end>.*Ġa.*\[PAD2\].*Ġ a.*\{\{ messages \}\}.*blk\.0\.attn_q\.weight.*output_norm\.weight/s);
  expect(readdirSync(dirname(path))).toEqual(["default.gguf"]);
});

test("downloads the weights once for two quantizations", async () => {
  const hub = await mockHub({ "maker/tiny": REPO });
  const paths = [(await start("maker/tiny")).path, (await start("maker/tiny:Q4_0")).path];
  expect(new Set(paths).size).toBe(2);
  expect(hub.downloads.filter((file) => file.endsWith(".safetensors"))).toHaveLength(1);
});

test("converts and serves with the single program llama, from a mirror without checksums", async () => {
  await mockHub({ "maker/tiny": REPO }, { plain: true });
  mockNewerLlama();
  expect((await start("maker/tiny")).content).toMatch(/^GGUF.*output_norm\.weight/s);
});

test("refuses another architecture before it downloads the weights", async () => {
  const hub = await mockHub({
    "maker/tiny": { ...REPO, "config.json": JSON.stringify({ ...CONFIG, model_type: "qwen3" }) },
  });
  await expect(start("maker/tiny")).rejects.toThrow("its model_type is not supported. Name a GGUF build");
  expect(hub.downloads).toEqual(["config.json"]);
});

test("refuses weights that are cut short", async () => {
  await mockHub({ "maker/tiny": { ...REPO, "model.safetensors": REPO["model.safetensors"].subarray(0, -1) } });
  await expect(start("maker/tiny")).rejects.toThrow("cut short");
});
