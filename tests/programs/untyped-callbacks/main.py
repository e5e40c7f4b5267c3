"""Programs with few annotations that pass methods, classes and partials about."""

# ruff: noqa: F401
from functools import reduce

import bloom_cache
import btree
import chat_server
import chess_moves
import http_router
import recipe_planner
import rpg_combat
import schema_validate
import task_graph

print(reduce(dict.__getitem__, "ab", {"a": {"b": 1}}))
