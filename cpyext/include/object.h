/* Objects, reference counts and types. Structs keep CPython's field order, because extensions
 * fill them in by position. */
#ifndef Py_OBJECT_H
#define Py_OBJECT_H

typedef struct _object PyObject;
typedef struct _typeobject PyTypeObject;
typedef struct _longobject PyLongObject;
typedef struct _ts PyThreadState;
typedef struct _is PyInterpreterState;
typedef struct _frame PyFrameObject;
typedef struct PyCodeObject PyCodeObject;
typedef struct _PyWeakReference PyWeakReference;
typedef struct PyMethodDef PyMethodDef;
typedef struct PyMemberDef PyMemberDef;
typedef struct PyGetSetDef PyGetSetDef;
typedef struct PyModuleDef PyModuleDef;
typedef struct bufferinfo Py_buffer;

struct _object {
    Py_ssize_t ob_refcnt;
    PyTypeObject *ob_type;
};

typedef struct {
    PyObject ob_base;
    Py_ssize_t ob_size;
} PyVarObject;

/* A count that never changes. Every static object, every type and every interned str has it. */
#if SIZEOF_VOID_P > 4
#define _Py_IMMORTAL_REFCNT ((Py_ssize_t)UINT_MAX)
#define _Py_IsImmortal(object) ((int32_t)Py_REFCNT(object) < 0)
#else
#define _Py_IMMORTAL_REFCNT ((Py_ssize_t)(UINT_MAX >> 2))
#define _Py_IsImmortal(object) (Py_REFCNT(object) == _Py_IMMORTAL_REFCNT)
#endif

#define PyObject_HEAD PyObject ob_base;
#define PyObject_VAR_HEAD PyVarObject ob_base;
#define PyObject_HEAD_INIT(type) {_Py_IMMORTAL_REFCNT, (type)},
#define PyVarObject_HEAD_INIT(type, size) {PyObject_HEAD_INIT(type)(size)},

#define _PyObject_CAST(object) ((PyObject *)(object))
#define _PyVarObject_CAST(object) ((PyVarObject *)(object))
#define _PyType_CAST(object) ((PyTypeObject *)(object))
#define Py_REFCNT(object) (_PyObject_CAST(object)->ob_refcnt)
#define Py_TYPE(object) (_PyObject_CAST(object)->ob_type)
#ifdef POST_CPYTHON
#define Py_SIZE(object) (_PyVarObject_CAST(object)->ob_size)
#else
/* A list, dict or bytearray that shares a native container has this in place of its size. */
#define _Py_SHARED_SIZE PY_SSIZE_T_MIN
Py_ssize_t _PyShared_Size(PyObject *object);
static inline Py_ssize_t Py_SIZE(PyObject *object) {
    Py_ssize_t size = _PyVarObject_CAST(object)->ob_size;
    return __builtin_expect(size == _Py_SHARED_SIZE, 0) ? _PyShared_Size(object) : size;
}
#define Py_SIZE(object) Py_SIZE(_PyObject_CAST(object))
#endif
#define Py_IS_TYPE(object, type) (Py_TYPE(object) == (type))
#define Py_SET_TYPE(object, type) ((void)(Py_TYPE(object) = (type)))
#define Py_SET_SIZE(object, size) ((void)(_PyVarObject_CAST(object)->ob_size = (size)))

void _Py_Dealloc(PyObject *object);
void Py_IncRef(PyObject *object);
void Py_DecRef(PyObject *object);
#define _Py_IncRef Py_IncRef
#define _Py_DecRef Py_DecRef
#define _Py_NewRef Py_NewRef
#define _Py_XNewRef Py_XNewRef
#define _PyObject_HEAD_EXTRA
#define _PyObject_EXTRA_INIT
#define Py_INVALID_SIZE ((Py_ssize_t) - 1)

