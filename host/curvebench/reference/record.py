"""The files of results/ that `make results` writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from curvebench import paths
from curvebench.bench.models import BenchRequest, Result
from curvebench.errors import CurveBenchError
from curvebench.reference.plan import title
from curvebench.store.models import Export
from curvebench.store.validation import explain

RESULTS = "reference.json"
LEDGER = "ledger.json"


class Unrouted(BaseModel):
    """A design that did not fit or did not route. That is an outcome too, until its hashes move."""

    request: BenchRequest
    code: str
    message: str
    verilog_hash: str
    flow_hash: str
    commit: str | None
    measured_at: datetime


class _Ledger(BaseModel):
    """What the export format has no place for."""

    compiler_hash: str = ""
    unrouted: list[Unrouted] = []


Outcome = Result | Unrouted


@dataclass
class Record:
    compiler_hash: str
    """Of the sources from which every recorded microprogram compiles."""
    outcomes: dict[BenchRequest, Outcome]

    @property
    def results(self) -> list[Result]:
        return [outcome for outcome in self.outcomes.values() if isinstance(outcome, Result)]

    def find(self, request: BenchRequest) -> Outcome | None:
        """The outcome of `request`, or of one that left the choice to the compiler and got that program."""
        if request in self.outcomes:
            return self.outcomes[request]
        for left_open in ({"method": None}, {"coords": None, "method": None}):
            found = self.outcomes.get(request.model_copy(update=left_open))
            if (
                isinstance(found, Result)
                and request.coords in (None, found.coords)
                and request.method in (None, found.method)
            ):
                return found
        return None

    def result(self, request: BenchRequest) -> Result:
        found = self.find(request)
        if not isinstance(found, Result):
            raise CurveBenchError("not-measured", f"results/ lacks {title(request)}: run `make results`")
        return found


def read() -> Record:
    """An empty record if there are no files."""
    try:
        export, ledger = _bytes(RESULTS), _bytes(LEDGER)
        results = Export.model_validate_json(export).results if export is not None else []
        kept = _Ledger.model_validate_json(ledger) if ledger is not None else _Ledger()
    except (OSError, ValidationError) as error:
        cause = explain(error.errors()) if isinstance(error, ValidationError) else error.strerror
        raise CurveBenchError(
            "bad-record", f"cannot read the results in {paths.RESULTS} ({cause}): restore them from git"
        ) from error
    outcomes: list[Outcome] = [*results, *kept.unrouted]
    return Record(kept.compiler_hash, {outcome.request: outcome for outcome in outcomes})


@contextmanager
def editing() -> Iterator[Record]:
    """The record as it now stands, saved on leaving. Any number of processes may take turns."""
    with FileLock(paths.RESULTS / ".lock"):
        record = read()
        yield record
        ordered = sorted(record.outcomes.values(), key=lambda outcome: outcome.request.model_dump_json())
        _write(RESULTS, _export(outcome for outcome in ordered if isinstance(outcome, Result)))
        unrouted = [outcome for outcome in ordered if isinstance(outcome, Unrouted)]
        _write(
            LEDGER, _Ledger(compiler_hash=record.compiler_hash, unrouted=unrouted).model_dump_json(indent=1)
        )


def _export(results: Iterable[Result]) -> str:
    """One result on each line, so that a diff shows which were measured again."""
    lines, latest = [], datetime.fromtimestamp(0, UTC)
    for result in results:
        lines.append(result.model_dump_json())
        latest = max(latest, result.measured_at)
    empty = Export(exported_at=latest, results=[]).model_dump_json()
    return empty.replace('"results":[]', '"results":[\n' + ",\n".join(lines) + "\n]")


def _bytes(name: str) -> bytes | None:
    path = paths.RESULTS / name
    return path.read_bytes() if path.exists() else None


def _write(name: str, text: str) -> None:
    partial = (paths.RESULTS / name).with_suffix(".partial")
    partial.write_text(text + "\n", encoding="utf-8")
    partial.replace(paths.RESULTS / name)
