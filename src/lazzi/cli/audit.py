"""`lazzi audit`."""

from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from lazzi.cli.options import Db, Json
from lazzi.cli.output import emit, tame
from lazzi.errors import CommandError

app = typer.Typer(help="Sign the logs of saves and gym runs, and check them.", no_args_is_help=True)


@app.command()
def keygen(
    file: Annotated[Path, Argument(help="The private key. FILE.pub is the public one.")],
) -> None:
    """Make an Ed25519 key pair."""
    from lazzi.audit.keys import make_keys

    print(tame(f"Keep {file} secret. Give {make_keys(file)} to whoever checks."))


@app.command()
def export(
    file: Annotated[Path, Argument(help="The JSON Lines file to write.")],
    key: Annotated[Path, Option(help="Your private key.")],
    db: Db = None,
    log: Annotated[list[str] | None, Option(help="A save or gym run. By default, all.")] = None,
) -> None:
    """Check logs, sign them, and write them to one file."""
    from lazzi.audit.export import export as write
    from lazzi.audit.keys import private_key
    from lazzi.audit.sources import InDatabase
    from lazzi.store.database import Database

    signing = private_key(key)
    with closing(Database(db, create=False)) as database:
        faults = write(InDatabase(database), log or [], signing, file)
    print(
        tame("\n".join([*map(str, faults), "Nothing was signed." if faults else f"Wrote {file}."]))
    )
    raise typer.Exit(1 if faults else 0)


@app.command()
def verify(
    file: Annotated[Path | None, Argument(help="An export. Without one, the database.")] = None,
    db: Db = None,
    key: Annotated[Path | None, Option(help="The signer's public key.")] = None,
    json: Json = False,
) -> None:
    """Check every hash and signature, and decide every turn again."""
    from lazzi.audit.keys import public_key
    from lazzi.audit.sources import InDatabase, InFile, Source
    from lazzi.audit.verify import Fault, Verifier
    from lazzi.store.database import Database

    if file and db:
        raise CommandError("Give an export or --db, not both.")
    with ExitStack() as opened:
        source: Source
        if file:
            source = read = InFile(file)
            faults = [
                Fault("", None, "edited", f"Line {n} is not a record.") for n in read.garbled[:1]
            ]
        else:
            source, faults = (
                InDatabase(opened.enter_context(closing(Database(db, create=False)))),
                [],
            )
        verifier = Verifier(source, public_key(key) if key else None)
        faults += verifier.everything(whole=file is not None)
    signed = verifier.signed if key else 0
    if json:
        for fault in faults:
            emit({"type": "fault", **asdict(fault)})
        counts = {name: getattr(verifier, name) for name in ("logs", "records", "decisions")}
        emit({"result": "broken" if faults else "sound", **counts, "signed": signed})
    elif faults:
        print(tame("\n".join(map(str, faults))))
    else:
        print(
            f"Sound: {verifier.records:,} records in {verifier.logs:,} logs, "
            f"{verifier.decisions:,} decisions replayed."
        )
        print(
            f"{signed:,} of the records are signed with that key."
            if key
            else "No --key was given, so a log that was cut short or rewritten whole would pass."
        )
    raise typer.Exit(1 if faults else 0)
