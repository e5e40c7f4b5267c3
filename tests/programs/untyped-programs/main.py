"""Small programs as people write them, with few annotations or none."""

# ruff: noqa: F401
import ast_tuples
import bank
import calc
import dict_trie
import dp
import events
import game
import graphs
import huffman
import huffman_lists
import ini_config
import linked
import matrix
import meeting_rooms
import misc
import nested_lists
import records
import round_robin_tasks
import sensor_frames
import shop
import trie
import uf
import vm

dp.main([])
