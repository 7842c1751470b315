"""Runs the function of a student's file that calls itself, for `hanoi grade --function`.

usage: function.py FILE DISKS SOURCE SPARE TARGET
"""

import ast
import contextlib
import inspect
import io
import itertools
import re
import sys

PATH, DISKS = sys.argv[1], int(sys.argv[2])
SOURCE, SPARE, TARGET = (int(name) if name.isdecimal() else name for name in sys.argv[3:])
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def calls(node, names):
    """The calls within `node` of the functions with these names."""
    every = (call for call in ast.walk(node) if isinstance(call, ast.Call))
    return [call for call in every if getattr(call.func, "id", None) in names]


def is_recursive(node):
    """Whether it calls itself, and has room for the disks and two pegs."""
    return isinstance(node, ast.FunctionDef) and len(node.args.args) >= 3 and bool(calls(node, [node.name]))


def calls_from_outside(function):
    return [call for node in BODY if node is not function for call in calls(node, [function.name])]


def likelihood(function):
    """Of several, the one to mark is in use, takes more than one that only counts the moves, and is the newest."""
    return bool(calls_from_outside(function)), len(function.args.args), function.lineno


class Hoist(ast.NodeTransformer):
    def visit_Nonlocal(self, node):
        return ast.copy_location(ast.Global(node.names), node)


def statements(body):
    """The statements of the file, with those under `if __name__ …` and around an inner recursive function."""
    for node in body:
        if isinstance(node, ast.FunctionDef) and any(map(is_recursive, node.body)):
            yield from statements(Hoist().visit(node).body)
        elif isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from statements(node.body)
        else:
            yield node


def load(disks):
    """The file's definitions, and the variables that it sets without calling its own functions."""
    sys.argv, sys.stdin = [PATH, str(disks)], io.StringIO(f"{disks}\n")
    own = [node.name for node in BODY if isinstance(node, ast.FunctionDef)]
    scope = {"__name__": "submission"}
    for node in BODY:
        if isinstance(node, DEFINITIONS):
            exec(compile(ast.Module([node], []), PATH, "exec"), scope)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and not calls(node, own):
            # It may depend on a statement that was left out.
            with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
                exec(compile(ast.Module([node], []), PATH, "exec"), scope)
    return scope


def disks_parameter():
    """The first parameter that meets a number, as in `n - 1` or `n == 0`."""
    text = ast.unparse(FUNCTION)
    counted = (name for name in PARAMETERS if re.search(rf"\b{name} (-|==|<|<=|>|>=) \d", text))
    return next(counted, PARAMETERS[0])


def with_pegs(pegs):
    """Arguments with the pegs in this order. Any further parameter is taken for a list of moves."""
    required = PARAMETERS[: len(PARAMETERS) - len(FUNCTION.args.defaults)]
    others = [name for name in PARAMETERS if name != COUNT]
    return lambda scope: {name: [] for name in required} | dict(zip(others, pegs))


def as_in(call):
    """The arguments of one of the file's own calls."""
    given = dict(zip(PARAMETERS, call.args)) | {keyword.arg: keyword.value for keyword in call.keywords}
    return lambda scope: {name: eval(ast.unparse(given[name]), scope) for name in given if name != COUNT}


def run(arguments_in, disks):
    """The moves that the function prints, or else returns or adds to a list, and its error if any."""
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            scope = load(disks)
            arguments = arguments_in(scope) | {COUNT: disks}
            empty = [value for value in (scope | arguments).values() if value == []]
            result = scope[FUNCTION.name](**arguments)
            result = list(result) if inspect.isgenerator(result) else result
            if not printed.getvalue():
                lists = [value for value in [result, *empty] if isinstance(value, list) and value]
                for move in lists[0] if lists else [result] * isinstance(result, str):
                    print(move)
    except Exception as error:
        return printed.getvalue(), error
    return printed.getvalue(), None


def ends(arguments_in):
    """The peg that the first move leaves, and the one that the last move reaches, in the smallest puzzle."""
    peg = "|".join(rf"(?<![A-Za-z\d]){name}(?![A-Za-z\d])" for name in (SOURCE, SPARE, TARGET))
    # A wrong base case may print nothing for one disk.
    for disks in (1, 2):
        lines = [re.findall(peg, line) for line in run(arguments_in, disks)[0].splitlines()]
        # A trace of the calls names all three pegs, but so does "from A to C using B".
        moves = [pegs for pegs in lines if len(pegs) == 2] or [pegs for pegs in lines if len(pegs) > 2]
        # Among numbered pegs, the 1 of "disk 1" looks like one more.
        pair = slice(-2, None) if isinstance(SOURCE, int) else slice(2)
        if moves:
            return moves[0][pair][0], moves[-1][pair][1]
    return None


def choose_arguments():
    """The order of pegs that goes from source to target, or else the file's own call."""
    orders = [with_pegs(pegs) for pegs in itertools.permutations((SOURCE, TARGET, SPARE))]
    for order in orders:
        if ends(order) == (str(SOURCE), str(TARGET)):
            return order
    # Its pegs may be numbers to reckon with, as in `6 - src - dst`.
    own = map(as_in, calls_from_outside(FUNCTION))
    return next((arguments for arguments in own if run(arguments, 2)[0]), orders[0])


with open(PATH, "rb") as file:
    BODY = list(statements(ast.parse(file.read(), PATH).body))
FUNCTION = max(filter(is_recursive, BODY), key=likelihood, default=None)
if FUNCTION is None:
    sys.exit("no function calls itself: write one that takes the number of disks and the pegs, outside any class")
PARAMETERS = [parameter.arg for parameter in FUNCTION.args.args]
COUNT = disks_parameter()

moves, error = run(choose_arguments(), DISKS)
print(moves, end="")
if error:
    raise error
