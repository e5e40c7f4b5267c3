from collections import namedtuple
from functools import partial, reduce

Request = namedtuple("Request", "method path headers body", defaults=({}, None))


class Response:
    REASONS = {200: "OK", 201: "Created", 401: "Unauthorized", 404: "Not Found", 405: "Method Not Allowed", 500: "Error"}

    def __init__(self, body="", status=200, **headers):
        self.body, self.status = body, status
        self.headers = {k.replace("_", "-").title(): v for k, v in headers.items()}

    def __repr__(self):
        return f"{self.status} {self.REASONS[self.status]} {self.headers} {self.body!r}"


class HTTPError(Exception):
    status = 500


class NotFound(HTTPError):
    status = 404


class App:
    def __init__(self):
        self.routes = []
        self.middleware = []
        self.get = partial(self.route, "GET")
        self.post = partial(self.route, "POST")

    def route(self, method, pattern):
        def decorator(handler):
            self.routes.append((method, pattern.strip("/").split("/"), handler))
            return handler
        return decorator

    def use(self, layer):
        self.middleware.append(layer)
        return layer

    @staticmethod
    def match(pattern, path):
        parts = path.strip("/").split("/")
        if len(parts) != len(pattern):
            return None
        params = {}
        for want, got in zip(pattern, parts):
            if want.startswith("<int:") and got.isdigit():
                params[want[5:-1]] = int(got)
            elif want.startswith("<") and ":" not in want:
                params[want[1:-1]] = got
            elif want != got:
                return None
        return params

    def dispatch(self, request):
        matches = [(m, h, p) for m, pattern, h in self.routes if (p := self.match(pattern, request.path)) is not None]
        for method, handler, params in matches:
            if method == request.method:
                result = handler(request, **params)
                if isinstance(result, tuple):
                    return Response(*result)
                return result if isinstance(result, Response) else Response(result)
        if matches:
            return Response(status=405, allow=", ".join(m for m, *_ in matches))
        raise NotFound(request.path)

    def __call__(self, request):
        chain = reduce(lambda inner, layer: partial(layer, call_next=inner), reversed(self.middleware), self.dispatch)
        return chain(request)


app = App()
notes = {1: {"text": "hello", "tags": ["a"]}}


@app.use
def errors(request, call_next):
    try:
        return call_next(request)
    except HTTPError as e:
        return Response({"error": str(e)}, e.status)


@app.use
def auth(request, call_next):
    if request.method != "GET" and request.headers.get("token") != "s3cret":
        return Response(status=401, www_authenticate="Token")
    return call_next(request)


@app.get("/notes/<int:id>")
def read(request, id):
    if id not in notes:
        raise NotFound(f"note {id}")
    return notes[id]


@app.post("/notes")
def create(request):
    id = max(notes) + 1
    notes[id] = {"tags": [], **request.body}
    return {"id": id}, 201


@app.get("/hello/<name>")
def hello(request, name):
    return Response(f"Hello, {name.title()}", content_length=len(name) + 7)


for args in [("GET", "/notes/1"), ("POST", "/notes"), ("POST", "/notes", {"token": "s3cret"}, {"text": "new"}),
             ("GET", "/notes/2"), ("GET", "/notes/7"), ("GET", "/notes"), ("GET", "/hello/ada"), ("GET", "/")]:
    print(*args[:2], "->", app(Request(*args)))
