from collections import Counter, defaultdict

students = [
    {"name": "Ann", "age": 20, "grades": [90, 85.5, 77]},
    {"name": "Bob", "age": 22, "grades": [60, 70]},
    {"name": "Cy", "age": 20, "grades": []},
]


def average(xs):
    return sum(xs) / len(xs) if xs else 0


def letter(score):
    for limit, mark in ((90, "A"), (80, "B"), (60, "C")):
        if score >= limit:
            return mark
    return "F"


by_age = defaultdict(list)
for s in students:
    s["avg"] = average(s["grades"])
    by_age[s["age"]].append(s["name"])
    print(f"{s['name']:<5} {s['avg']:6.2f} {letter(s['avg'])}")
print(dict(by_age), Counter(letter(s["avg"]) for s in students).most_common())
students.sort(key=lambda s: (-s["avg"], s["name"]))
print([s["name"].upper() for s in students], sum(s["age"] for s in students))
config = {"debug": False, "level": 3, "name": "x", "paths": ["a", "b"]}
config["level"] += 1
for p in config["paths"]:
    print(p, config["level"] * 2, len(config["name"]))
