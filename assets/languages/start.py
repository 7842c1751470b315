"""Runs a submission as `python3 FILE ARGUMENT...` would, except that a pause takes no time."""

import os
import sys
import time

time.sleep = lambda seconds: None

del sys.argv[0]
with open(sys.argv[0], "rb") as file:
    text = file.read()
code = compile(text, sys.argv[0], "exec")

# "Press Enter to start" must not use up the number. Most files ask once, and are spared the imports.
if text.count(b"input") > 1:
    import ast
    import builtins

    from record_source import find_pauses

    pauses, read = find_pauses(ast.parse(text)), input

    def ask(prompt: object = "") -> str:
        if sys._getframe(1).f_lineno not in pauses:
            return read(prompt)
        print(prompt)
        return ""

    builtins.input = ask

sys.path[0] = os.path.dirname(sys.argv[0])
main = type(sys)("__main__")
main.__file__ = sys.argv[0]
sys.modules["__main__"] = main
exec(code, vars(main))  # noqa: S102
