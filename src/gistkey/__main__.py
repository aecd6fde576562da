"""`python -m gistkey` is the `gistkey` command."""

from gistkey.cli import main

if __name__ == "__main__":
    main(prog_name="gistkey")
