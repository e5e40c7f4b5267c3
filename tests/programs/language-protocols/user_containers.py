from collections import UserDict, UserList
class Folded(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)
    def __getitem__(self, key):
        return self.data[key.lower()]
    def __contains__(self, key):
        return key.lower() in self.data
headers = Folded({"Host": "a"}, Accept="b")
headers["X"] = "c"
headers.update({"Y": "d"})
print(headers, headers.get("HOST"), len(headers), list(headers.items()), headers.pop("x"))
class Tally(UserDict):
    def __missing__(self, key):
        return 0
    def add(self, key):
        self.data[key] = self[key] + 1
t = Tally()
t.add("a")
print(t, t["b"])
class Sorted(UserList):
    def append(self, item):
        self.data.append(item)
        self.data.sort()
s = Sorted()
s.append(3); s.append(1)
print(s, s[:1], type(s + [0]).__name__, list(s), s == [1, 3], sum(s))
