//! The names whose meaning is the compiler's. The library binds each with `__intrinsic__("name")`.

macro_rules! specials {
    ($($group:ident { $($variant:ident = $name:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Special {
            $($($variant,)*)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Group {
            $($group,)*
        }

        impl Special {
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$variant),)*)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            pub fn group(self) -> Group {
                match self {
                    $($(Self::$variant)|* => Group::$group,)*
                }
            }
        }
    };
}

specials! {
    Annotation {
        Optional = "Optional", Union = "Union", Callable = "Callable", Literal = "Literal", Final = "Final",
        ClassVar = "ClassVar", Annotated = "Annotated", SelfType = "Self", Never = "Never", Auto = "Auto",
        TypeAlias = "TypeAlias", TypeGuard = "TypeGuard", Io = "IO", Signal = "Signal", Type = "type",
        DataFrame = "DataFrame", Word = "Word", Int8 = "Int8", Int16 = "Int16", Int32 = "Int32",
        UInt8 = "UInt8", UInt16 = "UInt16", UInt32 = "UInt32", UInt64 = "UInt64", Float16 = "Float16",
        Float32 = "Float32", Array = "Array", Shape = "Shape", AnyShape = "AnyShape", Strides = "Strides",
        COrder = "COrder", FOrder = "FOrder", AnyDtype = "AnyDtype", NotImplementedType = "NotImplementedType",
        AnyArguments = "...", Concatenate = "Concatenate", Unpack = "Unpack",
    }
    Marker {
        Consumed = "Consumed", Shown = "Shown", Iterated = "Iterated", Sought = "Sought", ArrayLike = "ArrayLike",
        DtypeLike = "DtypeLike", Flag = "Flag", Constant = "Constant",
    }
    Declaration {
        Generic = "Generic", Protocol = "Protocol", Abc = "ABC", NamedTuple = "NamedTuple",
        TypedDict = "TypedDict", KeywordOnly = "KW_ONLY", InitVar = "InitVar", CachedProperty = "cached_property",
        TypeVar = "TypeVar", SizedAs = "sized_as", NewType = "NewType", Dataclass = "dataclass", Field = "field",
        EnumAuto = "auto", Property = "property", StaticMethod = "staticmethod",
        ClassMethod = "classmethod", AbstractMethod = "abstractmethod", Overload = "overload",
        Cache = "cache", TotalOrdering = "total_ordering", NoEffect = "no_effect",
        Unsupported = "unsupported", Primitive = "primitive", Mixin = "mixin", External = "external",
        Resource = "resource", Overridable = "overridable", Exposed = "exposed",
        Inline = "inline", Native = "native", Parametric = "parametric", Vectorize = "vectorize", Guvectorize = "guvectorize", Cold = "cold", Named = "named", Outlined = "outlined", ForEachIndex = "for_each_index",
        Compact = "compact", TypedByUse = "typed_by_use",
        TypedByFormat = "typed_by_format", TypedByPattern = "typed_by_pattern", NotImplemented = "NotImplemented", Fused = "fused",
        PythonScalar = "python_scalar", Coroutine = "coroutine", SingleDispatch = "singledispatch",
    }
    Builtin {
        IsInstance = "isinstance", IsSubclass = "issubclass", Super = "super", Cast = "cast",
        Replace = "replace",
        GetAttr = "getattr", HasAttr = "hasattr", SetAttr = "setattr", DelAttr = "delattr", Vars = "vars", AttrGetter = "attrgetter",
        MethodCaller = "methodcaller",
    }
    Question {
        NativeNumerics = "native_numerics", KeepsClasses = "keeps_classes", ChecksEnabled = "checks_enabled", DebugBuild = "debug_build",
        ExactInts = "exact_ints", ErrorsArePlain = "errors_are_plain", Polls = "polls", NamesBinaryMode = "names_binary_mode",
        HasModule = "has_module", HasInterpreter = "has_interpreter", NamesWord = "names_word", IsExecutable = "is_executable", IsAssigned = "is_assigned",
        HasThreads = "has_threads", HasFinalizers = "has_finalizers", SourceFiles = "source_files", ForLinux = "for_linux",
        NamesExceptionGroups = "names_exception_groups",
        SameType = "same_type", Fits = "fits", HasAttribute = "has_attribute", Defines = "defines",
        HasOrder = "has_order", IsInteger = "is_integer", IsSigned = "is_signed", IsFloat = "is_float",
        IsFixedTuple = "is_fixed_tuple", IsUnion = "is_union", IsReference = "is_reference",
        IsDynamic = "is_dynamic", IsClass = "is_class", IsDataclass = "is_dataclass", MayHoldDataclass = "may_hold_dataclass", HasSubclasses = "has_subclasses", IsFrozen = "is_frozen", IsEnum = "is_enum", IsTypedDict = "is_typed_dict", IsNever = "is_never", IsNamedTuple = "is_named_tuple", Bases = "bases", Subclasses = "subclasses",
        SubclassesWith = "subclasses_with",
        BitWidth = "bit_width", TypeOf = "type_of", Members = "members", ElementType = "element_type",
        StaticError = "static_error", IsFunction = "is_function", IsType = "is_type", IsClassValue = "is_class_value",
        IsBuiltinClass = "is_builtin_class", IsWholeClass = "is_whole_class",
        Conforms = "conforms", CrossesByReference = "crosses_by_reference", MemberList = "member_list",
        QualifiedName = "qualified_name", IsGradual = "is_gradual", UnderCPython = "under_cpython",
    }
    Arrays {
        IsArray = "is_array", IsComplex = "is_complex", IsFormula = "is_formula", RankOf = "rank_of", DtypeOf = "dtype_of",
        ArrayType = "array_type", Ranked = "ranked", DeclaredShape = "declared_shape",
        DeclaredLayout = "declared_layout",
    }
    Structure {
        Ask = "ask", SameObject = "same_object", CallFromPython = "call_from_python", UseMember = "use_member",
        Description = "description", MemberDescription = "member_description", Mentioned = "mentioned",
        RestoreFields = "restore_fields", StoredNames = "stored_names",
        Each = "each", MapEach = "map_each", FieldValues = "field_values", FieldNames = "field_names",
        EnumMembers = "enum_members", Attributes = "attributes", Visit = "visit",
        VisitAttribute = "visit_attribute", TypeName = "type_name", Address = "address", Zero = "zero",
        Blank = "blank", UncheckedCast = "unchecked_cast", NewItems = "new_items", LoadItem = "load_item",
        StoreItem = "store_item", CopyItems = "copy_items", MoveItems = "move_items", Propagate = "propagate",
        LoadRaw = "load_raw", StoreRaw = "store_raw", KeepAlive = "keep_alive", FunctionAddress = "function_address", SetFields = "set_fields",
        CopyFields = "copy_fields",
        Reflect = "reflect", Missing = "missing", Unchecked = "unchecked",
        Observe = "observe", View = "view", VisitOrRaise = "visit_or_raise", HasAddress = "has_address", IsExactly = "is_exactly",
    }
    CTypes {
        CIs = "c_is", CSize = "c_size", CAlignment = "c_alignment", CKey = "c_key", CName = "c_name", CNumber = "c_number",
        CFields = "c_fields", CStoreField = "c_store_field", CAddress = "c_address", CCall = "c_call",
        CCallback = "c_callback", CNote = "c_note", CNoted = "c_noted",
    }
    Generators {
        Resume = "resume", GeneratorState = "generator_state", GeneratorName = "generator_name",
        TakePort = "take_port", PutPort = "put_port", ResultType = "result_type", NoteSignal = "note_signal",
    }
    Machine {
        WrappingAdd = "wrapping_add", WrappingSub = "wrapping_sub", WrappingMul = "wrapping_mul",
        AddOverflows = "add_overflows", MulOverflows = "mul_overflows", RawDivide = "raw_divide",
        RawRemainder = "raw_remainder", RawShiftLeft = "raw_shift_left", RawShiftRight = "raw_shift_right",
        UnsignedLess = "unsigned_less", RawConvert = "raw_convert", BitCast = "bit_cast",
        IsSmall = "is_small", LowBits = "low_bits", FromWord = "from_word", ExactDivide = "exact_divide",
        ExactModulo = "exact_modulo", ExactShiftLeft = "exact_shift_left", ExactShiftRight = "exact_shift_right",
        RawSqrt = "raw_sqrt", RawAbs = "raw_abs", Unlikely = "unlikely",
    }
}
