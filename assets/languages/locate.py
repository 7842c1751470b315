"""Tells `hanoi` where this Python is installed. Any Python 3 can run it, and sooner with `-S`."""

import site
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("it is Python " + sys.version.split()[0] + ", and 3.9 or later is needed")
print(sys.executable)
print(sys.base_prefix)
# What `pip install --user` installed is otherwise looked for in the program's own home.
print("PYTHONUSERBASE=" + site.getuserbase())
