import random
from enum import Flag, auto


class Status(Flag):
    NONE = 0
    POISONED = auto()
    STUNNED = auto()
    SHIELDED = auto()


class Clamped:
    def __init__(self, limit):
        self.limit = limit

    def __set_name__(self, owner, name):
        self.slot = "_" + name

    def __get__(self, obj, objtype=None):
        return getattr(obj, self.slot)

    def __set__(self, obj, value):
        setattr(obj, self.slot, max(0, min(value, getattr(obj, self.limit))))


def roll(dice):
    count, rest = dice.split("d")
    sides, _, bonus = rest.partition("+")
    return sum(random.randint(1, int(sides)) for _ in range(int(count or 1))) + int(bonus or 0)


class Fighter:
    hp = Clamped("max_hp")
    max_hp, weapon, speed = 20, "d6", 1

    def __init__(self, name=None, **overrides):
        self.name = name or type(self).__name__
        for key, value in overrides.items():
            setattr(self, key, value)
        self.hp = self.max_hp
        self.status = Status.NONE

    def __bool__(self):
        return self.hp > 0

    def hurt(self, amount):
        if Status.SHIELDED in self.status:
            self.status &= ~Status.SHIELDED
            amount //= 2
        self.hp -= amount
        return amount

    def act(self, friends, foes):
        target = min(foes, key=lambda f: f.hp)
        return "hits", target, target.hurt(roll(self.weapon))


class Venomous:
    def act(self, friends, foes):
        verb, target, amount = super().act(friends, foes)
        target.status |= Status.POISONED
        return "bites", target, amount


class Cleric(Fighter):
    max_hp = 16

    def act(self, friends, foes):
        hurt = [f for f in friends if f.hp < f.max_hp / 2]
        if not hurt:
            return super().act(friends, foes)
        hurt[0].hp += (amount := roll("2d4+1"))
        hurt[0].status = Status.SHIELDED
        return "heals", hurt[0], amount


class Spider(Venomous, Fighter):
    max_hp, weapon, speed = 12, "d4", 2.5


def battle(*teams):
    for turn in range(1, 20):
        for fighter in sorted((f for team in teams for f in team), key=lambda f: -f.speed):
            friends, foes = teams if fighter in teams[0] else teams[::-1]
            if not any(foes):
                return turn, [f.name for f in friends if f]
            if fighter.status & Status.POISONED:
                fighter.hurt(1)
            if fighter:
                verb, target, amount = fighter.act(list(filter(None, friends)), [f for f in foes if f])
                print(f"{turn}: {fighter.name} {verb} {target.name} for {amount} ({target.hp} left, {target.status.name})")


random.seed(4)
print(battle([Fighter("Brin", weapon="d8+2", max_hp=24), Cleric()], [Spider(), Spider("Queen", max_hp=25, speed=3)]))
