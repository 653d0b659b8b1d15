"""The flags that say how an input is read: one for each field of `ReadOptions` but `follow`."""

from argparse import ArgumentParser


def add_reading_flags(command: ArgumentParser) -> None:
    reading = command.add_argument_group("reading", "Each is found in the file unless you give it.")
    for role in ("text", "id", "time"):
        reading.add_argument(f"--{role}-column", metavar="NAME", help=f"the column or dotted JSON field of the {role}")
    reading.add_argument("--date-order", choices=("dmy", "mdy", "ymd"), help="for dates such as 03/04/2024")
    reading.add_argument("--encoding", metavar="NAME", help="for a file that is not Unicode, such as cp1252")
    reading.add_argument("--input-timezone", metavar="ZONE", help="of the times that give none (default: UTC)")
    reading.add_argument("--lines", action="store_true", help="take each line as a post, whatever it looks like")
