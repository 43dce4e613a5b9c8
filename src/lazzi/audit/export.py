"""Write logs to one signed file, and keep the signature beside them in the database."""

import json
from collections.abc import Sequence
from pathlib import Path

from nacl.signing import SigningKey

from lazzi.audit.seals import Seal, mark, sealed
from lazzi.audit.sources import FORMAT, InDatabase
from lazzi.audit.verify import Fault, Verifier
from lazzi.errors import CommandError
from lazzi.world.diagnostics import did_you_mean


def export(source: InDatabase, names: Sequence[str], key: SigningKey, path: Path) -> list[Fault]:
    """All logs, if none is named. If any is at fault, nothing is signed or written."""
    known = source.names()
    for name in set(names).difference(known):
        raise CommandError(f'There is no log "{name}". {did_you_mean(name, known)}')
    if not known:
        raise CommandError("The database holds no logs. Play, or run `lazzi gym`, with this --db.")
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    logs = {name: source.rows(name) for name in names or known}
    # Against this key's earlier seals too, or signing again would cover up an edit.
    verifier = Verifier(source, key.verify_key)
    if faults := [fault for name, rows in logs.items() if (fault := verifier.log(name, rows))]:
        return faults
    heads = {
        name: sealed((r.body for r in rows), rows[-1].hash) for name, rows in logs.items() if rows
    }
    seal = Seal.make(heads, key)
    with path.open("x", encoding="utf-8", newline="\n") as file:

        def write(type: str, **fields: object) -> None:
            file.write(json.dumps({"type": type, **fields}) + "\n")

        write("audit", format=FORMAT)
        for version in verifier.worlds:
            write("world", version=version, source=source.world(version))
        # Players' words stay behind. The chain holds only their salted hashes.
        for name, rows in logs.items():
            for row in rows:
                write("record", log=name, number=row.number, body=row.body, hash=row.hash)
        write("seal", **seal.model_dump())
    source.keep(seal, mark(json.dumps([bytes(key.verify_key).hex(), sorted(names)])))
    return []
