from pathlib import Path

import gguf
import numpy as np
import pytest

# Like Mistral's, it takes no system message and wants the roles to alternate.
TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}"
    "{% if m.role != ['user', 'assistant'][loop.index0 % 2] %}"
    "{{ raise_exception('Roles must alternate') }}{% endif %}"
    "{{ '[INST] ' + m.content + ' [/INST]' if m.role == 'user' else m.content + eos_token }}"
    "{% endfor %}"
)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A GGUF of random weights, with a SentencePiece vocabulary and template like Mistral's."""
    kinds = gguf.TokenType
    tokens = {"<unk>": kinds.UNKNOWN}
    tokens |= dict.fromkeys(["<s>", "</s>", "[INST]", "[/INST]"], kinds.CONTROL)
    tokens |= {f"<0x{byte:02X}>": kinds.BYTE for byte in range(256)}
    tokens |= dict.fromkeys(["▁", *"abcdefghijklmnopqrstuvwxyz", "▁s", "▁so"], kinds.NORMAL)
    path, width = tmp_path_factory.mktemp("модель") / "tiny.gguf", 64

    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(1)
    writer.add_context_length(4096)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(width)
    writer.add_head_count(2)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(list(tokens))
    writer.add_token_types(list(tokens.values()))
    writer.add_token_scores([0.0] * len(tokens))
    writer.add_chat_template(TEMPLATE)
    noise = np.random.default_rng(0)
    writer.add_tensor("token_embd.weight", noise.random((len(tokens), width), np.float32) - 0.5)
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", noise.random((width, width), np.float32) - 0.5)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(width, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path
