/* The protocols: calls, items, iteration, numbers, sequences and mappings. */
#ifndef Py_ABSTRACT_H
#define Py_ABSTRACT_H

#define PY_VECTORCALL_ARGUMENTS_OFFSET ((size_t)1 << (8 * sizeof(size_t) - 1))
static inline Py_ssize_t PyVectorcall_NARGS(size_t flagged_count) {
    return (Py_ssize_t)(flagged_count & ~PY_VECTORCALL_ARGUMENTS_OFFSET);
}

#ifdef PY_SSIZE_T_CLEAN
#define PyObject_CallFunction _PyObject_CallFunction_SizeT
#define PyObject_CallMethod _PyObject_CallMethod_SizeT
#endif

PyObject *PyObject_Call(PyObject *callable, PyObject *args, PyObject *kwargs);
PyObject *PyObject_CallObject(PyObject *callable, PyObject *args);
PyObject *PyObject_CallNoArgs(PyObject *callable);
PyObject *PyObject_CallFunction(PyObject *callable, const char *format, ...);
PyObject *PyObject_CallMethod(PyObject *object, const char *name, const char *format, ...);
PyObject *PyObject_CallFunctionObjArgs(PyObject *callable, ...);
PyObject *PyObject_CallMethodObjArgs(PyObject *object, PyObject *name, ...);
PyObject *PyObject_Vectorcall(PyObject *callable, PyObject *const *args, size_t flagged_count,
                              PyObject *names);
PyObject *PyObject_VectorcallMethod(PyObject *name, PyObject *const *args, size_t flagged_count,
                                    PyObject *names);
PyObject *PyVectorcall_Call(PyObject *callable, PyObject *args, PyObject *kwargs);

PyObject *PyObject_Type(PyObject *object);
int PyObject_IsInstance(PyObject *object, PyObject *classes);
int PyObject_IsSubclass(PyObject *type, PyObject *classes);
PyObject *PyObject_Format(PyObject *object, PyObject *spec);
Py_ssize_t PyObject_Size(PyObject *object);
PyObject *PyObject_GetItem(PyObject *object, PyObject *key);
int PyObject_SetItem(PyObject *object, PyObject *key, PyObject *value);
int PyObject_DelItem(PyObject *object, PyObject *key);
int PyObject_DelItemString(PyObject *object, const char *key);
#define PyObject_Length PyObject_Size

PyObject *PyObject_GetIter(PyObject *object);
int PyIter_Check(PyObject *object);
PyObject *PyIter_Next(PyObject *iterator);

