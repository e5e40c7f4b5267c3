# Sourced by the other scripts: moves to the checkout's root and puts the pinned tools first.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PWD/.tools/venv/bin:$PATH"
export POSTC_ZIG="$PWD/.tools/venv/lib/python3.12/site-packages/ziglang/zig"
