"""Sets what atomic-ir said beside what the tools did."""

import json
import re
from collections.abc import Iterator

from . import judge, sequence
from .listing import FLUSHES_DENORMALS, ORDERING_LOST, SCOPE_LOST, UNSUPPORTED
from .outcome import Disagreement, Evidence, find_evidence
from .repair import NEEDLESS
from .trial import Claim, Code, Trial

_WEAKENINGS = {ORDERING_LOST, SCOPE_LOST, FLUSHES_DENORMALS}
_ASSUMES_A_PROMISE = "assumes-coarse-grained"


def _is_merged(claim: Claim, code: Code) -> bool:
    """llc is free to join the pieces of an elementwise buffer load or store."""
    cell = code.cell
    pieces = len(re.findall(r"buffer\.load|(?:load|store) atomic", code.ir))
    return (cell.elementwise and cell.storage == "buffer"
            and cell.op in ("load", "store")
            and claim.answer.verdict == "emulated"
            and len(code.reading.atomics) < pieces)


def _accepted(claim: Claim, code: Code) -> Iterator[str]:
    answer, reading = claim.answer, code.reading
    is_plain = "plain" in claim.request
    if UNSUPPORTED in reading.certain_ids or reading.flaws and not is_plain:
        yield f"accepted, but {reading}"
        return
    if is_plain:
        for lost in sorted(reading.certain_ids - answer.warnings):
            yield f"no {lost} warning, but {reading}"
        shown_lost = reading.ids | ({ORDERING_LOST} if code.is_lucky else set())
        for warned in sorted(answer.warnings & _WEAKENINGS - shown_lost):
            yield f"warns of {warned}, but the code does not bear that out"
        if reading.loops != ("cas-loop" in answer.warnings):
            yield f"the cas-loop warning is wrong for {reading}"
        if code.lacks_promise != (_ASSUMES_A_PROMISE in answer.warnings):
            yield f"the {_ASSUMES_A_PROMISE} warning is wrong for {reading}"
    if answer.mangled_name and f"@{answer.mangled_name}(" not in code.ir:
        yield f"the IR does not call {answer.mangled_name}"
    if _is_merged(claim, code):
        return
    yield from (f"the reason leaves out {access.mnemonic}"
                for access in reading.shortcuts if access.mnemonic not in answer.reason)
    if reading.native != (answer.verdict == "native"):
        yield f"called {answer.verdict}, but the code has {reading}"
    shown = [access.mnemonic for access in reading.atomics]
    if shown and answer.instruction not in shown:
        yield (f"predicts {answer.instruction or 'nothing'}, but the code "
               f"has {shown[0]}")
    else:
        yield from sequence.faults(answer.sequence, code.cell, reading)


def _refused(trial: Trial, claim: Claim, code: Code,
             settled: set[str]) -> Iterator[str]:
    flaws = [flaw for flaw in code.reading.flaws if not flaw.depends_on_address]
    if not flaws:
        yield f"refused, but plain LLVM gives {code.reading}"
    elif all(flaw.from_manual for flaw in flaws):
        if code.cell.intrinsic not in settled:
            yield "only a manual settles this refusal, and SettledBy cites none"
    elif UNSUPPORTED not in code.reading.certain_ids and (
            claim is trial.plain and not trial.best.answer.refuses):
        yield f"refused, but a warning would do: {code.reading}"


def is_left_open(code: Code) -> bool:
    """Whether all that is wrong is a wait, of which `check` says that it may be."""
    flaws = [flaw for flaw in code.reading.flaws
             if not flaw.depends_on_address and flaw.id != FLUSHES_DENORMALS]
    return bool(flaws) and all("wait" in flaw.detail for flaw in flaws) and any(
        (each["id"], each["severity"]) == (ORDERING_LOST, "warning")
        and " may " in each["message"] for each in code.findings)


