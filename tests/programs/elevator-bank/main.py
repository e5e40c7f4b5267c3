"""Tick-based simulation of a bank of lifts under two dispatch policies."""

import random
from collections import Counter, deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

FLOORS = 12


class Direction(Enum):
    DOWN = -1
    IDLE = 0
    UP = 1

    @classmethod
    def between(cls, here: int, there: int) -> "Direction":
        return cls((there > here) - (there < here))

    @property
    def arrow(self) -> str:
        return {Direction.UP: "↑", Direction.DOWN: "↓"}.get(self, "·")


class Door(Enum):
    CLOSED = auto()
    OPEN = auto()


@dataclass(eq=False)
class Rider:
    origin: int
    target: int
    called: int
    boarded: int | None = None


@dataclass
class Car:
    name: str
    floor: int = 0
    heading: Direction = Direction.IDLE
    door: Door = Door.CLOSED
    riders: list[Rider] = field(default_factory=list, repr=False)
    pickups: deque[Rider] = field(default_factory=deque, repr=False)
    capacity: int = field(default=4, kw_only=True)

    def stops(self) -> set[int]:
        wanted = {r.target for r in self.riders}
        if len(self.riders) < self.capacity:
            wanted.update(r.origin for r in self.pickups)
        return wanted

    def step(self, now: int) -> list[Rider]:
        stops = self.stops()
        if self.door is Door.OPEN:
            self.door = Door.CLOSED
        elif self.floor in stops:
            self.door = Door.OPEN
            leaving = [r for r in self.riders if r.target == self.floor]
            self.riders[:] = [r for r in self.riders if r not in leaving]
            for rider in list(self.pickups):
                if rider.origin == self.floor and len(self.riders) < self.capacity:
                    self.pickups.remove(rider)
                    rider.boarded = now
                    self.riders.append(rider)
            return leaving
        else:
            if not any(Direction.between(self.floor, s) is self.heading for s in stops):
                self.heading = Direction.between(self.floor, min(stops, default=self.floor))
            self.floor += self.heading.value
        return []


class Policy(Protocol):
    label: str

    def choose(self, cars: list[Car], rider: Rider) -> Car: ...


class RoundRobin:
    label = "round robin"

    def __init__(self) -> None:
        self.turn = -1

    def choose(self, cars: list[Car], rider: Rider) -> Car:
        self.turn += 1
        return cars[self.turn % len(cars)]


@dataclass
class Nearest:
    load_penalty: float
    label: str = "nearest"

    def choose(self, cars: list[Car], rider: Rider) -> Car:
        def cost(car: Car) -> tuple[float, str]:
            away = car.heading not in (Direction.IDLE, Direction.between(car.floor, rider.origin))
            load = len(car.riders) + len(car.pickups)
            return abs(car.floor - rider.origin) + 5 * away + self.load_penalty * load, car.name

        return min(cars, key=cost)


def simulate(policy: Policy, seed: int, ticks: int = 400) -> None:
    rng = random.Random(seed)
    cars = [Car("A"), Car("B", 6), Car("C", FLOORS - 1, capacity=8)]
    waits: list[int] = []
    headings: Counter[Direction] = Counter()
    print(f"== {policy.label} ==")
    for now in range(ticks):
        if rng.random() < 0.35:
            origin, target = rng.sample(range(FLOORS), 2)
            if target and rng.choices([True, False], weights=[2, 3])[0]:
                origin = 0
            rider = Rider(origin, target, now)
            policy.choose(cars, rider).pickups.append(rider)
        for car in cars:
            waits += [r.boarded - r.called for r in car.step(now) if r.boarded is not None]
            headings[car.heading] += 1
        if now % 100 == 99:
            state = [f"{c.name}{c.floor:02d}{c.heading.arrow}{len(c.riders)}" for c in cars]
            print(f"t={now:<4}", "  ".join(state))
    waits.sort()
    p90 = waits[int(len(waits) * 0.9)]
    print(f"served {len(waits)}, mean wait {sum(waits) / len(waits):.2f}, p90 {p90}")
    print({d.name.lower(): headings[d] for d in Direction}, cars[0].door)
    print(cars[-1])


if __name__ == "__main__":
    policies: tuple[Policy, ...] = (RoundRobin(), Nearest(0.0), Nearest(1.5, "nearest, loaded"))
    for each in policies:
        simulate(each, seed=2024)
