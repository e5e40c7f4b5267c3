"""A build script that asks about its machine in each usual way, and logs the answers."""

import ctypes
import os
import platform
import struct
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError


def output(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def names():
    machine, bits = platform.machine(), 8 * struct.calcsize("P")
    assert machine == os.uname().machine == output("uname", "-m")
    assert machine == output(sys.executable, "-c", "import platform; print(platform.machine())")
    assert bits == 8 * ctypes.sizeof(ctypes.c_void_p) == sys.maxsize.bit_length() + 1
    assert bits == 8 * sysconfig.get_config_var("SIZEOF_VOID_P")
    assert struct.pack("h", 1) == (1).to_bytes(2, sys.byteorder)
    assert output("pkg-config", "--list-all") == ""
    system = [sysconfig.get_platform(), platform.system(), sys.platform, os.name]
    return [*system, machine, bits, struct.calcsize("l"), sys.byteorder]


class Build(build_ext):
    def compiles(self, text):
        Path("test.c").write_text(text)
        try:
            return self.compiler.compile(["test.c"], include_dirs=["/usr/include"])
        except CompileError:
            return None

    def build_extension(self, extension):
        has_glibc = bool(self.compiles("#include <gnu/libc-version.h>\n"))
        assert has_glibc == os.path.exists("/usr/include/gnu/libc-version.h")
        assert has_glibc == (platform.libc_ver()[0] == "glibc")
        if sys.platform == "linux" and sys.byteorder == "little":
            assert self.compiler.has_function("strtol")
            assert has_glibc == self.compiler.has_function("gnu_get_libc_version")
            objects = self.compiles("int main(void) { return sizeof(long); }")
            self.compiler.link_executable(objects, "size")
            Path("config.h").write_text(f"#define SIZE {subprocess.call('./size')}\n")
        if extension.name == "choosy._any":
            with open(os.environ["CHOOSY_LOG"], "a") as log:
                print(*names(), has_glibc, file=log)
        super().build_extension(extension)


extensions = [Extension("choosy._any", ["any.c"])]
if platform.machine() == "armv7l":
    extensions.append(Extension("choosy._arm", ["arm.c"]))
setup(name="choosy", version="1.0", ext_modules=extensions, cmdclass={"build_ext": Build})
