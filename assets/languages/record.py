"""Runs a student's file for `hanoi trace` and `hanoi grade`, and watches its calls.

usage: record.py FILE MODE DISKS[,DISKS...] RULES,SOURCE,SPARE,TARGET [SECONDS [CALL]]

The number of disks is the file's input and its argument. A *solver* is a function that calls itself.

    as-is      the whole file
    resized    the same; if it takes no number, the first call of a solver is given ours
    function   the first call of a solver alone, given our number. We make it if the file never does
    call       the file's definitions, and then CALL

Without SECONDS it prints the program's output, and fails unless a solver really recursed. With
SECONDS it prints the records of `record_log.py`.
"""

from __future__ import annotations

import _thread
import ast
import builtins
import io
import itertools
import opcode
import os
import sys
import time
from types import CodeType, FrameType, GeneratorType, ModuleType

from record_log import LONGEST_VALUE, OUT, Log, Output, keep_time
from record_source import Solver, find_pauses, find_solvers, reads_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

    Pegs = tuple[object, ...]

PATH, MODE = sys.argv[1:3]
SIZES = [int(disks) for disks in sys.argv[3].split(",")]
RULES, SOURCE, SPARE, TARGET = (int(name) if name.isdecimal() else name for name in sys.argv[4].split(","))
SECONDS = float(sys.argv[5]) if sys.argv[5:] else None
CALL = "".join(sys.argv[6:])

