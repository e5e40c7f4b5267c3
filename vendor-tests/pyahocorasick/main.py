# postc: slow
"""Multi-pattern search. Static types with iterators, stored objects and a callback."""

from typing import Any

import ahocorasick


def found(end: int, value: tuple[int, str]) -> None:
    print("found", end, value)


def main() -> None:
    automaton: Any = ahocorasick.Automaton()
    for index, word in enumerate(["he", "she", "hers", "größe", "大小"]):
        print(automaton.add_word(word, (index, word)), end=" ")
    print(len(automaton), "she" in automaton, automaton.get("x", None), automaton.longest_prefix("herd"))
    try:
        automaton.iter("ushers")
    except AttributeError as error:
        print(error)
    automaton.make_automaton()
    print(list(automaton.iter("ushers größe 大小")), list(automaton.iter_long("ushers")))
    automaton.find_all("she", found)
    print(sorted(automaton.keys("h")), automaton.pop("he"), automaton.kind == ahocorasick.TRIE)
    lengths: Any = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
    lengths.add_word("abc")
    print(list(lengths.items()), lengths.get_stats()["nodes_count"])
    bad_keys: list[Any] = [b"bytes", 5, "absent"]
    for bad in bad_keys:
        try:
            automaton.get(bad)
        except (TypeError, KeyError) as error:
            print(type(error).__name__, error)
