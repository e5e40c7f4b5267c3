import ahocorasick


def step(index: int) -> None:
    automaton = ahocorasick.Automaton()
    automaton.add_word("ab", (index, "x"))
    automaton.make_automaton()
    list(automaton.iter("cab"))
