"""What `record.py` tells hanoi of a run: a record on each line, with tabs between the fields.

    B disks                   a run begins, and replaces any earlier one with as many disks
    F line name parameter...  a function; they are numbered from 0 in each run
    C line function value...  a call
    P line text               a printed line
    R line value              a return
    X line                    a call ends with an error that is then caught
    D                         the run is done
    E line kind message       the run ends with an error
    T line                    the time is up
    U words                   the run failed because of what we changed
"""

from __future__ import annotations

import io
import itertools
import os
import sys
from time import process_time, sleep
from types import CodeType, FrameType

# To import `typing` would take a third as long as Python's own start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_EVENTS = 1_000_000
LONGEST_VALUE = 200
MOST_ITEMS = 40
SMALL = 10**18
BATCH = 2000
# Flags of a code object, as `inspect` has them.
HAS_VARARGS, HAS_VARKEYWORDS = 0x4, 0x8

# Our own copy of standard output, which the student's file cannot reach by accident.
OUT = open(os.dup(1), "wb")  # noqa: SIM115


def shown(value: Any) -> str:
    """Its `repr`, cut short and on one line."""
    kind = type(value)
    try:
        if kind in (list, tuple, dict, set) and len(value) > MOST_ITEMS:
            text = repr(kind(itertools.islice(value.items() if kind is dict else value, MOST_ITEMS)))
            text = f"{text[:-1]}, ...{text[-1]}"
        else:
            text = repr(value)
    except Exception:  # noqa: BLE001
        return named(value)
    # An address means nothing to a student, and differs from run to run.
    if text[:1] == "<" and " at 0x" in text:
        return named(value)
    if len(text) > LONGEST_VALUE:
        text = text[:LONGEST_VALUE] + "..."
    return text if text.isprintable() else " ".join(text.split())


def named(value: object) -> str:
    return f"<{getattr(value, '__name__', type(value).__name__)}>"


class Log:
    """The records of one run."""

    current: Log | None = None

    def __init__(self, disks: int) -> None:
        Log.current = self
        self.records = [f"B\t{disks}"]
        self.sent = 0
        # By the `id` of its code, which is slow to hash: a function's number and parameters.
        self.functions: dict[int, tuple[int, list[str]]] = {}
        self.top_level: FrameType | None = None
        self.stack: list[FrameType] = []
        # The outermost call that an error has ended. If nothing catches it, the calls are left open.
        self.failed: FrameType | None = None

    def line(self) -> int:
        frame = self.stack[-1] if self.stack else self.top_level
        return (frame.f_lineno or 0) if frame else 0

    # `call`, `leave` and `Output.write` are most of a trace's time, so they make few calls of their own.
    def call(self, frame: FrameType, variables: dict[str, Any]) -> None:
        if self.failed:
            self.catch()
        number, parameters = self.functions.get(id(frame.f_code)) or self.declare(frame.f_code)
        text = ""
        for name in parameters:
            value = variables.get(name, ...)
            kind = type(value)
            is_plain = (kind is int and -SMALL < value < SMALL) or (kind is str and len(value) < MOST_ITEMS)
            text += f"\t{value!r}" if is_plain else f"\t{shown(value)}"
        line = self.stack[-1].f_lineno if self.stack else self.line()
        self.records.append(f"C\t{line}\t{number}{text}")
        self.stack.append(frame)
        if len(self.records) > BATCH:
            self.send()

    def declare(self, code: CodeType) -> tuple[int, list[str]]:
        starred = bool(code.co_flags & HAS_VARARGS) + bool(code.co_flags & HAS_VARKEYWORDS)
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        parameters = [name for name in names if name not in ("self", "cls")]
        self.functions[id(code)] = len(self.functions), parameters
        self.records.append("\t".join(["F", str(code.co_firstlineno), code.co_name, *parameters]))
        return self.functions[id(code)]

    def leave(self, frame: FrameType, value: object) -> None:
        if self.failed:
            self.catch()
        stack = self.stack
        # A generator that was left unfinished ends with its caller.
        while stack and stack[-1] is not frame and frame in stack:
            self.records.append(f"R\t{stack.pop().f_lineno}\tNone")
        if stack and stack[-1] is frame:
            self.records.append(f"R\t{stack.pop().f_lineno}\t{None if value is None else shown(value)}")

    def catch(self) -> None:
        while self.failed in self.stack:
            self.records.append(f"X\t{self.stack.pop().f_lineno}")
        self.failed = None

    def send(self, *ending: str) -> None:
        records, self.records = self.records, []
        self.sent += len(records)
        OUT.write("\n".join([*records, *ending, ""]).encode(errors="replace"))
        OUT.flush()
        if self.sent > MOST_EVENTS + len(self.functions) + 1:
            os._exit(0)


class Output(io.BytesIO):
    """Standard output. When it is logged, each line is written as soon as it is printed."""

    def __init__(self, log: Log) -> None:
        self.log, self.unfinished, self.is_muted = log, b"", False

    def finish(self) -> None:
        """Logs what was printed after the last line ending."""
        sys.stdout.flush()
        if self.unfinished:
            self.log.records.append("P\t0\t" + self.unfinished.decode(errors="replace"))

    def write(self, data: Any) -> int:
        log = self.log
        if not self.is_muted:
            *texts, self.unfinished = (self.unfinished + data).split(b"\n")
            for text in texts:
                if log.failed:
                    log.catch()
                line = log.stack[-1].f_lineno if log.stack else log.line()
                log.records.append(f"P\t{line}\t{text.decode('utf-8', 'replace')}")
            if len(log.records) > BATCH:
                log.send()
        return super().write(data)


def keep_time(seconds: float) -> None:
    """Ends a run that loops without end, and keeps what it has done."""
    while process_time() < seconds:
        sleep(0.05)
    if Log.current:
        Log.current.send(f"T\t{Log.current.line()}")
    os._exit(0)
