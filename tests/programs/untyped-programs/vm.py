class VM:
    def __init__(self, code):
        self.code = code
        self.stack = []
        self.vars = {}
        self.pc = 0
        self.ops = {"push": self.push, "add": self.add, "store": self.store, "load": self.load, "jnz": self.jnz}

    def push(self, v):
        self.stack.append(v)

    def add(self):
        self.stack.append(self.stack.pop() + self.stack.pop())

    def store(self, name):
        self.vars[name] = self.stack.pop()

    def load(self, name):
        self.stack.append(self.vars[name])

    def jnz(self, to):
        if self.stack.pop():
            self.pc = to

    def run(self):
        while self.pc < len(self.code):
            op, *args = self.code[self.pc]
            self.pc += 1
            self.ops[op](*args)
        return self.vars


print(VM([("push", 3), ("store", "n"), ("load", "n"), ("push", -1), ("add",), ("store", "n"), ("load", "n"), ("jnz", 2)]).run())
