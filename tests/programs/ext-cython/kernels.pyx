"""Typed memoryviews, and what real modules `cimport` from outside the limited API."""

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.datetime cimport date_new, import_datetime
from cpython.list cimport PyList_GET_SIZE

import_datetime()

cpdef enum Axis:
    ROWS = 0
    COLUMNS = 1


def subtract(a, b):
    return a - b


def address(const unsigned char[:] data):
    return <size_t>&data[0]


def address_of_bytes(bytes data):
    return <size_t>PyBytes_AS_STRING(data)


def scale(double[:, :] grid, double factor):
    for i in range(grid.shape[0]):
        for j in range(grid.shape[1]):
            grid[i, j] *= factor


def first(const int[::1] values):
    return values[0]


def line(double[:, :] grid, Axis axis, Py_ssize_t index):
    return grid[index] if axis == ROWS else grid[:, index]


def day_for(list items):
    return date_new(2024, 2, PyList_GET_SIZE(items))
