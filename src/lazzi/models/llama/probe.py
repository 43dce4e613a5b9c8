"""Say what llama.cpp can use here. It runs as a helper, since on an old CPU it may crash."""

from lazzi.models import child

if __name__ == "__main__":
    answers = child.attach()[1]
    from lazzi.models.llama import native, vino
    from lazzi.models.llama.settings import Settings

    native.start()
    child.send(answers, {"gpu": bool(native.gpu_layers(Settings())), "vnni": vino.has_vnni()})
