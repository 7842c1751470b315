"""Runs a submission as `python3 FILE ARGUMENT...` would, except that a pause takes no time."""

import os
import sys
import time

time.sleep = lambda seconds: None

del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
main = type(sys)("__main__")
main.__file__ = sys.argv[0]
with open(sys.argv[0], "rb") as file:
    code = compile(file.read(), sys.argv[0], "exec")
sys.modules["__main__"] = main
exec(code, vars(main))  # noqa: S102
