from collections import ChainMap
defaults = {"color": "red", "user": "guest"}
options = ChainMap({}, {"user": "ann", "depth": 3}, defaults)
options["color"] = "blue"
child = options.new_child({"depth": 4})
print(child, child["depth"], child.parents["depth"], len(child), list(child.items()), child.get("no"), "user" in child)
print(dict(options), options == dict(options), options.pop("color"), options.pop("user", 0), defaults)
try:
    del options["user"]
except KeyError as error:
    print(error)
scope = ChainMap()
scope["x"] = 1
scope = scope.new_child()
scope["y"] = 2.5
scope.update(z=3)
print(scope, scope.maps, bool(scope), sorted(scope), scope.setdefault("x", 5), {**scope})
