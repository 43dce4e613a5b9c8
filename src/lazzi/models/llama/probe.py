"""Say what llama.cpp can use here. It runs as a helper, since on an old CPU it may crash."""

from lazzi.models import child

if __name__ == "__main__":
    answers = child.attach()[1]
    from cyllama.llama import llama_cpp as llama

    llama.disable_logging()
    llama.ggml_backend_load_all()
    child.send(answers, {"gpu": bool(llama.llama_supports_gpu_offload())})