def _checked(claim: Claim, code: Code) -> Iterator[str]:
    """Of `atomic-ir check`."""
    if not code.is_checked or code.doomed and " asm " in code.ir:
        return  # It does not read inline assembly.
    ids = {finding["id"] for finding in code.findings}
    errors = [f["id"] for f in code.findings if f["severity"] == "error"]
    flaws = code.reading.certain_ids
    if not code.reading.flaws and errors:
        yield f"check reports {errors[0]} in code that is right"
    elif (lost := {ORDERING_LOST, SCOPE_LOST}.intersection(errors) - code.reading.ids
          ) and UNSUPPORTED not in flaws:
        yield f"check reports {min(lost)}, but the code has only {code.reading}"
    elif flaws == {FLUSHES_DENORMALS}:
        if FLUSHES_DENORMALS not in ids:
            yield f"check is silent, but {code.reading}"
    elif flaws and not errors and not is_left_open(code):
        # A bare call does not say what ordering or scope was wanted of it.
        if UNSUPPORTED in flaws or not code.cell.intrinsic:
            yield f"check reports no error, but {code.reading}"


def _against_plain(trial: Trial) -> Iterator[str]:
    best, plain = trial.best.code, trial.plain and trial.plain.code
    if (best and plain and best.reading.loops
            and not plain.reading.loops and not plain.reading.certain_ids
            and not plain.lacks_promise):
        yield f"loops, but plain LLVM gives {plain.reading}"
    if best and best.lacks_promise and not trial.best.answer.refuses:
        yield f"uses {best.reading}, for which llc wants another promise"


def _repaired(trial: Trial) -> Iterator[str]:
    """Of `atomic-ir fix`."""
    plain = trial.plain and trial.plain.code
    if not (plain and trial.repair):
        return
    if trial.repair.error:
        # The sweep's own IR, for what `plain` refuses, does not say `elementwise`.
        if not (trial.best.answer.refuses or trial.cell.elementwise
                ) or not plain.reading.flaws:
            yield f"fix gives up, though there is right code: {trial.repair.error}"
    elif (reading := (trial.repaired or plain).reading).flaws:
        yield f"after fix, {reading}"
    elif trial.repaired and not (
            plain.reading.flaws or plain.is_lucky or plain.needs_optimizer
            or judge.is_faster(trial.cell, plain.reading, reading)):
        yield NEEDLESS
    yield from trial.repair.complaints


def _claimed(trial: Trial, claim: Claim, settled: set[str]) -> list[str]:
    found = [f"the fix {json.dumps(fix)} gives {answer.verdict}"
             for fix, answer in zip(claim.answer.fixes, claim.fixed)
             if answer.verdict != "native"]
    if not claim.code:
        return found
    found += (_refused(trial, claim, claim.code, settled)
              if claim.answer.refuses else _accepted(claim, claim.code))
    return found or list(_checked(claim, claim.code))


def _evidence(trial: Trial, is_disputed: bool) -> Evidence:
    if not (trial.plain and (code := trial.plain.code)):
        return Evidence([], ())
    flaws = code.reading.ids.union([ORDERING_LOST] * code.is_lucky,
                                   [UNSUPPORTED] * code.needs_optimizer)
    ours = None if trial.best.answer.refuses else trial.best.code
    return find_evidence(code.findings, flaws, is_disputed,
                         bool(ours and not ours.reading.flaws))


def compare(trial: Trial, settled: set[str]) -> tuple[list[Disagreement], Evidence]:
    """`settled` has the intrinsics whose records cite a manual."""
    plain = [f"plain: {message}" for claim in trial.claims[1:]
             for message in _claimed(trial, claim, settled)]
    messages = [*_claimed(trial, trial.best, settled), *plain, *_against_plain(trial),
                *_repaired(trial)]
    evidence = _evidence(trial, bool(plain) or NEEDLESS in messages)
    return [Disagreement(trial.best.request, message,
                         evidence.absent if message in (*plain, NEEDLESS) else ())
            for message in messages], evidence
