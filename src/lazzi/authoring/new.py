"""Start a world, with the JSON Schema that lets an editor complete and check it."""

import json
from pathlib import Path

from lazzi.errors import CommandError
from lazzi.world.schema import WorldFile


def json_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | WorldFile.model_json_schema(), indent=1) + "\n"


def new_world(path: Path) -> Path:
    """`path` is a folder or a .yaml file. No world is ever overwritten."""
    file = path if path.suffix.lower() in (".yaml", ".yml") else path / "world.yaml"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write((Path(__file__).parent / "starter.yaml").read_bytes())
        file.with_name("world.schema.json").write_text(json_schema(), "utf-8")
    except FileExistsError as error:
        raise CommandError(f"{error.filename} already exists. Choose another name.") from error
    except (OSError, ValueError) as error:
        raise CommandError(f"Could not write {file}: {error}. Choose another place.") from error
    return file
