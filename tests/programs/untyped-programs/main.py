"""Small programs as people write them, with no annotations."""

# ruff: noqa: F401
import ast_tuples
import bank
import calc
import dict_trie
import dp
import events
import game
import graphs
import huff
import linked
import matrix
import misc
import nested_lists
import records
import shop
import trie
import uf
import vm

dp.main([])
