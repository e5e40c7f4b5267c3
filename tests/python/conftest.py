"""These tests need the wheel installed, so `tests/python.rs` starts them."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, status=0, **options):
    ran = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900, **options
    )
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    folder = tmp_path / "my projé"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder
