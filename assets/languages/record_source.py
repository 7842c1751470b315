"""What `record.py` needs to know of a file before it runs it."""

from __future__ import annotations

import ast
import itertools


class Solver:
    """A function that calls itself, directly or through others."""

    def __init__(self, node: ast.FunctionDef, outermost: ast.stmt) -> None:
        self.node, self.outermost = node, outermost
        self.first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        self.parameters = [it.arg for it in node.args.posonlyargs + node.args.args if it.arg not in ("self", "cls")]
        # The number of disks is the parameter that is counted down, as in `n - 1`.
        differences = [it for it in ast.walk(node) if isinstance(it, ast.BinOp) and isinstance(it.op, ast.Sub)]
        counted = [getattr(it.left, "id", None) for it in differences if isinstance(it.right, ast.Constant)]
        self.size = max(self.parameters, key=counted.count, default="")
        self.pegs = [name for name in self.parameters if name != self.size][:3]

    def call_of_ours(self, disks: int, pegs: tuple[object, ...]) -> str:
        """A call that reaches it. Its arguments are set as those of any first call are."""
        node, name = self.node, self.node.name
        if isinstance(self.outermost, ast.ClassDef):
            name = f"{self.outermost.name}().{name}"
        elif isinstance(self.outermost, ast.FunctionDef):
            node, name = self.outermost, self.outermost.name
        callee = Solver(node, node)
        required = callee.parameters[: len(callee.parameters) - len(node.args.defaults)]
        values: dict[str, object] = {callee.size: disks, **dict(zip(callee.pegs, pegs))}
        # Any further parameter is taken for a list of moves.
        return f"{name}({', '.join(repr(values.get(it, [])) for it in required)})"


def find_solvers(tree: ast.Module) -> dict[tuple[str, int], Solver]:
    """By name and first line. Those with room for the disks and two pegs leave out any others."""
    found = [Solver(it, top) for top in tree.body for it in ast.walk(top) if isinstance(it, ast.FunctionDef)]
    owners = ["self", "cls", *(top.name for top in tree.body if isinstance(top, ast.ClassDef))]
    callees: dict[str, set[str]] = {it.node.name: set() for it in found}
    for function in found:
        for called in (it.func for it in ast.walk(function.node) if isinstance(it, ast.Call)):
            if isinstance(called, ast.Name):
                callees[function.node.name].add(called.id)
            elif isinstance(called, ast.Attribute) and getattr(called.value, "id", None) in owners:
                callees[function.node.name].add(called.attr)
    for middle, caller in itertools.product(callees, repeat=2):
        if middle in callees[caller]:
            callees[caller] |= callees[middle]
    solvers = [it for it in found if it.parameters and it.node.name in callees[it.node.name]]
    solvers = [it for it in solvers if len(it.pegs) >= 2] or solvers
    return {(it.node.name, it.first_line): it for it in solvers}


def find_pauses(tree: ast.Module) -> set[int]:
    """The lines with an `input` whose answer is thrown away, as that of "Press Enter" is."""
    calls = [it.value for it in ast.walk(tree) if isinstance(it, ast.Expr)]
    return {it.lineno for it in calls if isinstance(it, ast.Call) and getattr(it.func, "id", None) == "input"}


def reads_arguments(tree: ast.Module) -> bool:
    return any("argv" in (getattr(it, "attr", None), getattr(it, "id", None)) for it in ast.walk(tree))
