#!/usr/bin/env python3
# quick and dirty stats for an essay on stdin
import string
import sys
from collections import Counter, defaultdict

WIDTH = 46
STOP = set("the a an of and to in it was is that on at for had by with".split())
STRIP = str.maketrans("", "", string.punctuation + "“”—")

text = sys.stdin.read()
paragraphs = [" ".join(p.split()) for p in text.split("\n\n") if p.strip()]
title, *body = paragraphs
print(f" {title.title()} ".center(WIDTH, "="))

sentences = []
for para in body:
    start = 0
    for i, ch in enumerate(para):
        if ch in ".!?" and para[i + 1 : i + 2] in ("", " "):
            sentences.append(para[start : i + 1].strip())
            start = i + 1

words = [w for s in sentences for w in s.translate(STRIP).casefold().split()]
freq = Counter(w for w in words if w not in STOP and not w.isdigit())
print(len(text), "chars,", len(text.encode("utf-8")), "bytes,", len(words), "words")
print(len(sentences), "sentences; shortest:", repr(min(sentences, key=len)))

top = freq.most_common(6)
pad = max(len(w) for w, _ in top)
for rank, (word, n) in enumerate(top, 1):
    print(f"{rank}. {word:>{pad}} {'█' * n} {n / len(words):.1%}")


def syllables(word: str) -> int:
    count, before = 0, False
    for letter in word.removesuffix("e"):
        vowel = letter in "aeiouyéïø"
        count += vowel and not before
        before = vowel
    return max(1, count)


ease = 206.835 - 1.015 * len(words) / len(sentences)
ease -= 84.6 * sum(map(syllables, words)) / len(words)
for limit, label in ((90, "very easy"), (70, "easy"), (50, "fair")):
    if ease >= limit:
        break
else:
    label = "hard"
print("reading ease %.2f (%s)" % (ease, label))

lengths = sorted(len(w) for w in words)
mean = sum(lengths) / len(lengths)
spread = (sum((x - mean) ** 2 for x in lengths) / (len(lengths) - 1)) ** 0.5
print("length: median", lengths[len(lengths) // 2], "mean", mean, f"sd {spread:.4f}")

anagrams = defaultdict(set)
for word in words:
    anagrams["".join(sorted(word))].add(word)
print("anagrams:", sorted(sorted(group) for group in anagrams.values() if len(group) > 1))
print("palindromes:", [w for w in dict.fromkeys(words) if len(w) > 2 and w == w[::-1]])
print("non-ascii:", [(w, w.upper()) for w in freq if not w.isascii()])

pairs = Counter(zip(words, words[1:]))
print("phrases:", {" ".join(p): n for p, n in pairs.items() if n > 2})

first, second = Counter(words[: len(words) // 2]), Counter(words[len(words) // 2 :])
print("fading:", (first - second).most_common(2), "shared:", (first & second).total())
print("unused letters:", "".join(sorted(set(string.ascii_lowercase) - set(text.lower()))))

# keyword in context
keyword = top[0][0]
flat = " ".join(body)
at = -1
while (at := flat.lower().find(keyword, at + 1)) != -1:
    left, right = flat[max(0, at - 16) : at], flat[at + len(keyword) :][:16]
    print(left.rjust(16), keyword.swapcase(), right, sep="|")


def justify(row: list[str]) -> str:
    if len(row) == 1:
        return row[0]
    gap, extra = divmod(WIDTH - sum(map(len, row)), len(row) - 1)
    return "".join(w + " " * (gap + (k < extra)) for k, w in enumerate(row[:-1])) + row[-1]


row: list[str] = []
for word in body[0].split():
    if len(" ".join(row + [word])) > WIDTH:
        print(justify(row))
        row.clear()
    row += [word]
if row:
    print(" ".join(row))

index: dict[str, list[int]] = {}
for number, sentence in enumerate(sentences):
    for token in sentence.split()[1:]:
        if token.istitle():
            index.setdefault(token.strip(string.punctuation), []).append(number)
for name, places in sorted(index.items()):
    sys.stdout.write("{:<10}{}\n".format(name, ",".join(str(p) for p in places)))
