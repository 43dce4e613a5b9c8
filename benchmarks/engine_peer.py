"""llama-cpp-python's side of engine.py, run by the Python that has it installed."""

import itertools
import json
import sys
import time

from llama_cpp import Llama


def load() -> Llama:
    threads = int(sys.argv[2])
    # As small a context as the prompts allow, and its faster attention on a CPU.
    return Llama(
        sys.argv[1],
        n_ctx=1024,
        n_threads=threads,
        n_threads_batch=threads,
        flash_attn=False,
        verbose=False,
    )


def main() -> None:
    first = load()
    lanes: dict[str, Llama] = {}
    marks = [first.detokenize([t], special=True) for t in (first.token_bos(), first.token_eos())]
    print(json.dumps([first.metadata["tokenizer.chat_template"], *map(bytes.decode, marks)]))
    for line in sys.stdin:
        lane, prompt, count = json.loads(line)
        if lane not in lanes:
            lanes[lane] = load() if lanes else first
        model = lanes[lane]
        began = time.perf_counter()
        tokens = model.tokenize(prompt.encode(), add_bos=False, special=True)
        # Its lowest-level generator, which reuses the prefix and skips all text handling.
        written = model.generate(tokens, top_k=40, top_p=1, temp=0.7, repeat_penalty=1.1)
        print(json.dumps([time.perf_counter() - began for _ in itertools.islice(written, count)]))


if __name__ == "__main__":
    main()
