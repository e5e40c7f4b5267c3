from collections import UserDict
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
