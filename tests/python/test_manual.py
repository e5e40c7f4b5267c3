"""Runs the commands and code of each page of the manual. `docs/testing.md` gives the rules."""

import os
import re
import shutil
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from conftest import ROOT, run, write

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- test: (?P<note>.*) -->\n+)?"
    r"(?:```(?P<language>\w*).*\n(?P<fenced>(?:.*\n)*?)```$"
    r"|(?<=\n\n)(?P<indented>(?:    .*\n|\n(?=    ))+))",
    re.MULTILINE,
)
COMMAND = re.compile(r"(postc|pip|python|uv|cargo) ")


@dataclass
class Block:
    language: str
    text: str
    note: str


def blocks(page):
    for match in BLOCK.finditer(page.read_text()):
        text = match["fenced"] or textwrap.dedent(match["indented"])
        guess = "console" if text.startswith("$ ") else "sh" if COMMAND.match(text) else "text"
        yield Block(match["language"] or guess, text, match["note"] or "")


def shell(script):
    """What it prints, on either stream."""
    # What a page installs stays in its folder.
    start = """
        exec 2>&1
        pip() { python -m pip "$@" --prefix "$PWD/.local" --root-user-action ignore; }
        export PATH="$PWD/.local/bin:$PATH" PYTHONPATH="$PWD/.local/lib/python3.12/site-packages"
    """
    return run("bash", "-eo", "pipefail", "-c", start + script).stdout


def run_session(text):
    """`...` in the output stands for anything."""
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        fails = re.search(r"^error|^\S+:\d+:|differs from", expected, re.MULTILINE)
        printed = shell(f"if {command}\nthen exit 1; fi" if fails else command)
        printed = re.sub(r"^postc: .*\n", "", printed, flags=re.MULTILINE)
        pattern = ".*".join(map(re.escape, expected.strip().split("...")))
        assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"$ {command}\n{printed}"


def run_block(block):
    verb, _, name = block.note.partition(" ")
    if verb == "file":
        write({name: block.text})
    elif block.language == "console":
        run_session(block.text)
    elif block.language == "sh":
        shell(block.text)
    elif block.language == "python":
        write({"block.py": block.text})
        run(*([sys.executable] if verb == "cpython" else ["postc", "diff", "-g"]), "block.py")
    elif block.language == "toml":
        write({"block/pyproject.toml": block.text, "block/main.py": "print()"})
        run("postc", "check", "block/main.py")


def cases():
    for page in PAGES:
        yield pytest.param(page, False, id=page.name)
        if any(block.note == "slow" for block in blocks(page)):
            yield pytest.param(page, True, id=f"{page.name}-whole", marks=pytest.mark.slow)


@pytest.mark.parametrize("page, is_whole", list(cases()))
def test_page(page, is_whole):
    shutil.copytree(Path(__file__).with_name("manual"), ".", dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy("examples/firmware/sensor.py", ".")
    for block in blocks(page):
        assert re.fullmatch(r"|slow|cpython|(skip|file) .+", block.note), block.note
        if not block.note.startswith("skip") and (is_whole or block.note != "slow"):
            run_block(block)


def test_links_lead_to_a_page_and_its_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    for page in PAGES:
        prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (
                page,
                path,
                anchor,
            )
    index = (ROOT / "README.md").read_text()
    assert [
        page for page in os.listdir(ROOT / "docs") if page.endswith(".md") and page not in index
    ] == []


def test_a_wrong_page_fails():
    page = Path("page.md")
    page.write_text(
        "Text\n\n    $ echo a\n    b\n\nMore\n\n    postc biuld\n\n```python\nprint(m)\n```\n"
        "```toml\n[tool.postc]\nx = 1\n```\n"
    )
    assert [block.language for block in blocks(page)] == ["console", "sh", "python", "toml"]
    for block in blocks(page):
        with pytest.raises(AssertionError):
            run_block(block)