static inline void Py_SET_REFCNT(PyObject *object, Py_ssize_t count) {
    if (!_Py_IsImmortal(object)) {
        object->ob_refcnt = count;
    }
}
static inline void Py_INCREF(PyObject *object) { Py_SET_REFCNT(object, object->ob_refcnt + 1); }
static inline void Py_DECREF(PyObject *object) {
    if (!_Py_IsImmortal(object) && --object->ob_refcnt == 0) {
        _Py_Dealloc(object);
    }
}
static inline void Py_XINCREF(PyObject *object) {
    if (object != NULL) {
        Py_INCREF(object);
    }
}
static inline void Py_XDECREF(PyObject *object) {
    if (object != NULL) {
        Py_DECREF(object);
    }
}
static inline PyObject *Py_NewRef(PyObject *object) {
    Py_INCREF(object);
    return object;
}
static inline PyObject *Py_XNewRef(PyObject *object) {
    Py_XINCREF(object);
    return object;
}
#define Py_SET_REFCNT(object, count) Py_SET_REFCNT(_PyObject_CAST(object), (count))
#define Py_INCREF(object) Py_INCREF(_PyObject_CAST(object))
#define Py_DECREF(object) Py_DECREF(_PyObject_CAST(object))
#define Py_XINCREF(object) Py_XINCREF(_PyObject_CAST(object))
#define Py_XDECREF(object) Py_XDECREF(_PyObject_CAST(object))
#define Py_NewRef(object) Py_NewRef(_PyObject_CAST(object))
#define Py_XNewRef(object) Py_XNewRef(_PyObject_CAST(object))

/* Stores before it releases, since a destructor may look at the place. */
#define _Py_REPLACE(place, value, release)                                                         \
    do {                                                                                           \
        __typeof__(place) *_py_place = &(place);                                                   \
        __typeof__(place) _py_old = *_py_place;                                                    \
        *_py_place = (value);                                                                      \
        release(_py_old);                                                                          \
    } while (0)
#define Py_CLEAR(place) _Py_REPLACE(place, NULL, Py_XDECREF)

typedef enum { PYGEN_RETURN = 0, PYGEN_ERROR = -1, PYGEN_NEXT = 1 } PySendResult;

typedef PyObject *(*unaryfunc)(PyObject *);
typedef PyObject *(*binaryfunc)(PyObject *, PyObject *);
typedef PyObject *(*ternaryfunc)(PyObject *, PyObject *, PyObject *);
typedef int (*inquiry)(PyObject *);
typedef Py_ssize_t (*lenfunc)(PyObject *);
typedef PyObject *(*ssizeargfunc)(PyObject *, Py_ssize_t);
typedef PyObject *(*ssizessizeargfunc)(PyObject *, Py_ssize_t, Py_ssize_t);
typedef int (*ssizeobjargproc)(PyObject *, Py_ssize_t, PyObject *);
typedef int (*ssizessizeobjargproc)(PyObject *, Py_ssize_t, Py_ssize_t, PyObject *);
typedef int (*objobjproc)(PyObject *, PyObject *);
typedef int (*objobjargproc)(PyObject *, PyObject *, PyObject *);
typedef int (*visitproc)(PyObject *, void *);
typedef int (*traverseproc)(PyObject *, visitproc, void *);
typedef void (*freefunc)(void *);
typedef void (*destructor)(PyObject *);
typedef PyObject *(*getattrfunc)(PyObject *, char *);
typedef int (*setattrfunc)(PyObject *, char *, PyObject *);
typedef binaryfunc getattrofunc;
typedef objobjargproc setattrofunc, descrsetfunc, initproc;
typedef unaryfunc reprfunc, getiterfunc, iternextfunc;
typedef ternaryfunc descrgetfunc;
typedef Py_hash_t (*hashfunc)(PyObject *);
typedef PyObject *(*richcmpfunc)(PyObject *, PyObject *, int);
typedef PyObject *(*newfunc)(PyTypeObject *, PyObject *, PyObject *);
typedef PyObject *(*allocfunc)(PyTypeObject *, Py_ssize_t);
typedef PyObject *(*vectorcallfunc)(PyObject *, PyObject *const *, size_t, PyObject *);
typedef PySendResult (*sendfunc)(PyObject *, PyObject *, PyObject **);
typedef int (*getbufferproc)(PyObject *, Py_buffer *, int);
typedef void (*releasebufferproc)(PyObject *, Py_buffer *);

typedef struct {
    int slot;
    void *pfunc;
} PyType_Slot;

typedef struct {
    const char *name;
    int basicsize;
    int itemsize;
    unsigned int flags;
    PyType_Slot *slots;
} PyType_Spec;

