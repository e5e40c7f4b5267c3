"""Small programs as people write them, with no annotations."""

# ruff: noqa: F401
import bank
import calc
import dp
import game
import graphs
import linked
import matrix
import nested_lists
import records
import trie

dp.main([])