# A solver may write out its smallest cases, but with this many disks it has to call itself.
RECURSIVE_DISKS = 4
# A file with more disks than this takes too long to run again as it is.
MOST_RERUN = 12
RETURNS = {code for name, code in opcode.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
# Flags of a code object, as `inspect` has them.
IS_FUNCTION, IS_GENERATOR = 0x1, 0x20


class Stop(BaseException):
    """We have seen all that we need of this run."""


class Run:
    """One run of the file. In the first call of a solver, `pegs` replace the file's own."""

    def __init__(self, mode: str, disks: int, pegs: Pegs, is_logged: bool) -> None:
        self.mode, self.disks, self.pegs = mode, disks, pegs
        self.log = Log(disks) if is_logged else None
        self.first: FrameType | None = None
        self.error: BaseException | None = None
        # The number that we replaced, and whether the file's own piles are too small for ours.
        self.own_disks, self.has_too_few = 0, False
        self.result = b""
        # How often each line has asked for more input than there is.
        self.unanswered: dict[int, int] = {}
        self.has_recursed = self.has_returned = self.is_loading = self.is_ours = self.is_over = False
        # The bytes printed before the first call, and whether that call has no part in the moves.
        self.printed_before, self.is_unrelated = 0, False
        # Where a solver that prints nothing may have put its moves: what it yields, and each empty list.
        self.lists: list[list[object]] = [[]]
        self.module = sys.modules["__main__"] = ModuleType("__main__")
        self.module.__file__ = PATH
        self.input = io.BytesIO(b"%d\n" % disks)
        self.output = Output(self.log) if self.log else io.BytesIO()
        self.stdout = io.TextIOWrapper(self.output, "utf-8", "replace", "\n", line_buffering=is_logged)
        self.stdin = io.TextIOWrapper(self.input)
        sys.stdin, sys.stdout, sys.stderr = self.stdin, self.stdout, io.StringIO()
        builtins.input = self.ask
        self.mute(mode in ("function", "call"))

    def mute(self, is_muted: bool) -> None:
        """Drops the output so far, and says whether to log what follows."""
        sys.stdout.flush()
        self.output.seek(0)
        self.output.truncate()
        if isinstance(self.output, Output):
            self.output.is_muted = is_muted

    def printed(self) -> bytes:
        """What the file prints on its way out, once we have stopped it, is no part of the run."""
        sys.stdout.flush()
        return self.result if self.is_over else self.output.getvalue()

    def ask(self, prompt: object = "") -> str:
        if self.is_over:
            # A loop that asks until nothing fails has caught our Stop, and needs a way out.
            return str(self.disks)
        line = sys._getframe(1).f_lineno
        answer = "\n" if line in PAUSES else sys.stdin.readline()
        if not answer and self.mode == "function" and self.first is None:
            # A loop that insists on, say, at least 3 disks gets larger numbers until it makes the call.
            self.unanswered[line] = self.unanswered.get(line, 0) + 1
            if self.unanswered[line] > 1:
                answer = f"{self.unanswered[line]}\n"
        print(prompt, end=(answer or "\n") if self.log and prompt else "")
        if not answer:
            raise EOFError("EOF when reading a line")
        return answer.rstrip("\n")

    def execute(self, code: CodeType | str) -> None:
        sys.settrace(self.on_call)
        try:
            result = eval(code, vars(self.module))
            if isinstance(result, GeneratorType):
                list(result)
            # The file has caught a RecursionError, after which Python tells us of no more calls.
            if sys.gettrace() is None and not self.is_over:
                raise RecursionError
        except BaseException as error:  # noqa: BLE001
            is_exit = isinstance(error, SystemExit) and not error.code
            is_last_question = isinstance(error, EOFError) and self.has_returned
            if not (is_exit or is_last_question or self.is_over):
                self.error = error
        finally:
            sys.settrace(None)

    def load_and_call(self, call: str) -> None:
        """Runs each of the file's statements as far as any call of a solver, and then makes a call of ours."""
        log, self.log, self.is_loading = self.log, None, True
        for statement in TREE.body:
            self.execute(compile(ast.Module([statement], []), PATH, "exec", dont_inherit=True))
            self.is_over = False
        self.log, self.error, self.is_loading, self.is_ours = log, None, False, True
        self.mute(False)
        self.execute(call)

    def on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        code = frame.f_code
        # A generator that goes on already has its hook.
        if code.co_filename != PATH or frame.f_trace:
            return frame.f_trace
        if not code.co_flags & IS_FUNCTION or code.co_name in COMPREHENSIONS:
            if self.log and code.co_name == "<module>":
                self.log.top_level = frame
            return None
        # Before Python 3.13, to ask for them twice would undo our changes.
        variables = frame.f_locals if self.log or self.first is None else {}
        if not self.has_recursed and (solver := SOLVERS.get((code.co_name, code.co_firstlineno))):
            if self.is_loading:
                self.stop()
            elif self.first is None:
                self.begin(frame, solver, variables)
            else:
                self.has_recursed = any((it.co_name, it.co_firstlineno) in SOLVERS for it in callers(frame))
        elif not self.has_recursed and code.co_argcount >= 3:
            # The source does not show every recursion: a lambda has no name to call.
            self.has_recursed = code in callers(frame)
        if self.log:
            self.log.call(frame, variables)
        elif frame is not self.first:
            return None
        frame.f_trace_lines = False
        return self.on_return

    def begin(self, frame: FrameType, solver: Solver, variables: dict[str, Any]) -> None:
        self.first = frame
        takes_number = self.input.tell() > 0 or reads_arguments(TREE)
        may_resize = self.mode == "function" or (self.mode == "resized" and not takes_number)
        own = variables.get(solver.size)
        if self.mode == "function" and type(own) is str and own.isdecimal():
            own = variables[solver.size] = int(own)
        if may_resize and type(own) is int and own != self.disks:
            variables[solver.size] = self.disks
            piles = sum(isinstance(variables.get(it), (list, tuple)) for it in solver.pegs)
            self.own_disks = own
            self.has_too_few = own < self.disks and piles == 3
        for name, peg in zip(solver.pegs, self.pegs):
            variables[name] = peg
        attributes = getattr(variables.get("self"), "__dict__", {})
        everything = [*variables.values(), *attributes.values(), *frame.f_globals.values()]
        self.lists += [it for it in everything if type(it) is list and not it]
        if self.mode == "function":
            # The file may have sent its output elsewhere.
            sys.stdout = self.stdout
            self.mute(False)
        self.printed_before = len(self.printed())

    def on_return(self, frame: FrameType, event: str, value: object) -> Any:
        if event != "return":
            return self.on_return
        code = frame.f_code
        if code.co_code[frame.f_lasti] in RETURNS:
            if self.log:
                self.log.leave(frame, value)
            if frame is self.first:
                self.end(code, value)
        elif not code.co_flags & IS_GENERATOR:
            if self.log:
                self.log.failed = frame
        elif frame is self.first:
            self.lists[0].append(value)
        return self.on_return

    def end(self, code: CodeType, value: object) -> None:
        self.has_returned = True
        # A countdown does not make a loop recursive: a function without pegs has to give enough for the moves.
        if len(SOLVERS[code.co_name, code.co_firstlineno].pegs) < 2:
            length = len(value) if isinstance(value, (str, list, tuple)) else 0
            given = max(len(self.printed()) - self.printed_before, length, *map(len, self.lists))
            self.is_unrelated = given.bit_length() < self.disks
        if self.mode != "function":
            return
        if type(value) is int and not self.printed() and not any(self.lists) and len(SOLVERS) > 1:
            # This one only counts the moves, so wait for another.
            del SOLVERS[code.co_name, code.co_firstlineno]
            self.first, self.has_recursed = None, False
            return
        if not self.printed():
            returned = value.splitlines() if isinstance(value, str) else value
            for moves in (returned, *self.lists):
                # A list of numbers is a peg.
                if isinstance(moves, (list, tuple)) and moves and not isinstance(moves[0], int):
                    print(*moves, sep="\n")
                    break
        self.stop()

    def stop(self) -> NoReturn:
        self.result, self.is_over = self.printed(), True
        self.mute(True)
        raise Stop


def callers(frame: FrameType) -> Iterator[CodeType]:
    while frame.f_back:
        frame = frame.f_back
        yield frame.f_code


def run_file(mode: str, disks: int, pegs: Pegs = (), is_logged: bool = False) -> Run:
    run = Run(mode, disks, pegs, is_logged)
    sys.argv = [PATH, str(disks)]
    if mode == "call":
        run.load_and_call(CALL)
        return run
    run.execute(CODE)
    # `argparse` refuses an argument that it does not expect.
    if isinstance(run.error, SystemExit) and run.first is None:
        run, sys.argv = Run(mode, disks, pegs, is_logged), [PATH]
        run.execute(CODE)
    if mode == "function" and run.first is None and SOLVERS:
        solver = max(SOLVERS.values(), key=lambda it: (len(it.parameters), it.node.lineno))
        run = Run(mode, disks, pegs, is_logged)
        run.load_and_call(solver.call_of_ours(disks, (SOURCE, TARGET, SPARE)))
    return run


def goes_across(run: Run) -> bool:
    """Whether its first move leaves the source, and its last reaches the target."""
    names, moves = [str(SOURCE), str(SPARE), str(TARGET)], []
    for line in run.printed().decode(errors="replace").splitlines():
        words = "".join(it if it.isalnum() else " " for it in line).split()
        moves.append([word for word in words if word in names])
    # A trace of the calls names all three pegs, but so does "from A to C using B".
    moves = [pegs for pegs in moves if len(pegs) == 2] or [pegs for pegs in moves if len(pegs) > 2]
    # Among numbered pegs, the 1 of "disk 1" looks like one more.
    pair = slice(-2, None) if isinstance(SOURCE, int) else slice(2)
    # A function that works out its spare from numbers finds none among letters.
    if run.error or not moves or (run.disks > 1 and not any(names[1] in pegs for pegs in moves)):
        return False
    return [moves[0][pair][0], moves[-1][pair][1]] == [names[0], names[2]]


def choose_pegs() -> Pegs:
    """A function is marked on the task's pegs, in its own order. A wrong one keeps the file's pegs."""
    nearest: list[Pegs] = []
    for pegs in [(), *itertools.permutations((SOURCE, TARGET, SPARE))]:
        run = run_file("function", 1, pegs)
        # Clockwise, a tower to the next peg is another problem, and not the same one under other names.
        if RULES == "cyclic" and not run.is_ours:
            break
        if goes_across(run):
            if goes_across(run_file("function", 2, pegs)):
                return pegs
            nearest += [pegs] if run.is_ours else []
    return nearest[0] if nearest else ()


def failure_of_ours(run: Run) -> str:
    """Why a run failed, if the student is not to blame."""
    error = run.error
    advice = f"it runs with its own {run.own_disks} disks, but not with {run.disks}: read the number from the input"
    if run.has_too_few:
        return advice
    if error and run.mode == "call" and not line_of(error, None):
        return f"cannot make that call: {describe(error)}"
    # No argument of ours can cause these.
    is_miscounted = isinstance(error, TypeError) and "positional" in str(error) and line_of(error, None)
    if error is None or is_miscounted or isinstance(error, (RecursionError, NameError)):
        return ""
    if run.is_ours and run.mode == "function":
        return f"the file never calls its function, and our call does not fit it ({describe(error)}): add a call"
    if 0 < run.own_disks <= MOST_RERUN and run_file("as-is", run.disks).error is None:
        return advice
    return ""


def describe(error: BaseException, separator: str = ": ") -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    # Python would go on to name whatever we were doing at the time.
    if isinstance(error, RecursionError):
        message = "maximum recursion depth exceeded"
    return type(error).__name__ + separator + " ".join(str(message).split())[:LONGEST_VALUE]


def line_of(error: BaseException, log: Log | None) -> int:
    """The student's last line in its traceback. A log may have missed the innermost call."""
    line = (error.lineno or 0) if isinstance(error, SyntaxError) and error.filename == PATH else 0
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == PATH:
            line = entry.tb_lineno
        if log and entry.tb_frame in log.stack[-1:]:
            break
        entry = entry.tb_next
    return line


def leave(report: str = "") -> NoReturn:
    """Ends at once, whatever threads or hooks the student has left."""
    OUT.flush()
    print(report, end="", file=sys.__stderr__, flush=True)
    os._exit(1 if report else 0)


def crash(error: BaseException, log: Log | None) -> str:
    if log:
        return f"E\t{line_of(error, log)}\t" + describe(error, "\t")
    return f'  File "{PATH}", line {line_of(error, None)}\n{describe(error)}\n'


def print_moves(pegs: Pegs) -> NoReturn:
    run = run_file(MODE, SIZES[0], pegs)
    moves = run.printed()
    if words := failure_of_ours(run):
        leave(f"hanoi cannot set the disks: {words}\n")
    larger = run if run.error or run.has_recursed else run_file(MODE, RECURSIVE_DISKS, pegs)
    if not larger.error and (larger.is_unrelated or not larger.has_recursed):
        leave("no function calls itself: write one that takes the number of disks and the pegs\n")
    OUT.write(moves)
    leave(crash(run.error, None) if run.error else "")


def print_records(pegs: Pegs) -> NoReturn:
    for disks in SIZES:
        run = run_file(MODE, disks, pegs, is_logged=True)
        assert run.log and isinstance(run.output, Output)
        run.output.finish()
        if run.error is None:
            run.log.catch()
        words = failure_of_ours(run)
        run.log.send(f"U\t{words}" if words else crash(run.error, run.log) if run.error else "D")
        # A larger tower would only do the same again.
        if isinstance(run.error, RecursionError):
            break
    leave()


with open(PATH, "rb") as file:
    TEXT = file.read()
try:
    TREE = ast.parse(TEXT, PATH)
    CODE = compile(TREE, PATH, "exec", dont_inherit=True)
except (SyntaxError, ValueError) as unreadable:
    if SECONDS is None:
        leave(crash(unreadable, None))
    log = Log(SIZES[0])
    log.send(crash(unreadable, log))
    leave()
SOLVERS, PAUSES = find_solvers(TREE), find_pauses(TREE)

# What the file's subprocesses print, as `os.system("clear")` does, must not get among the records.
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
sys.path[0] = os.path.dirname(PATH)
time.sleep = lambda _seconds: None
if SECONDS is not None:
    _thread.start_new_thread(keep_time, (SECONDS,))
(print_moves if SECONDS is None else print_records)(choose_pegs() if MODE == "function" else ())
