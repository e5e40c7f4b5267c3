"""Wire thermostats, a leak detector and loggers to the bus, then replay a morning."""

import math
from collections import defaultdict

import greenhouse
import greenhouse.events as ev
from greenhouse import Bus
from greenhouse.events import Alarm, Command, Event, Reading

bus = Bus()
switches: defaultdict[str, dict[str, bool]] = defaultdict(dict)


class Thermostat:
    def __init__(self, zone: str, target: float, band: float = 1.0) -> None:
        self.zone = zone
        self.band = band
        self.target = target
        self.heating = False
        self.detach = bus.subscribe(f"{zone}/reading/temp", self.update)

    @property
    def target(self) -> float:
        return self._target

    @target.setter
    def target(self, celsius: float) -> None:
        if not 5 <= celsius <= 35:
            raise ValueError(f"target {celsius}°C would harm the plants")
        self._target = celsius

    def update(self, event: Event) -> None:
        if not isinstance(event, Reading):
            return
        if math.isnan(event.value):
            raise ValueError("sensor fault")
        error = event.value - self.target
        if abs(error) > self.band and self.heating != (error < 0):
            self.heating = not self.heating
            bus.publish(Command(self.zone, "heater", on=self.heating))


class Smoother:
    def __init__(self, alpha: float) -> None:
        self.alpha = alpha
        self.levels: dict[tuple[str, str], float] = {}

    def __call__(self, event: Event) -> bool:
        match event:
            case Reading(zone=zone, quantity=what, value=value) if math.isfinite(value):
                before = self.levels.get((zone, what), value)
                self.levels[zone, what] = before + self.alpha * (value - before)
                return True
        return False


@bus.on("+/command")
def actuate(event: Event) -> None:
    if isinstance(event, ev.Command):
        switches[event.zone][event.device] = event.on
        print("   ", event)


@bus.on("#")
def watch(event: Event) -> None:
    match event:
        case Reading(zone, "flow", litres) if litres > 20:
            bus.publish(Command(zone, "valve", False))
            raise ValueError(f"leak of {litres:.0f} l/min")
        case Alarm(zone, reason):
            print(f"    ALARM #{event.serial} in {zone}: {reason}")


def once(pattern: str, message: str) -> None:
    def fire(event: Event) -> None:
        print("    first", message, "at", event.topic)
        cancel()

    cancel = bus.subscribe(pattern, fire)


MORNING = """
north temp 16.5, south temp 24.25
north temp 18.9, south flow 3
north temp 21.5, south temp nan
south flow 42.5, south temp 19
north temp 20.5
north temp 2, south temp inf
"""


def main() -> None:
    print("greenhouse", ".".join(map(str, greenhouse.VERSION)))
    north, south = Thermostat("north", 20.0), Thermostat("south", 23.0, band=0.5)
    smoother, audit = Smoother(0.25), list[Event]()
    bus.subscribe("+/reading/#", smoother)
    bus.subscribe("south/#", audit.append)
    once("+/alarm", "trouble")
    once("+/+/flow", "watering")
    for hour, line in enumerate(MORNING.strip().split("\n"), start=6):
        print(f"{hour:02}:00")
        if hour == 10:
            north.target += 2.5
        elif hour == 11:
            north.detach()
        for zone, quantity, value in (item.split() for item in line.split(",")):
            bus.publish(Reading(zone, quantity, float(value)))
        print("    delivered", bus.drain())
    try:
        south.target *= 2
    except ValueError as error:
        print(error, "- kept", south.target)
    print(dict(switches))
    print(smoother.levels)
    print([e.serial for e in audit], Command("south", "valve", False) in audit)
    print(audit[-1], bus.recent)


if __name__ == "__main__":
    main()