int PyNumber_Check(PyObject *object);
int PyIndex_Check(PyObject *object);
PyObject *PyNumber_Index(PyObject *object);
Py_ssize_t PyNumber_AsSsize_t(PyObject *object, PyObject *overflow_error);
PyObject *PyNumber_Long(PyObject *object);
PyObject *PyNumber_Float(PyObject *object);
PyObject *PyNumber_ToBase(PyObject *object, int base);
PyObject *PyNumber_Negative(PyObject *a);
PyObject *PyNumber_Positive(PyObject *a);
PyObject *PyNumber_Absolute(PyObject *a);
PyObject *PyNumber_Invert(PyObject *a);
PyObject *PyNumber_Add(PyObject *a, PyObject *b);
PyObject *PyNumber_Subtract(PyObject *a, PyObject *b);
PyObject *PyNumber_Multiply(PyObject *a, PyObject *b);
PyObject *PyNumber_MatrixMultiply(PyObject *a, PyObject *b);
PyObject *PyNumber_FloorDivide(PyObject *a, PyObject *b);
PyObject *PyNumber_TrueDivide(PyObject *a, PyObject *b);
PyObject *PyNumber_Remainder(PyObject *a, PyObject *b);
PyObject *PyNumber_Divmod(PyObject *a, PyObject *b);
PyObject *PyNumber_Power(PyObject *a, PyObject *b, PyObject *modulus);
PyObject *PyNumber_Lshift(PyObject *a, PyObject *b);
PyObject *PyNumber_Rshift(PyObject *a, PyObject *b);
PyObject *PyNumber_And(PyObject *a, PyObject *b);
PyObject *PyNumber_Xor(PyObject *a, PyObject *b);
PyObject *PyNumber_Or(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceAdd(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceSubtract(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceMultiply(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceMatrixMultiply(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceFloorDivide(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceTrueDivide(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceRemainder(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlacePower(PyObject *a, PyObject *b, PyObject *modulus);
PyObject *PyNumber_InPlaceLshift(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceRshift(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceAnd(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceXor(PyObject *a, PyObject *b);
PyObject *PyNumber_InPlaceOr(PyObject *a, PyObject *b);

int PySequence_Check(PyObject *object);
Py_ssize_t PySequence_Size(PyObject *sequence);
PyObject *PySequence_Concat(PyObject *a, PyObject *b);
PyObject *PySequence_InPlaceConcat(PyObject *a, PyObject *b);
PyObject *PySequence_Repeat(PyObject *sequence, Py_ssize_t count);
PyObject *PySequence_InPlaceRepeat(PyObject *sequence, Py_ssize_t count);
PyObject *PySequence_GetItem(PyObject *sequence, Py_ssize_t index);
int PySequence_SetItem(PyObject *sequence, Py_ssize_t index, PyObject *value);
int PySequence_DelItem(PyObject *sequence, Py_ssize_t index);
PyObject *PySequence_GetSlice(PyObject *sequence, Py_ssize_t start, Py_ssize_t stop);
int PySequence_SetSlice(PyObject *sequence, Py_ssize_t start, Py_ssize_t stop, PyObject *value);
int PySequence_DelSlice(PyObject *sequence, Py_ssize_t start, Py_ssize_t stop);
PyObject *PySequence_Tuple(PyObject *iterable);
PyObject *PySequence_List(PyObject *iterable);
PyObject *PySequence_Fast(PyObject *iterable, const char *message);
Py_ssize_t PySequence_Count(PyObject *iterable, PyObject *value);
Py_ssize_t PySequence_Index(PyObject *iterable, PyObject *value);
int PySequence_Contains(PyObject *iterable, PyObject *value);
#define PySequence_Length PySequence_Size
#define PySequence_In PySequence_Contains

int PyMapping_Check(PyObject *object);
Py_ssize_t PyMapping_Size(PyObject *mapping);
int PyMapping_HasKey(PyObject *mapping, PyObject *key);
int PyMapping_HasKeyString(PyObject *mapping, const char *key);
PyObject *PyMapping_GetItemString(PyObject *mapping, const char *key);
int PyMapping_SetItemString(PyObject *mapping, const char *key, PyObject *value);
PyObject *PyMapping_Keys(PyObject *mapping);
PyObject *PyMapping_Values(PyObject *mapping);
PyObject *PyMapping_Items(PyObject *mapping);
#define PyMapping_Length PyMapping_Size
#define PyMapping_DelItem PyObject_DelItem
#define PyMapping_DelItemString PyObject_DelItemString

PyObject *PyObject_GetAIter(PyObject *object);
int PyAIter_Check(PyObject *object);
PySendResult PyIter_Send(PyObject *iterator, PyObject *value, PyObject **result);

/* Older spellings. */
#define PyEval_CallFunction PyObject_CallFunction
#define PyEval_CallMethod PyObject_CallMethod
#define PyCFunction_Call PyObject_Call
#define PyEval_CallObject(callable, args) PyEval_CallObjectWithKeywords((callable), (args), NULL)
PyObject *PyEval_CallObjectWithKeywords(PyObject *callable, PyObject *args, PyObject *kwargs);

#ifndef Py_LIMITED_API
PyObject *PyObject_CallOneArg(PyObject *callable, PyObject *argument);
PyObject *PyObject_CallMethodNoArgs(PyObject *object, PyObject *name);
PyObject *PyObject_CallMethodOneArg(PyObject *object, PyObject *name, PyObject *argument);
PyObject *PyObject_VectorcallDict(PyObject *callable, PyObject *const *args, size_t flagged_count,
                                  PyObject *kwargs);
vectorcallfunc PyVectorcall_Function(PyObject *callable);
Py_ssize_t PyObject_LengthHint(PyObject *object, Py_ssize_t fallback);

#define PySequence_ITEM(sequence, index)                                                           \
    (Py_TYPE(sequence)->tp_as_sequence->sq_item((sequence), (index)))
#define PySequence_Fast_GET_SIZE(fast) Py_SIZE(fast)
#define PySequence_Fast_ITEMS(fast)                                                                \
    (PyList_Check(fast) ? _PyList_Items(_PyObject_CAST(fast), 0, Py_SIZE(fast))                    \
                        : ((PyTupleObject *)(fast))->ob_item)
#define PySequence_Fast_GET_ITEM(fast, index)                                                      \
    (*(PyList_Check(fast) ? &PyList_GET_ITEM(fast, index) : &PyTuple_GET_ITEM(fast, index)))

#define _PY_FASTCALL_SMALL_STACK 5
#define _PyObject_Vectorcall PyObject_Vectorcall
#define _PyObject_VectorcallMethod PyObject_VectorcallMethod
#define _PyObject_FastCallDict PyObject_VectorcallDict
#define _PyVectorcall_Function PyVectorcall_Function
#define _PyObject_CallOneArg PyObject_CallOneArg
#define _PyObject_CallMethodNoArgs PyObject_CallMethodNoArgs
#define _PyObject_CallMethodOneArg PyObject_CallMethodOneArg
#define _PyNumber_Index PyNumber_Index
#define _PyObject_FastCall(callable, args, count)                                                  \
    PyObject_Vectorcall((callable), (args), (size_t)(count), NULL)
#define _PyObject_CallMethodId(object, name, ...)                                                  \
    PyObject_CallMethod((object), (name)->string, __VA_ARGS__)
#define _PyObject_CallMethodIdObjArgs(object, name, ...)                                           \
    PyObject_CallMethodObjArgs((object), _PyUnicode_FromId(name), __VA_ARGS__)
#define _PyObject_CallMethodIdNoArgs(object, name)                                                 \
    PyObject_CallMethodNoArgs((object), _PyUnicode_FromId(name))
#define _PyObject_CallMethodIdOneArg(object, name, argument)                                       \
    PyObject_CallMethodOneArg((object), _PyUnicode_FromId(name), (argument))

PyObject *_PyStack_AsDict(PyObject *const *values, PyObject *names);
int _PyObject_HasLen(PyObject *object);
int _PyObject_RealIsInstance(PyObject *object, PyObject *type);
int _PyObject_RealIsSubclass(PyObject *type, PyObject *base);
int _Py_convert_optional_to_ssize_t(PyObject *object, void *result);
#endif

#endif
