"""llama.cpp in a worker process. `model` and `process` run in the game, the rest in the worker."""