#define Py_TPFLAGS_DEFAULT 0UL
#define Py_TPFLAGS_HAVE_FINALIZE (1UL << 0)
#define Py_TPFLAGS_MANAGED_WEAKREF (1UL << 3)
#define Py_TPFLAGS_MANAGED_DICT (1UL << 4)
#define Py_TPFLAGS_PREHEADER (Py_TPFLAGS_MANAGED_WEAKREF | Py_TPFLAGS_MANAGED_DICT)
#define Py_TPFLAGS_HAVE_STACKLESS_EXTENSION 0
#define Py_TPFLAGS_SEQUENCE (1UL << 5)
#define Py_TPFLAGS_MAPPING (1UL << 6)
#define Py_TPFLAGS_DISALLOW_INSTANTIATION (1UL << 7)
#define Py_TPFLAGS_IMMUTABLETYPE (1UL << 8)
#define Py_TPFLAGS_HEAPTYPE (1UL << 9)
#define Py_TPFLAGS_BASETYPE (1UL << 10)
#define Py_TPFLAGS_HAVE_VECTORCALL (1UL << 11)
#define _Py_TPFLAGS_HAVE_VECTORCALL Py_TPFLAGS_HAVE_VECTORCALL
#define Py_TPFLAGS_READY (1UL << 12)
#define Py_TPFLAGS_READYING (1UL << 13)
#define Py_TPFLAGS_HAVE_GC (1UL << 14)
#define Py_TPFLAGS_METHOD_DESCRIPTOR (1UL << 17)
#define Py_TPFLAGS_HAVE_VERSION_TAG (1UL << 18)
#define Py_TPFLAGS_VALID_VERSION_TAG (1UL << 19)
#define Py_TPFLAGS_IS_ABSTRACT (1UL << 20)
#define Py_TPFLAGS_ITEMS_AT_END (1UL << 23)
#define Py_TPFLAGS_LONG_SUBCLASS (1UL << 24)
#define Py_TPFLAGS_LIST_SUBCLASS (1UL << 25)
#define Py_TPFLAGS_TUPLE_SUBCLASS (1UL << 26)
#define Py_TPFLAGS_BYTES_SUBCLASS (1UL << 27)
#define Py_TPFLAGS_UNICODE_SUBCLASS (1UL << 28)
#define Py_TPFLAGS_DICT_SUBCLASS (1UL << 29)
#define Py_TPFLAGS_BASE_EXC_SUBCLASS (1UL << 30)
#define Py_TPFLAGS_TYPE_SUBCLASS (1UL << 31)

extern PyTypeObject PyType_Type, PyBaseObject_Type, PySuper_Type;

int PyType_Ready(PyTypeObject *type);
void PyType_Modified(PyTypeObject *type);
unsigned int PyType_ClearCache(void);
int PyType_IsSubtype(PyTypeObject *type, PyTypeObject *base);
unsigned long PyType_GetFlags(PyTypeObject *type);
void *PyType_GetSlot(PyTypeObject *type, int slot);
PyObject *PyType_GetName(PyTypeObject *type);
PyObject *PyType_GetQualName(PyTypeObject *type);
PyObject *PyType_GetModule(PyTypeObject *type);
void *PyType_GetModuleState(PyTypeObject *type);
PyObject *PyType_GenericAlloc(PyTypeObject *type, Py_ssize_t count);
PyObject *PyType_GenericNew(PyTypeObject *type, PyObject *args, PyObject *kwargs);
PyObject *PyType_FromSpec(PyType_Spec *spec);
PyObject *PyType_FromSpecWithBases(PyType_Spec *spec, PyObject *bases);
PyObject *PyType_FromModuleAndSpec(PyObject *module, PyType_Spec *spec, PyObject *bases);
PyObject *PyType_FromMetaclass(PyTypeObject *metaclass, PyObject *module, PyType_Spec *spec,
                               PyObject *bases);
void *PyObject_GetTypeData(PyObject *object, PyTypeObject *type);
Py_ssize_t PyType_GetTypeDataSize(PyTypeObject *type);

