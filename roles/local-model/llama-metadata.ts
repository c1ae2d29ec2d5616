// Translates a Hugging Face model's settings and vocabulary into GGUF metadata. The schemas admit only what is
// translated here, the SmolLM2 family's design, since a near miss would load and then talk nonsense.
import { z } from "zod";
import { metadataValue } from "./gguf.ts";

const size = z.int().positive();

export const llamaConfigSchema = z.object({
  model_type: z.literal("llama"),
  hidden_act: z.literal("silu"),
  rope_scaling: z.null().optional(),
  hidden_size: size,
  intermediate_size: size,
  max_position_embeddings: size,
  num_attention_heads: size,
  num_key_value_heads: size,
  num_hidden_layers: size,
  vocab_size: size,
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int().nonnegative(),
  eos_token_id: z.int().nonnegative(),
});

export const tokenizerSchema = z.object({
  pre_tokenizer: z.object({
    pretokenizers: z.tuple([z.object({ type: z.literal("Digits") }), z.object({ type: z.literal("ByteLevel") })]),
  }),
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  model: z.object({
    type: z.literal("BPE"),
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
  }),
});

export const chatSettingsSchema = z.object({ chat_template: z.string() });

export type LlamaConfig = z.infer<typeof llamaConfigSchema>;
type Tokenizer = z.infer<typeof tokenizerSchema>;

const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5 } as const;

function vocabulary(tokenizer: Tokenizer, length: number): { text: string; type: number }[] {
  const known = new Map<number, { text: string; type: number }>();
  for (const [text, id] of Object.entries(tokenizer.model.vocab)) known.set(id, { text, type: TOKEN_TYPE.normal });
  for (const { id, content, special } of tokenizer.added_tokens) {
    known.set(id, { text: content, type: special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined });
  }
  return Array.from({ length }, (_, id) => known.get(id) ?? { text: `[PAD${id}]`, type: TOKEN_TYPE.unused });
}

export function llamaMetadata(config: LlamaConfig, tokenizer: Tokenizer, chatTemplate: string): Record<string, Buffer> {
  const { count, counts, flag, real, text, texts } = metadataValue;
  const tokens = vocabulary(tokenizer, config.vocab_size);
  return {
    "general.architecture": text("llama"),
    "llama.block_count": count(config.num_hidden_layers),
    "llama.context_length": count(config.max_position_embeddings),
    "llama.embedding_length": count(config.hidden_size),
    "llama.feed_forward_length": count(config.intermediate_size),
    "llama.attention.head_count": count(config.num_attention_heads),
    "llama.attention.head_count_kv": count(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
    "llama.rope.freq_base": real(config.rope_theta),
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text("smollm"),
    "tokenizer.ggml.tokens": texts(tokens.map((token) => token.text)),
    "tokenizer.ggml.token_type": counts(tokens.map((token) => token.type)),
    "tokenizer.ggml.merges": texts(tokenizer.model.merges),
    "tokenizer.ggml.bos_token_id": count(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": count(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": flag(false),
    "tokenizer.chat_template": text(chatTemplate),
  };
}
