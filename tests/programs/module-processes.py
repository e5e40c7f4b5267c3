# postc: not-on wasm32-wasi, as it is for Linux; x86_64-windows-gnu, likewise
"""subprocess, shlex and signal, with the shell for a child."""

import os
import random
import shlex
import signal
import subprocess
import time
from subprocess import DEVNULL, PIPE, STDOUT, Popen


def attempt(compute):
    try:
        print(repr(compute()))
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        print(f"{type(error).__name__}: {error}")


def words():
    dice = random.Random(1)
    for _ in range(400):
        text = "".join(dice.choices(["a", "é", " ", " ", "'", '"', "\\", "#", "\n", "$"], k=dice.randrange(9)))
        attempt(lambda: (text, shlex.quote(text), shlex.split(text, dice.random() < 0.5, dice.random() < 0.7)))
    print(shlex.join(["a b", "", "it's", "x=1"]))


def children():
    odd = ["$HOME; `x`", "a b", "'"]
    print(subprocess.run(["printf", "%s|", *odd], capture_output=True, text=True))
    print(subprocess.run("cat; echo no >&2; exit 3", shell=True, input=b"in\r\n", stdout=PIPE, stderr=STDOUT))
    print(repr(subprocess.check_output(["cat"], input="é\r\n", encoding="latin-1")), subprocess.call(["false"]))
    print(subprocess.check_output("echo $A $HOME; pwd", shell=True, env={"A": "b"}, cwd="/"), subprocess.getstatusoutput("echo x; exit 2"))
    big = subprocess.run("tee /dev/stderr", shell=True, input=bytes(900_000), capture_output=True)
    print(len(big.stdout), len(big.stderr), subprocess.run(["true"], input=bytes(900_000)).returncode)
    attempt(lambda: subprocess.run(["no-such-program"]))
    attempt(lambda: subprocess.run(["true"], cwd="/no/such/folder"))
    attempt(lambda: subprocess.run(["/dev/null"]))
    attempt(lambda: subprocess.run(["a\0b"]))
    attempt(lambda: subprocess.check_call("exit 4", shell=True))
    attempt(lambda: subprocess.check_call("kill -9 $$", shell=True))
    attempt(lambda: subprocess.run(["true"], capture_output=True, stdout=DEVNULL))
    try:
        subprocess.run("echo out; exit 1", shell=True, check=True, capture_output=True, text=True)
    except subprocess.CalledProcessError as error:
        print(error.returncode, error.cmd, repr(error.stdout.strip()), repr(error.stderr))
    with Popen(["cat"], stdin=PIPE, stdout=PIPE, text=True, bufsize=1) as echo:
        echo.stdin.write("one\n")
        print(repr(echo.stdout.readline()), echo.poll(), echo)
        attempt(lambda: echo.wait(0.01))
        print(echo.communicate("two\n"), echo.returncode)
    slow = Popen(["sleep", "30"], stdout=PIPE, start_new_session=True)
    attempt(lambda: slow.communicate(timeout=0.02))
    print(os.getpgid(slow.pid) == slow.pid)
    slow.terminate()
    print(slow.communicate(), slow.returncode)
    first = Popen(["yes"], stdout=PIPE)
    print(subprocess.check_output(["head", "-2"], stdin=first.stdout))
    first.stdout.close()
    print(first.wait())
    spare = os.dup2(os.open("/dev/null", os.O_WRONLY), 7)
    print([subprocess.call("echo >&7", shell=True, stderr=DEVNULL, pass_fds=fds) == 0 for fds in ([], [spare])], flush=True)
    if (child := os.fork()) == 0:
        os.execvp("sh", ["sh", "-c", "exit 7"])
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), os.WEXITSTATUS(os.system("exit 5")))


class Late(Exception):
    pass


def too_late(number, frame):
    raise Late(signal.Signals(number).name)


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def spin():
    while True:
        pass


def signals():
    seen = []
    print(repr(signal.signal(signal.SIGUSR1, lambda number, frame: seen.append(number))), signal.getsignal(signal.SIGPIPE) == signal.SIG_IGN)
    os.kill(os.getpid(), signal.SIGUSR1)
    print(seen, repr(signal.SIGTERM), signal.Signals(6).name)
    previous = signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    signal.raise_signal(signal.SIGUSR1)
    signal.signal(signal.SIGUSR1, previous)
    signal.raise_signal(signal.SIGUSR1)
    print(seen)
    attempt(lambda: signal.signal(signal.SIGKILL, too_late))
    attempt(lambda: signal.getsignal(99))

    # A handler that returns cuts nothing short.
    ticks = []
    signal.signal(signal.SIGALRM, lambda *_: ticks.append(1))
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    start = time.monotonic()
    time.sleep(0.05)
    print(time.monotonic() - start >= 0.05, subprocess.getoutput("sleep 0.05; echo whole"))
    with Popen("sleep 0.05; wc -c", shell=True, stdin=PIPE, stdout=PIPE) as counter:
        counter.stdin.write(bytes(500_000))
        counter.stdin.close()
        print(counter.stdout.readline())
    ticks.clear()
    while len(ticks) < 3:
        pass
    signal.pause()
    signal.setitimer(signal.ITIMER_REAL, 0)

    signal.signal(signal.SIGALRM, too_late)
    reading, writing = os.pipe()
    for wait in [spin, lambda: fib(90), lambda: time.sleep(60), lambda: os.read(reading, 1), lambda: open(reading, closefd=False).readline()]:
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            wait()
        except Late as error:
            print(repr(error))
    try:
        signal.signal(signal.SIGINT, signal.signal(signal.SIGINT, too_late))
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        print("interrupted")


words()
children()
signals()