static inline int PyObject_TypeCheck(PyObject *object, PyTypeObject *type) {
    return Py_IS_TYPE(object, type) || PyType_IsSubtype(Py_TYPE(object), type);
}
#define PyObject_TypeCheck(object, type) PyObject_TypeCheck(_PyObject_CAST(object), (type))
#define _Py_EXTENDS(object, name) PyObject_TypeCheck((object), &Py##name##_Type)
#define _Py_IS_JUST(object, name) Py_IS_TYPE((object), &Py##name##_Type)
#define PyType_FastSubclass(type, flag) PyType_HasFeature((type), (flag))
#define PyType_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_TYPE_SUBCLASS)
#define PyType_CheckExact(object) Py_IS_TYPE((object), &PyType_Type)

PyObject *PyObject_Repr(PyObject *object);
PyObject *PyObject_Str(PyObject *object);
PyObject *PyObject_ASCII(PyObject *object);
PyObject *PyObject_Bytes(PyObject *object);
PyObject *PyObject_Dir(PyObject *object);
PyObject *PyObject_RichCompare(PyObject *a, PyObject *b, int op);
int PyObject_RichCompareBool(PyObject *a, PyObject *b, int op);
Py_hash_t PyObject_Hash(PyObject *object);
Py_hash_t PyObject_HashNotImplemented(PyObject *object);
int PyObject_IsTrue(PyObject *object);
int PyObject_Not(PyObject *object);
int PyCallable_Check(PyObject *object);
PyObject *PyObject_SelfIter(PyObject *object);
void PyObject_ClearWeakRefs(PyObject *object);
/* These two join the limited API in a later version, and Cython can use them there. */
void PyObject_CallFinalizer(PyObject *object);
int PyObject_CallFinalizerFromDealloc(PyObject *object);
int Py_ReprEnter(PyObject *object);
void Py_ReprLeave(PyObject *object);

PyObject *PyObject_GetAttr(PyObject *object, PyObject *name);
PyObject *PyObject_GetAttrString(PyObject *object, const char *name);
int PyObject_SetAttr(PyObject *object, PyObject *name, PyObject *value);
int PyObject_SetAttrString(PyObject *object, const char *name, PyObject *value);
int PyObject_HasAttr(PyObject *object, PyObject *name);
int PyObject_HasAttrString(PyObject *object, const char *name);
PyObject *PyObject_GenericGetAttr(PyObject *object, PyObject *name);
int PyObject_GenericSetAttr(PyObject *object, PyObject *name, PyObject *value);
PyObject *PyObject_GenericGetDict(PyObject *object, void *context);
int PyObject_GenericSetDict(PyObject *object, PyObject *value, void *context);
#define PyObject_DelAttr(object, name) PyObject_SetAttr((object), (name), NULL)
#define PyObject_DelAttrString(object, name) PyObject_SetAttrString((object), (name), NULL)

extern PyObject _Py_NoneStruct, _Py_NotImplementedStruct;
#define Py_None (&_Py_NoneStruct)
#define Py_NotImplemented (&_Py_NotImplementedStruct)
#define Py_Is(a, b) ((a) == (b))
#define Py_IsNone(object) Py_Is((object), Py_None)
#define Py_RETURN_NONE return Py_None
#define Py_RETURN_NOTIMPLEMENTED return Py_NotImplemented

extern int _Py_SwappedOp[];

#define Py_LT 0
#define Py_LE 1
#define Py_EQ 2
#define Py_NE 3
#define Py_GT 4
#define Py_GE 5
#define Py_RETURN_RICHCOMPARE(a, b, op)                                                            \
    return ((op) == Py_LT   ? (a) < (b)                                                            \
            : (op) == Py_LE ? (a) <= (b)                                                           \
            : (op) == Py_EQ ? (a) == (b)                                                           \
            : (op) == Py_NE ? (a) != (b)                                                           \
            : (op) == Py_GT ? (a) > (b)                                                            \
                            : (a) >= (b))                                                          \
               ? Py_True                                                                           \
               : Py_False

#ifdef Py_LIMITED_API
#define PyType_HasFeature(type, flag) ((PyType_GetFlags(type) & (flag)) != 0)
#else
#define PyType_HasFeature(type, flag) (((type)->tp_flags & (flag)) != 0)

#define Py_SETREF(place, value) _Py_REPLACE(place, value, Py_DECREF)
#define Py_XSETREF(place, value) _Py_REPLACE(place, value, Py_XDECREF)

