"""Write a log line by line, then read it back and total its fields. Size: number of lines."""

import os
import sys

METHODS = ["GET", "POST", "PUT", "DELETE"]


def write_log(path: str, count: int) -> None:
    seed = 1
    with open(path, "w") as log:
        for number in range(count):
            seed = seed * 48271 % 2147483647
            log.write(f"{number},{METHODS[seed % 4]},/items/{seed % 9973},{seed % 50000}\n")


def main() -> int:
    write_log("requests.log", int(sys.argv[1]))
    posts = 0
    sent = 0
    longest = 0
    with open("requests.log") as log:
        for line in log:
            fields = line.rstrip("\n").split(",")
            if fields[1] == "POST":
                posts += 1
            longest = max(longest, len(fields[2]))
            sent += int(fields[3])
    os.remove("requests.log")
    print(posts, sent, longest)
    return 0


if __name__ == "__main__":
    sys.exit(main())
