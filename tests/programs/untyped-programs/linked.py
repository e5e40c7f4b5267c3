class Node:
    def __init__(self, data, next=None):
        self.data = data
        self.next = next


class LinkedList:
    def __init__(self):
        self.head = None
        self.size = 0

    def push(self, data):
        self.head = Node(data, self.head)
        self.size += 1

    def pop(self):
        if not self.head:
            raise IndexError("empty")
        data, self.head = self.head.data, self.head.next
        self.size -= 1
        return data

    def reverse(self):
        prev, cur = None, self.head
        while cur:
            cur.next, prev, cur = prev, cur, cur.next
        self.head = prev

    def __iter__(self):
        cur = self.head
        while cur is not None:
            yield cur.data
            cur = cur.next

    def __repr__(self):
        return " -> ".join(str(x) for x in self) or "empty"


class Stack:
    def __init__(self):
        self.items = []

    def push(self, x):
        self.items.append(x)

    def pop(self):
        return self.items.pop()

    def empty(self):
        return self.items == []


def balanced(text):
    s = Stack()
    pairs = {")": "(", "]": "["}
    for c in text:
        if c in "([":
            s.push(c)
        elif c in pairs:
            if s.empty() or s.pop() != pairs[c]:
                return False
    return s.empty()


def rpn(text):
    s = Stack()
    for t in text.split():
        if t in "+*":
            b, a = s.pop(), s.pop()
            s.push(a + b if t == "+" else a * b)
        else:
            s.push(int(t))
    return s.pop()


l = LinkedList()
for i in range(5):
    l.push(i * i)
l.reverse()
print(l, l.pop(), sum(l), l.size)
words = LinkedList()
words.push("hi")
print(words, words.pop().upper(), words)
print(balanced("([])"), balanced("(]"), rpn("1 2 + 4 *"), rpn("2 3 *") // 2)
