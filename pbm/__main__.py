"""`python -m pbm` is the `pbm` program."""

from pbm.commands._cli import main

main(prog_name="pbm")
