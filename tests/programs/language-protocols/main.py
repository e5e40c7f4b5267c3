"""Programs that lean on Python's run-time protocols: dispatch by class, attributes by name, classes that change."""

# ruff: noqa: F401
import chain_maps
import class_decorators
import doc_visitors
import event_bus
import exit_stacks
import failing
import hospital_sim
import json_tool
import meeting
import mini_orm
import namespaces
import puzzle_search
import rate_limiter
import roman_words
import sensor_pipeline
import shift_planner
import single_dispatch
import tiny_lisp
import typed_arrays
import user_containers
import weather_csv

shift_planner.main()
