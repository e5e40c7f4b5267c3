"""heapq and bisect, with ties that show where each item goes."""

import bisect
import heapq
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


class Job:
    def __init__(self, cost: int, serial: int) -> None:
        self.cost = cost
        self.serial = serial

    def __lt__(self, other: "Job") -> bool:
        return self.cost < other.cost

    def __repr__(self) -> str:
        return f"{self.cost}/{self.serial}"


def cost(job: Job) -> int:
    return job.cost


def heaps(dice: Dice) -> None:
    for size in range(20):
        jobs = [Job(dice.below(6), serial) for serial in range(size)]
        n = dice.below(8) - 1
        print(heapq.nsmallest(n, jobs, key=cost), heapq.nlargest(n, jobs, key=cost))
        numbers = [job.cost for job in jobs]
        print(heapq.nsmallest(n, numbers), heapq.nlargest(n, iter(numbers)))
        heapq.heapify(jobs)
        heapq.heapify(numbers)
        print(jobs, numbers)
        try:
            print(heapq.heapreplace(jobs, Job(dice.below(6), -1)))
        except Exception as error:
            show(error)
        print(heapq.heappushpop(jobs, Job(dice.below(6), -2)), heapq.heappushpop(numbers, 3))
        heapq.heappush(jobs, Job(dice.below(6), -3))
        heapq.heappush(numbers, 2)
        print(jobs, [heapq.heappop(jobs) for _ in range(len(jobs))], heapq.heappop(numbers), numbers)
        try:
            heapq.heappop(jobs)
        except Exception as error:
            show(error)
    queue: list[tuple[float, str]] = []
    for name in ["b", "a", "c"]:
        heapq.heappush(queue, (1.5, name))
    print(heapq.heappop(queue), queue)
    print(list(heapq.merge([1, 4, 7], range(3), (2, 9))))
    print(list(heapq.merge(["ccc", "a"], ["ddd", "ee", "f"], key=len, reverse=True)))


def searches(dice: Dice) -> None:
    for size in range(25):
        numbers = sorted(dice.below(8) for _ in range(size))
        x, low, high = dice.below(10) - 1, dice.below(6) - 1, dice.below(size + 3) - 1
        print(bisect.bisect(numbers, x), bisect.bisect_left(numbers, x + 0.5))
        try:
            print(bisect.bisect_left(numbers, x, low, high), bisect.bisect_right(numbers, x, lo=low))
        except Exception as error:
            show(error)
        jobs = [Job(number, serial) for serial, number in enumerate(numbers)]
        bisect.insort(jobs, Job(x, -1))
        bisect.insort_left(jobs, Job(x, -2), key=cost)
        bisect.insort_right(numbers, x)
        print(jobs, numbers, bisect.bisect_left(jobs, x, key=cost))
    print(bisect.bisect("aceg", "d"), bisect.bisect_left((1.0, 2.0), 2), bisect.bisect(range(9), 4))


def main() -> None:
    heaps(Dice(11))
    searches(Dice(12))


if __name__ == "__main__":
    main()
