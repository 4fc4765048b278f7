"""`python -m inquest` is the program, for where its folder is not on the path."""

import os
import sys

from ._program import program

os.execv(program(), ["inquest", *sys.argv[1:]])
