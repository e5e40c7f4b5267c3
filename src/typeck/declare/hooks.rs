//! The definitions of the library that the compiler relies on. `docs/stdlib.md` says what each is for.

use std::cell::OnceCell;

macro_rules! hooks {
    ($($module:literal { $($kind:ident { $($variant:ident = $name:literal,)* })* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook {
            $($($($variant,)*)*)*
        }

        impl Hook {
            pub const ALL: &[Self] = &[$($($(Self::$variant,)*)*)*];

            /// The module that imports it for the compiler.
            pub fn module(self) -> &'static str {
                match self {
                    $($($(Self::$variant)|*)|* => $module,)*
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $($($(Self::$variant => $name,)*)*)*
                }
            }

            #[cfg(test)]
            pub fn kind(self) -> Kind {
                match self {
                    $($($(Self::$variant)|* => Kind::$kind,)*)*
                }
            }
        }
    };
}

#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Class,
    Function,
    Module,
}

hooks! {
    // Always loaded.
    "_hooks" {
        Class {
            AbstractSet = "AbstractSet", Any = "Any", Buffer = "Buffer", PyObject = "PyObject", AssertionError = "AssertionError",
            AsyncGenerator = "AsyncGenerator", AsyncGeneratorMethods = "AsyncGeneratorMethods",
            AsyncIterable = "AsyncIterable", AsyncIterator = "AsyncIterator", AsyncTurn = "AsyncTurn",
            AttributeGetter = "AttributeGetter", Awaitable = "Awaitable",
            AwaitableGeneratorMethods = "AwaitableGeneratorMethods", BaseException = "BaseException",
            BaseExceptionGroup = "BaseExceptionGroup", BinaryIO = "BinaryIO", Bool = "bool",
            Bytearray = "bytearray", Bytes = "bytes", CallCache = "CallCache", Complex = "complex",
            Complex64 = "complex64", Coroutine = "Coroutine", CoroutineMethods = "CoroutineMethods",
            DataclassEq = "DataclassEq", DataclassHash = "DataclassHash", DataclassOrder = "DataclassOrder",
            DataclassRepr = "DataclassRepr", DefaultMethods = "DefaultMethods", Dict = "dict",
            Exception = "Exception", ExceptionGroup = "ExceptionGroup", FixedTuple = "FixedTuple",
            Float = "float", FrameIteratorMethods = "FrameIteratorMethods", Generator = "Generator",
            GeneratorExit = "GeneratorExit", GeneratorMethods = "GeneratorMethods", Int = "int",
            Iterable = "Iterable", Iterator = "Iterator", KeyboardInterrupt = "KeyboardInterrupt",
            List = "list", Loans = "Loans", Mapping = "Mapping", MappingMethods = "MappingMethods",
            MemoryError = "MemoryError", MixedInFloat = "MixedInFloat", MixedInInt = "MixedInInt", MixedInStr = "MixedInStr",
            Counter = "Counter", ComputedGetter = "ComputedGetter", MethodCaller = "MethodCaller", SimpleNamespace = "SimpleNamespace",
            DerivedNumber = "DerivedNumber", DerivedStr = "DerivedStr",
            MutableMappingMethods = "MutableMappingMethods", MutableSequenceMethods = "MutableSequenceMethods",
            NamedTupleMethods = "NamedTupleMethods", NoneType = "NoneType",
            NotImplementedMethods = "NotImplementedMethods", Object = "object", Proxy = "Proxy",
            Range = "range", Sequence = "Sequence", SequenceMethods = "SequenceMethods", Set = "set",
            SizedFloat = "SizedFloat", SizedInt = "SizedInt", Slice = "slice", StarClauses = "StarClauses",
            StopIteration = "StopIteration", Str = "str", TextIO = "TextIO", TotalOrdering = "TotalOrdering",
            ContextManagerMethods = "ContextManagerMethods", AsyncContextManagerMethods = "AsyncContextManagerMethods",
            ThreadLocal = "local", TracebackType = "TracebackType", Tuple = "tuple", TypeMethods = "TypeMethods",
            Unhashable = "Unhashable", Waiting = "Waiting", InstanceDict = "InstanceDict", Wrapper = "Wrapper",
        }
        Function {
            AsFixedTuple = "as_fixed_tuple", RaiseBadSubscript = "raise_bad_subscript",
            RaiseNotContainer = "raise_not_container", RaiseUnsuited = "raise_unsuited",
            RaiseUnsupported = "raise_unsupported", ReadAs = "read_as", Retype = "retype",
            AdaptIterator = "adapt_iterator", AppendStr = "append_str", Ascii = "ascii",
            Assignable = "assignable", AsWord = "as_word", AsyncItem = "async_item", AwaitIterator = "await_iterator", Awaited = "awaited",
            BeginAwait = "begin_await", BeginHandling = "begin_handling",
            CompareIntFloat = "compare_int_float", CompareUnsignedSigned = "compare_unsigned_signed",
            Concatenate = "concatenate", Contains = "contains", ConvertChecked = "convert_checked",
            Delegate = "delegate", EndHandling = "end_handling", EndsAsyncLoop = "ends_async_loop",
            ExceptionAttribute = "exception_attribute", FillDisplay = "fill_display",
            FillLongDisplay = "fill_long_display", Finish = "finish", FloatToHalf = "float_to_half",
            FloorDivide = "floor_divide", FlushAgain = "flush_again", Format = "format",
            FromPython = "from_python", HalfToFloat = "half_to_float", HandledException = "handled_exception",
            IntToFloat = "int_to_float", ImportExtension = "import_extension", ImportFrom = "import_from", IsInstanceOf = "is_instance_of",
            IsInstanceOfAny = "is_instance_of_any", IsItsOwnKey = "is_its_own_key", Iterate = "iterate",
            LeaveAsyncGenerator = "leave_async_generator", LeaveCoroutine = "leave_coroutine",
            LeaveGenerator = "leave_generator", Len = "len", ModuleFile = "module_file", Modulo = "modulo",
            OutcomeOf = "outcome_of", Poll = "poll_in_program", Power = "power", PrepareRaise = "prepare_raise",
            PythonExceptionMatches = "python_exception_matches", PythonIsinstance = "python_isinstance",
            RaiseAssertion = "raise_assertion", RaiseBadOperands = "raise_bad_operands",
            RaiseNoInherited = "raise_no_inherited", RaiseNotCompiled = "raise_not_compiled",
            RaiseDefinedAgain = "raise_defined_again", RaiseUnsetClassAttribute = "raise_unset_class_attribute",
            RaiseNoModule = "raise_no_module", RaiseOverflow = "raise_overflow",
            RaiseReadOnly = "raise_read_only", RaiseRecursion = "raise_recursion",
            RaiseTypeError = "raise_type_error", RaiseUnboundFree = "raise_unbound_free",
            RaiseUnboundGlobal = "raise_unbound_global", RaiseUnboundLocal = "raise_unbound_local",
            RaiseUnexpectedType = "raise_unexpected_type", RaiseUnreachable = "raise_unreachable",
            RaiseUnsetAttribute = "raise_unset_attribute",
            RaiseWaitingOrRecursion = "raise_waiting_or_recursion", Repr = "repr",
            ResumeHandling = "resume_handling", RunExitTasks = "run_exit_tasks",
            RunWaitingFinalizers = "run_waiting_finalizers", SetCause = "set_cause", ShiftLeft = "shift_left",
            ShiftRight = "shift_right", StartPolling = "start_polling", StopPolling = "stop_polling",
            SuspendHandling = "suspend_handling", ToPython = "to_python", TrueDivide = "true_divide",
            Column = "column", Next = "next", Print = "print", RefuseAliases = "refuse_aliases",
            AwaitImport = "await_import", BeginImport = "begin_import", EndImport = "end_import",
            PrepareLocal = "prepare_local", RowsToUnzip = "rows_to_unzip", StorageOf = "storage_of",
            ImportInterpreted = "import_interpreted", ImportFromInterpreted = "import_from_interpreted",
            Zip = "zip", InBothTiers = "in_both_tiers", ReadShared = "read_shared", WriteShared = "write_shared",
            Abs = "abs", Enumerate = "enumerate", Pow = "pow", Sum = "sum",
            ComplexPower = "complex_power", IsComplexPower = "is_complex_power", NegativePower = "negative_power",
            Unpack = "unpack", WithoutKeys = "without_keys", WrappingPower = "wrapping_power",
            WrappingShiftLeft = "wrapping_shift_left",
            HasOnly = "has_only", JoinArguments = "join_arguments", JoinKeywords = "join_keywords",
            KeywordPairs = "keyword_pairs", MapItems = "map_items", RaiseBadCall = "raise_bad_call",
            CheckCompiled = "check_compiled", IsAttributeError = "is_attribute_error",
            RaiseNoAttribute = "raise_no_attribute", TableCopy = "table_copy", TableNames = "table_names", TableValue = "table_value",
            Ellipsis = "ellipsis", TableWith = "table_with", TableWithout = "table_without",
        }
    }
    // Loaded when a library is built.
    "_export" {
        Class {
            CallFromC = "CallFromC", CallFromPython = "CallFromPython",
        }
        Function {
            CompleteClass = "complete_class", DescribeError = "describe_error",
            PublishClass = "publish_class", PublishConstant = "publish_constant",
            RaiseInPython = "raise_in_python",
        }
    }
    // Loaded with `_export`, and for a program that has kernels.
    "_ufunc" {
        Function {
            CallElementwise = "call_elementwise", CallGeneral = "call_general",
            ElementwiseLoop = "elementwise_loop", GeneralLoop = "general_loop",
        }
    }
    // Loaded with `ctypes`.
    "_ctypes" {
        Class {
            CArray = "Array", CBigEndian = "BigEndian", CFunction = "CFunction", CLengths = "Lengths", CLibrary = "CDLL",
            CLittleEndian = "LittleEndian", CPointer = "Pointer", CRecord = "Record", CReference = "Reference",
            CShaped = "Shaped", CSimpleMethods = "SimpleMethods", CSlot = "Slot", CSwapped = "Swapped", CSymbol = "Symbol",
            CTypeList = "TypeList", CUnion = "Union", CVoidPointer = "c_void_p",
        }
        Function {
            CArrayType = "ARRAY", CDescribeField = "describe_field", CFindSymbol = "find_symbol",
            CFunctionType = "CFUNCTYPE", CMember = "member", CPointerType = "POINTER", CReadBits = "read_bits",
            CReadField = "read_field", CSizeOf = "sizeof", CWriteBits = "write_bits", CWriteField = "write_field",
        }
    }
    // Loaded for a program that mentions arrays.
    "_array" {
        Class {
            ArrayBorrowed = "Borrowed", ArrayDtype = "dtype", ArrayEllipsis = "Ellipsis",
            ArrayFormula = "Formula", ArraySlice = "Slice", Ndarray = "ndarray",
            ScalarMethods = "ScalarMethods",
        }
        Function {
            ArrayAdd = "add", ArrayAsIndices = "as_indices", ArrayAsNumber = "as_number",
            ArrayAstype = "astype", ArrayBitwiseAnd = "bitwise_and", ArrayBitwiseOr = "bitwise_or",
            ArrayBitwiseXor = "bitwise_xor", ArrayCopyItem = "copy_item", ArrayDivide = "divide",
            ArrayElement = "element", ArrayEqual = "equal", ArrayEvaluate = "evaluate",
            ArrayExtentAt = "extent_at", ArrayFloorDivide = "floor_divide", ArrayGreater = "greater",
            ArrayGreaterEqual = "greater_equal", ArrayIndexArray = "index_array", ArrayInvert = "invert",
            ArrayLeftShift = "left_shift", ArrayLess = "less", ArrayLessEqual = "less_equal",
            ArrayMatmul = "matmul", ArrayMultiply = "multiply", ArrayNegative = "negative",
            ArrayNestedList = "nested_list", ArrayNotEqual = "not_equal", ArrayOldValue = "old_value",
            ArrayPick = "pick", ArrayPositive = "positive", ArrayPower = "power", ArrayPromoted = "promoted",
            ArrayRemainder = "remainder", ArrayRightShift = "right_shift", ArrayRow = "row",
            ArrayRows = "rows", ArraySetElement = "set_element", ArraySetPicked = "set_picked",
            ArraySetView = "set_view", ArraySlicePart = "slice_part", ArraySqrt = "sqrt",
            ArraySquare = "square", ArrayStrong = "strong", ArraySubtract = "subtract",
            ArrayTolist = "tolist", ElementFloorDivide = "element_floor_divide", ElementInvert = "element_invert",
            ElementLeftShift = "element_left_shift", ElementNegative = "element_negative",
            ElementRemainder = "element_remainder", ElementRightShift = "element_right_shift",
            ArrayUpdate = "update", ArrayView = "view", ArrayWidenedList = "widened_list",
            ArrayWithShape = "with_shape", MakeArray = "array",
        }
        Module {
            ArrayMethods = "methods", UfuncMethods = "ufunc_methods",
        }
    }
}

/// A value for each hook, found on first use.
pub struct PerHook<T>([OnceCell<T>; Hook::ALL.len()]);

impl<T> Default for PerHook<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| OnceCell::new()))
    }
}

impl<T> PerHook<T> {
    pub fn get_or_init(&self, hook: Hook, find: impl FnOnce() -> T) -> &T {
        self.0[hook as usize].get_or_init(find)
    }
}

#[cfg(test)]
#[cfg(test)]
mod tests;
