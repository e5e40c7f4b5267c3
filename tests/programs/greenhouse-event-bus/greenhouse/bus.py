from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Callable

from greenhouse import events

if TYPE_CHECKING:
    from greenhouse.events import Event

type Handler = Callable[[Event], object]


def topic_matches(pattern: str, topic: str) -> bool:
    match pattern.split("/", 1), topic.split("/", 1):
        case ["#"], _:
            return True
        case [want], [got]:
            return want in ("+", got)
        case [want, more], [got, rest]:
            return want in ("+", got) and topic_matches(more, rest)
        case _:
            return False


class Bus:
    def __init__(self) -> None:
        self._routes: list[tuple[str, Handler]] = []
        self._pending: deque[Event] = deque()
        self.recent: deque[str] = deque(maxlen=3)

    def subscribe(self, pattern: str, handler: Handler) -> Callable[[], None]:
        route = (pattern, handler)
        self._routes.append(route)

        def cancel() -> None:
            self._routes.remove(route)

        return cancel

    def on(self, pattern: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.subscribe(pattern, handler)
            return handler

        return register

    def publish(self, event: Event) -> None:
        self._pending.append(event)

    def drain(self) -> int:
        delivered = 0
        while self._pending:
            event = self._pending.popleft()
            self.recent.append(event.topic)
            for pattern, handler in self._routes[:]:
                if topic_matches(pattern, event.topic):
                    delivered += 1
                    try:
                        handler(event)
                    except ValueError as error:
                        self._pending.appendleft(events.Alarm(event.zone, error))
        return delivered