/* _Py_Dealloc bounds the depth for every type, so these only have to balance. */
#define Py_TRASHCAN_BEGIN(object, dealloc) do {
#define Py_TRASHCAN_END                                                                            \
    ;                                                                                              \
    }                                                                                              \
    while (0)                                                                                      \
        ;

typedef struct {
    binaryfunc nb_add, nb_subtract, nb_multiply, nb_remainder, nb_divmod;
    ternaryfunc nb_power;
    unaryfunc nb_negative, nb_positive, nb_absolute;
    inquiry nb_bool;
    unaryfunc nb_invert;
    binaryfunc nb_lshift, nb_rshift, nb_and, nb_xor, nb_or;
    unaryfunc nb_int;
    void *nb_reserved;
    unaryfunc nb_float;
    binaryfunc nb_inplace_add, nb_inplace_subtract, nb_inplace_multiply, nb_inplace_remainder;
    ternaryfunc nb_inplace_power;
    binaryfunc nb_inplace_lshift, nb_inplace_rshift, nb_inplace_and, nb_inplace_xor, nb_inplace_or;
    binaryfunc nb_floor_divide, nb_true_divide, nb_inplace_floor_divide, nb_inplace_true_divide;
    unaryfunc nb_index;
    binaryfunc nb_matrix_multiply, nb_inplace_matrix_multiply;
} PyNumberMethods;

typedef struct {
    lenfunc sq_length;
    binaryfunc sq_concat;
    ssizeargfunc sq_repeat, sq_item;
    void *was_sq_slice;
    ssizeobjargproc sq_ass_item;
    void *was_sq_ass_slice;
    objobjproc sq_contains;
    binaryfunc sq_inplace_concat;
    ssizeargfunc sq_inplace_repeat;
} PySequenceMethods;

typedef struct {
    lenfunc mp_length;
    binaryfunc mp_subscript;
    objobjargproc mp_ass_subscript;
} PyMappingMethods;

typedef struct {
    unaryfunc am_await, am_aiter, am_anext;
    sendfunc am_send;
} PyAsyncMethods;

typedef struct {
    getbufferproc bf_getbuffer;
    releasebufferproc bf_releasebuffer;
} PyBufferProcs;

struct _typeobject {
    PyVarObject ob_base;
    const char *tp_name;
    Py_ssize_t tp_basicsize, tp_itemsize;
    destructor tp_dealloc;
    Py_ssize_t tp_vectorcall_offset;
    getattrfunc tp_getattr;
    setattrfunc tp_setattr;
    PyAsyncMethods *tp_as_async;
    reprfunc tp_repr;
    PyNumberMethods *tp_as_number;
    PySequenceMethods *tp_as_sequence;
    PyMappingMethods *tp_as_mapping;
    hashfunc tp_hash;
    ternaryfunc tp_call;
    reprfunc tp_str;
    getattrofunc tp_getattro;
    setattrofunc tp_setattro;
    PyBufferProcs *tp_as_buffer;
    unsigned long tp_flags;
    const char *tp_doc;
    traverseproc tp_traverse;
    inquiry tp_clear;
    richcmpfunc tp_richcompare;
    Py_ssize_t tp_weaklistoffset;
    getiterfunc tp_iter;
    iternextfunc tp_iternext;
    PyMethodDef *tp_methods;
    PyMemberDef *tp_members;
    PyGetSetDef *tp_getset;
    PyTypeObject *tp_base;
    PyObject *tp_dict;
    descrgetfunc tp_descr_get;
    descrsetfunc tp_descr_set;
    Py_ssize_t tp_dictoffset;
    initproc tp_init;
    allocfunc tp_alloc;
    newfunc tp_new;
    freefunc tp_free;
    inquiry tp_is_gc;
    PyObject *tp_bases, *tp_mro, *tp_cache;
    void *tp_subclasses;
    PyObject *tp_weaklist;
    destructor tp_del;
    unsigned int tp_version_tag;
    destructor tp_finalize;
    vectorcallfunc tp_vectorcall;
    unsigned char tp_watched;
    unsigned char _lineage; /* postc's own: which of the classes below it is, or extends */
};

