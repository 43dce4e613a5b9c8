"""llama-cpp-python's side of latency.py, with one instance for each character."""

import codecs
import json
import select
import sys

from llama_cpp import Llama


def load() -> Llama:
    threads = int(sys.argv[2])
    return Llama(sys.argv[1], n_ctx=2048, n_threads=threads, n_threads_batch=threads, verbose=False)


def answer(**event: object) -> None:
    print(json.dumps(event), flush=True)


def main() -> None:
    spare = [load()]
    marks = [spare[0].token_bos(), spare[0].token_eos()]
    bos, eos = (spare[0].detokenize([t], special=True).decode() if t >= 0 else "" for t in marks)
    answer(template=spare[0].metadata["tokenizer.chat_template"], bos=bos, eos=eos)
    models: dict[str, Llama] = {}
    for line in sys.stdin:
        job = json.loads(line)
        if "prompt" not in job:
            continue
        if job["npc"] not in models:
            models[job["npc"]] = spare.pop() if spare else load()
        model = models[job["npc"]]
        model.set_seed(job["seed"])
        tokens = model.tokenize(job["prompt"].encode(), add_bos=False, special=True)
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        # Its lowest-level generator, which reuses the prefix and skips all text handling.
        stream = model.generate(tokens, top_k=40, top_p=1, temp=job["heat"], repeat_penalty=1.1)
        for count, token in enumerate(stream):
            if token == model.token_eos() or count >= job["tokens"]:
                break
            answer(text=decoder.decode(model.detokenize([token])))
            if select.select([sys.stdin], [], [], 0)[0]:
                break
        answer(end=True)


if __name__ == "__main__":
    main()
