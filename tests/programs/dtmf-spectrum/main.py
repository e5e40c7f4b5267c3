# Synthesize telephone tones, store them as a WAV image, and read the digits back with an FFT.
import cmath
import random
import struct
from functools import cache
from itertools import batched, chain, product
from math import ceil, cos, isclose, log10, pi, sin, sqrt, tau
from typing import Callable, Sequence, TypeAlias

Signal: TypeAlias = list[float]
Filter: TypeAlias = Callable[[Signal], Signal]

RATE, N = 8000, 256
LOW, HIGH = (697, 770, 852, 941), (1209, 1336, 1477)
TONES = dict(zip("123456789*0#", product(LOW, HIGH)))
KEYS = {pair: key for key, pair in TONES.items()}
HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")


@cache
def twiddles(n: int) -> tuple[complex, ...]:
    return tuple(cmath.exp(-2j * pi * k / n) for k in range(n // 2))


def fft(xs: Sequence[complex]) -> list[complex]:
    n = len(xs)
    if n & (n - 1):
        raise ValueError(f"{n=} is not a power of two; pad to {1 << n.bit_length()}")
    if n == 1:
        return [complex(xs[0])]
    even, odd = fft(xs[0::2]), [w * o for w, o in zip(twiddles(n), fft(xs[1::2]))]
    return [e + o for e, o in zip(even, odd)] + [e - o for e, o in zip(even, odd)]


def ifft(xs: Sequence[complex]) -> list[complex]:
    return [z.conjugate() / len(xs) for z in fft([x.conjugate() for x in xs])]


def gain(k: float) -> Filter:
    def scale(xs: Signal) -> Signal:
        return [k * x for x in xs]

    return scale


def noise(sigma: float, seed: int) -> Filter:
    rng = random.Random(seed)

    def add(xs: Signal) -> Signal:
        return [x + rng.gauss(0.0, sigma) + rng.uniform(-0.01, 0.01) for x in xs]

    return add


def clip(xs: Signal) -> Signal:
    return [max(-1.0, min(1.0, x)) for x in xs]


def compose(filters: Sequence[Filter]) -> Filter:
    if len(filters) == 1:
        return filters[0]
    first, rest = filters[0], compose(filters[1:])

    def both(xs: Signal) -> Signal:
        return rest(first(xs))

    return both


def tone(key: str) -> Signal:
    return [sum((sin(tau * f * i / RATE) for f in TONES.get(key, ())), 0.0) for i in range(N)]


def to_wav(xs: Signal) -> bytes:
    pcm = b"".join(round(x * 32767).to_bytes(2, "little", signed=True) for x in xs)
    size = len(pcm)
    return HEADER.pack(
        b"RIFF", 36 + size, b"WAVE", b"fmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16, b"data", size
    ) + pcm


def from_wav(blob: bytes) -> Signal:
    riff, *_, bits, _, size = HEADER.unpack(blob[: HEADER.size])
    print("container", riff, bits, "bit,", size, "bytes,", ceil(size / 2 / RATE * 1e3), "ms")
    return [sample / 32768 for (sample,) in struct.iter_unpack("<h", blob[HEADER.size :])]


def detect(block: Sequence[float]) -> str:
    spectrum = fft([x * (0.5 - 0.5 * cos(tau * i / N)) for i, x in enumerate(block)])

    def level(hz: int) -> float:
        return 20 * log10(abs(spectrum[round(hz * N / RATE)]) * 4 / N)

    pair = max(LOW, key=level), max(HIGH, key=level)
    key = KEYS[pair] if min(map(level, pair)) > -20 else " "
    rms = sqrt(sum(x * x for x in block) / len(block))
    phase = cmath.phase(spectrum[round(pair[0] * N / RATE)])
    print(f"{key!r} {pair!s:12} {level(pair[0]):6.1f} dB  rms {rms:.3f}  phase {phase:+.2f}")
    return key


line = compose([gain(0.45), noise(0.05, seed=3), clip])
wav = to_wav(line(list(chain.from_iterable(map(tone, "555 0199*#")))))
print("dialled:", "".join(detect(block) for block in batched(from_wav(wav), N)))

a, b = [3, 1, 4, 1, 0, 0, 0, 0], [2, -7, 1, 8, 0, 0, 0, 0]
convolved = ifft([p * q for p, q in zip(fft(a), fft(b))])
print("polynomial product", [round(z.real) for z in convolved])
print("parseval", isclose(sum(abs(z) ** 2 for z in fft(a)) / 8, sum(x * x for x in a)))
print("two-point", fft([1.5 + 2j, -0.5j]), f"bin 1 {fft(b)[1]:.4f}")
impedance = 1 / (1 / (50 + 0j) + 1 / complex(0, 25))
print(f"load {impedance:.1f}", "|z|=%.3f arg=%.3f" % cmath.polar(impedance), cmath.sqrt(-4))
try:
    fft(a[:6])
except ValueError as e:
    print(e)