/* A test of this is one load, and does not link the class. */
enum { _Py_OF_Float = 1, _Py_OF_Complex, _Py_OF_ByteArray, _Py_OF_Set, _Py_OF_FrozenSet };
#undef _Py_EXTENDS
#undef _Py_IS_JUST
#define _Py_EXTENDS(object, name) (Py_TYPE(object)->_lineage == _Py_OF_##name)
#define _Py_IS_JUST(object, name) _Py_IsJust(Py_TYPE(object), _Py_OF_##name)
static inline int _Py_IsJust(PyTypeObject *type, int lineage) {
    return type->_lineage == lineage && type->tp_base == &PyBaseObject_Type;
}

typedef struct _heaptypeobject {
    PyTypeObject ht_type;
    PyAsyncMethods as_async;
    PyNumberMethods as_number;
    PyMappingMethods as_mapping;
    PySequenceMethods as_sequence;
    PyBufferProcs as_buffer;
    PyObject *ht_name, *ht_slots, *ht_qualname;
    void *ht_cached_keys;
    PyObject *ht_module;
    char *_ht_tpname;
} PyHeapTypeObject;

PyObject *PyType_GetDict(PyTypeObject *type);
PyObject *PyType_GetModuleByDef(PyTypeObject *type, PyModuleDef *definition);
PyObject *_PyType_Lookup(PyTypeObject *type, PyObject *name);
const char *_PyType_Name(PyTypeObject *type);
PyObject **_PyObject_GetDictPtr(PyObject *object);
int _PyObject_LookupAttr(PyObject *object, PyObject *name, PyObject **result);

#define Py_TRASHCAN_SAFE_BEGIN(object) Py_TRASHCAN_BEGIN(object, NULL)
#define Py_TRASHCAN_SAFE_END(object) Py_TRASHCAN_END
#define PyHeapType_GET_MEMBERS(type) ((PyMemberDef *)PyObject_GetItemData(_PyObject_CAST(type)))
#define PyType_SUPPORTS_WEAKREFS(type) ((type)->tp_weaklistoffset != 0)
#define _Py_NewReference(object) ((void)(Py_REFCNT(object) = 1))
#define _Py_ForgetReference(object) ((void)(object))

extern PyTypeObject _PyNone_Type, _PyNotImplemented_Type;

void *PyObject_GetItemData(PyObject *object);
int _PyObject_VisitManagedDict(PyObject *object, visitproc visit, void *arg);
void _PyObject_ClearManagedDict(PyObject *object);
PyObject *_PyObject_GetState(PyObject *object);
PyObject *_PyObject_NextNotImplemented(PyObject *object);
PyObject *_PyObject_GenericGetAttrWithDict(PyObject *object, PyObject *name, PyObject *dict,
                                           int suppress);
int _PyObject_GenericSetAttrWithDict(PyObject *object, PyObject *name, PyObject *value,
                                     PyObject *dict);

/* A name that is interned when it is first used. */
typedef struct _Py_Identifier {
    const char *string;
    PyObject *object;
} _Py_Identifier;

#define _Py_static_string(variable, text) static _Py_Identifier variable = {(text), NULL}
#define _Py_IDENTIFIER(name) _Py_static_string(PyId_##name, #name)
PyObject *_PyUnicode_FromId(_Py_Identifier *name);
#define _PyObject_GetAttrId(object, name) PyObject_GetAttr((object), _PyUnicode_FromId(name))
#define _PyObject_SetAttrId(object, name, value)                                                   \
    PyObject_SetAttr((object), _PyUnicode_FromId(name), (value))
#define _PyObject_LookupAttrId(object, name, result)                                               \
    _PyObject_LookupAttr((object), _PyUnicode_FromId(name), (result))
#define _PyType_LookupId(type, name) _PyType_Lookup((type), _PyUnicode_FromId(name))

#define Py_PRINT_RAW 1
int PyObject_Print(PyObject *object, FILE *file, int flags);

#define _PyHASH_BITS (SIZEOF_VOID_P > 4 ? 61 : 31)
#define _PyHASH_MODULUS (((size_t)1 << _PyHASH_BITS) - 1)
#define _PyHASH_MULTIPLIER 1000003UL
#define _PyHASH_INF 314159
#define _PyHASH_IMAG 1000003UL
Py_hash_t _Py_HashPointer(const void *pointer);
Py_hash_t _Py_HashBytes(const void *data, Py_ssize_t size);
Py_hash_t _Py_HashDouble(PyObject *object, double value);
#endif

#endif
