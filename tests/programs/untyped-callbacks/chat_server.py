from dataclasses import dataclass, field
from typing import Callable, Optional


@dataclass
class User:
    nick: str
    send: Callable[[str], None]
    rooms: set = field(default_factory=set)
    away: Optional[str] = None


@dataclass(eq=False)
class Room:
    name: str
    members: dict[str, User] = field(default_factory=dict)
    topic: str = ""

    def broadcast(self, text: str, skip: User = None) -> int:
        targets = [u for u in self.members.values() if u is not skip]
        for user in targets:
            user.send(f"{self.name} {text}")
        return len(targets)


class Server:
    def __init__(self):
        self.users: dict[str, User] = {}
        self.rooms: dict[str, Room] = {}

    def connect(self, nick, send):
        user = self.users[nick] = User(nick, send)
        return lambda line: self.handle(user, line)

    def handle(self, user: User, line: str):
        match line.split(maxsplit=2):
            case ["/join", name]:
                room = self.rooms.setdefault(name, Room(name))
                room.broadcast(f"* {user.nick} joined")
                room.members[user.nick] = user
                user.rooms.add(room)
            case ["/away", *reason]:
                user.away = " ".join(reason) or None
            case ["/msg", nick, text] if nick in self.users:
                other = self.users.get(nick)
                other.send(f"<{user.nick}> {text}")
                if other.away:
                    user.send(f"{nick} is away: {other.away}")
            case ["/quit"]:
                for room in sorted(user.rooms, key=lambda r: r.name):
                    del room.members[user.nick]
                    if not room.broadcast(f"* {user.nick} left"):
                        del self.rooms[room.name]
            case [name, *words] if name.startswith("#") and name in self.rooms:
                self.rooms[name].broadcast(f"<{user.nick}> {' '.join(words)}", skip=user)
            case _:
                user.send(f"error: {line!r}")


server = Server()
inbox = {nick: [] for nick in ("amy", "raj", "lee")}
clients = {nick: server.connect(nick, box.append) for nick, box in inbox.items()}
script = [("amy", "/join #py"), ("raj", "/join #py"), ("raj", "/join #c"), ("lee", "/away at lunch"),
          ("amy", "#py hello there all"), ("amy", "/msg lee ping"), ("lee", "/msg bob hi"), ("raj", "/quit")]
for nick, line in script:
    clients[nick](line)
for nick, lines in inbox.items():
    print(nick, *lines, sep="\n   ")
print(list(server.rooms))
