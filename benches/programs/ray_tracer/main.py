"""Rays that bounce among mirrored spheres, with small vector objects. Size: the picture's side."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec:
    x: float
    y: float
    z: float

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def unit(self) -> Vec:
        return self * (1.0 / math.sqrt(self.dot(self)))


@dataclass(frozen=True)
class Sphere:
    centre: Vec
    radius: float

    def hit(self, origin: Vec, direction: Vec) -> float:
        offset = self.centre - origin
        along = offset.dot(direction)
        square = along * along - offset.dot(offset) + self.radius * self.radius
        return along - math.sqrt(square) if square > 0.0 else -1.0


def trace(spheres: list[Sphere], origin: Vec, direction: Vec) -> Vec:
    colour = Vec(0.0, 0.0, 0.0)
    weight = 1.0
    for _ in range(6):
        nearest: Sphere | None = None
        least = 1e30
        for sphere in spheres:
            distance = sphere.hit(origin, direction)
            if 1e-6 < distance < least:
                nearest, least = sphere, distance
        if nearest is None:
            break
        origin = origin + direction * least
        normal = (origin - nearest.centre).unit()
        direction = direction - normal * (2.0 * direction.dot(normal))
        colour = colour + normal * weight
        weight *= 0.5
    return colour


def main() -> int:
    side = int(sys.argv[1])
    spheres = [Sphere(Vec(i % 4 - 1.5, i // 4 - 1.5, 4.0 + i % 3 * 0.3), 0.48) for i in range(16)]
    total = Vec(0.0, 0.0, 0.0)
    for row in range(side):
        for column in range(side):
            direction = Vec(column / side - 0.5, row / side - 0.5, 1.0).unit()
            total = total + trace(spheres, Vec(0.0, 0.0, 0.0), direction)
    print(f"{total.x:.4f} {total.y:.4f} {total.z:.4f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
