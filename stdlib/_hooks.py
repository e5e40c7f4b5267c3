"""The names that the compiler looks up. See docs/stdlib.md."""

# ruff: noqa: F401

from _builtins.arithmetic import int_to_float
from _builtins.calling import (
    has_only,
    join_arguments,
    join_keywords,
    keyword_pairs,
    map_items,
    raise_bad_call,
)
from _builtins.checks import (
    raise_assertion,
    raise_bad_operands,
    raise_overflow,
    raise_recursion,
    raise_type_error,
    raise_unbound_global,
    raise_unbound_local,
    raise_unreachable,
    raise_unset_attribute,
)
from _builtins.complex64 import complex64
from _builtins.coroutines import (
    AsyncGenerator,
    AsyncGeneratorMethods,
    AsyncIterable,
    AsyncIterator,
    AsyncTurn,
    Awaitable,
    AwaitableGeneratorMethods,
    Coroutine,
    CoroutineMethods,
    async_item,
    await_iterator,
    awaited,
    begin_await,
    ends_async_loop,
    leave_async_generator,
    leave_coroutine,
)
from _builtins.delegation import delegate, outcome_of
from _builtins.dict import dict
from _builtins.exception_groups import BaseExceptionGroup, ExceptionGroup, StarClauses
from _builtins.exceptions import (
    AssertionError,
    BaseException,
    Exception,
    GeneratorExit,
    KeyboardInterrupt,
    MemoryError,
    StopIteration,
)
from _builtins.files import BinaryIO
from _builtins.finalizers import flush_again, run_exit_tasks, run_waiting_finalizers
from _builtins.generators import FrameIteratorMethods, GeneratorMethods, leave_generator
from _builtins.getters import ComputedGetter, MethodCaller
from _builtins.handling import (
    begin_handling,
    end_handling,
    finish,
    handled_exception,
    prepare_raise,
    resume_handling,
    set_cause,
    suspend_handling,
)
from _builtins.inspection import len
from _builtins.interrupts import (
    poll_in_program,
    raise_waiting_or_recursion,
    start_polling,
    stop_polling,
)
from _builtins.module_file import module_file
from _builtins.text_files import TextIO
from _builtins.adapters import column, enumerate, rows_to_unzip, zip
from _builtins.iteration import adapt_iterator, contains, iterate, next, unpack
from _builtins.list import list
from _builtins.number_functions import abs, pow
from _builtins.powers import complex_power, is_complex_power, negative_power
from _builtins.reductions import sum
from _builtins.derived import DerivedNumber, DerivedStr, MixedInFloat, MixedInInt, MixedInStr
from _builtins.abstract_methods import (
    AsyncContextManagerMethods,
    ContextManagerMethods,
    MappingMethods,
    MutableMappingMethods,
    MutableSequenceMethods,
    SequenceMethods,
)
from _builtins.mixins import (
    DataclassEq,
    DataclassHash,
    DataclassOrder,
    DataclassRepr,
    DefaultMethods,
    NamedTupleMethods,
    NotImplementedMethods,
    TypeMethods,
    Unhashable,
)
from _builtins.numbers import (
    SizedFloat,
    SizedInt,
    bool,
    compare_int_float,
    complex,
    convert_checked,
    float,
    float_to_half,
    floor_divide,
    half_to_float,
    int,
    modulo,
    power,
    shift_left,
    shift_right,
    true_divide,
)
from _builtins.objects import NoneType, ellipsis, object
from _builtins.opening import assignable, in_both_tiers
from _builtins.printing import print
from _builtins.protocols import (
    AbstractSet,
    Generator,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from _builtins.range import range
from _builtins.reflection import (
    InstanceDict,
    check_compiled,
    is_attribute_error,
    raise_no_attribute,
    table_copy,
    table_names,
    table_value,
    table_with,
    table_without,
)
from _builtins.set import set
from _builtins.slice import slice
from _builtins.support import (
    AttributeGetter,
    CallCache,
    TotalOrdering,
    compare_unsigned_signed,
    refuse_aliases,
    fill_display,
    fill_long_display,
    is_instance_of,
    is_instance_of_any,
    is_its_own_key,
    raise_defined_again,
    raise_not_compiled,
    raise_no_inherited,
    raise_no_module,
    raise_read_only,
    raise_unset_class_attribute,
    raise_unbound_free,
    raise_unexpected_type,
    without_keys,
    wrapping_power,
    wrapping_shift_left,
)
from _builtins.text import append_str, ascii, bytearray, bytes, concatenate, format, repr, str
from _builtins.any import (
    Any,
    as_fixed_tuple,
    raise_bad_subscript,
    raise_not_container,
    raise_unsuited,
    raise_unsupported,
)
from _builtins.buffer import Buffer
from _builtins.retyping import retype
from _builtins.tracebacks import TracebackType
from _builtins.tuple import FixedTuple, tuple
from _builtins.words import as_word
from _builtins.wrappers import Wrapper
from _collections.counter import Counter
from _python import (
    PyObject,
    Loans,
    Proxy,
    exception_attribute,
    from_python,
    import_extension,
    import_from,
    import_from_interpreted,
    import_interpreted,
    python_exception_matches,
    python_isinstance,
    read_as,
    read_shared,
    to_python,
    write_shared,
)
from _runtime.collector import Waiting
from _threading.imports import await_import, begin_import, end_import
from _threading.local import local, prepare_local, storage_of
from _types.namespace import SimpleNamespace
