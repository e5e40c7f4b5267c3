/* Numbers, containers, buffers and memory. */
#define PY_SSIZE_T_CLEAN
#include "check.h"
#include <marshal.h>

static void check_ints(void) {
    PyObject *values = E("[ 7, -7, 70000, 1 << 70, 1.5, None ]");
    for (Py_ssize_t index = 0; index < PyList_Size(values); index++) {
        PyObject *value = PyList_GetItem(values, index);
        int overflow;
        union {
            unsigned short narrow;
            unsigned plain;
            unsigned long wide;
            unsigned long long widest;
            size_t size;
        } out;
        NUMBER(PyLong_AsLongAndOverflow(value, &overflow));
        NUMBER(PyLong_AsSsize_t(value));
        NUMBER(PyLong_AsUnsignedLong(value));
        NUMBER((uint32_t)PyLong_AsUnsignedLongMask(value));
        NUMBER(_PyLong_AsInt(value));
        NUMBER(PyNumber_AsSsize_t(value, PyExc_IndexError));
        NUMBER(PyNumber_Check(value) + 2 * PyIndex_Check(value));
        NEW(PyNumber_Absolute(value));
        NUMBER(_PyLong_UnsignedShort_Converter(value, &out) ? out.narrow : 0);
        NUMBER(_PyLong_UnsignedInt_Converter(value, &out) ? out.plain : 0);
        NUMBER(_PyLong_UnsignedLong_Converter(value, &out) ? out.wide : 0);
        NUMBER(_PyLong_UnsignedLongLong_Converter(value, &out) ? out.widest : 0);
        NUMBER(_PyLong_Size_t_Converter(value, &out) ? out.size : 0);
    }
    PyObject *big = E("-3 << 70");
    NEW(Py_BuildValue("NNN", PyLong_FromSize_t(9), PyLong_FromUnsignedLong(1UL << 31),
                      PyLong_FromUnsignedLongLong(ULLONG_MAX)));
    NUMBER(_PyLong_Sign(big) * (long)_PyLong_NumBits(big));
    NEW(_PyLong_Copy((PyLongObject *)big));
    NEW(_PyLong_GCD(big, E("36")));
    NEW(_PyLong_Lshift(big, 33));
    NEW(_PyLong_Rshift(big, 71));
    NEW(_PyLong_FromDigits(1, 2, ((digit[]){5, 1})));
    PyLongObject *made = _PyLong_New(1);
    made->long_value.ob_digit[0] = 999;
    NEW(made);
    NEW(PyLong_GetInfo());
    const char *texts[] = {" 0x1fz", "-0b12", "007", "0o", "+12", "99999999999999999999999"};
    for (size_t index = 0; index < COUNT(texts); index++) {
        char *end;
        NUMBER(PyOS_strtol(texts[index], &end, 0) % LONG_MAX);
        TEXT(end);
        NUMBER((int)PyOS_strtoul(texts[index], &end, 16));
    }
}

static void check_floats(void) {
    const double values[] = {1.5, -0.0, 1e5, 1e300, 1e-7};
    char bytes[8];
    for (size_t index = 0; index < COUNT(values); index++) {
        int little = index % 2;
        REAL(PyFloat_Pack2(values[index], bytes, little) + PyFloat_Unpack2(bytes, little));
        REAL(PyFloat_Pack4(values[index], bytes, little) + PyFloat_Unpack4(bytes, little));
        REAL(PyFloat_Pack8(values[index], bytes, little) + PyFloat_Unpack8(bytes, little));
        NEW(PyBytes_FromStringAndSize(bytes, 8));
    }
    NEW(PyFloat_GetInfo());
    REAL(PyFloat_GetMax() * PyFloat_GetMin());
    NUMBER(_Py_HashDouble(Py_None, -12.0));
    NUMBER(_Py_HashPointer((void *)64));
    NUMBER(_Py_HashBytes("ab", 2) == PyObject_Hash(E("b'ab'")));
    Py_complex a = PyComplex_AsCComplex(E("1 + 2j")), b = PyComplex_AsCComplex(E("2"));
    Py_complex results[] = {_Py_c_sum(a, b),  _Py_c_diff(a, b), _Py_c_neg(a),     _Py_c_prod(a, a),
                            _Py_c_quot(b, a), _Py_c_pow(b, b),  {_Py_c_abs(b), 0}};
    for (size_t index = 0; index < COUNT(results); index++) {
        NEW(PyComplex_FromCComplex(results[index]));
    }
    REAL(PyComplex_RealAsDouble(E("3j")) + PyComplex_ImagAsDouble(E("3j")));
    REAL(PyComplex_AsCComplex(Py_None).real);
}

static int note_change(PyDict_WatchEvent event, PyObject *dict, PyObject *key, PyObject *value) {
    record("event", Py_BuildValue("iOO", event, key ? key : Py_None, value ? value : Py_None));
    return 0;
}

static void check_dicts(void) {
    PyObject *dict = keep(_PyDict_NewPresized(20)), *key, *value;
    int watcher = PyDict_AddWatcher(note_change);
    NUMBER(PyDict_Watch(watcher, dict));
    NUMBER(PyDict_Watch(watcher, Py_None));
    NUMBER(_PyDict_SetItem_KnownHash(dict, E("5"), E("'five'"), 5));
    NUMBER(PyMapping_SetItemString(dict, "a", Py_None));
    NUMBER(PyObject_SetItem(dict, E("'a'"), Py_True));
    NUMBER(PyObject_DelItemString(dict, "a"));
    NUMBER(PyDict_Unwatch(watcher, dict) + PyDict_ClearWatcher(watcher));
    NUMBER(PyDict_ClearWatcher(watcher));
    NUMBER(PyDict_Update(dict, E("dict(b=2, c=3)")));
    NUMBER(PyDict_Update(dict, E("[1]")));
    BORROWED(_PyDict_GetItem_KnownHash(dict, E("5.0"), 5));
    BORROWED(PyDict_GetItemString(dict, "b"));
    BORROWED(_PyDict_GetItemStringWithError(dict, "\xff"));
    BORROWED(PyDict_GetItemWithError(dict, dict));
    NEW(_PyDict_Pop(dict, E("'c'"), NULL));
    NEW(_PyDict_Pop(dict, E("'c'"), NULL));
    Py_hash_t hash;
    NUMBER(_PyDict_Next(dict, &(Py_ssize_t){0}, &key, &value, &hash) ? hash : 0);
    for (Py_ssize_t position = 0; PyDict_Next(dict, &position, &key, &value);) {
        NEW(PyTuple_Pack(2, key, value));
    }
    NEW(PyDict_Values(dict));
    PyObject *objects = V("[NOOO]", PyDictProxy_New(dict), E("[ 1, 2, 1 ]"), E("'ab'"), Py_None);
    define("view", PyList_GET_ITEM(objects, 0));
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(objects); index++) {
        PyObject *object = PyList_GET_ITEM(objects, index);
        NUMBER(PyMapping_Check(object) + 2 * PySequence_Check(object) +
               4 * _PyObject_HasLen(object));
        NUMBER(PyMapping_Size(object));
        NUMBER(PySequence_Size(object));
        NUMBER(PyMapping_HasKey(object, Py_True));
        NEW(PyMapping_GetItemString(object, "b"));
        NEW(PyMapping_Keys(object));
        NEW(PyMapping_Values(object));
        NUMBER(PySequence_Count(object, Py_True));
        NEW(PySequence_Concat(object, object));
        NEW(PySequence_Repeat(object, 2));
        NEW(PySequence_InPlaceConcat(object, E("(7, )")));
        NUMBER(PySequence_SetSlice(object, 0, 1, E("(8, 9)")));
        NUMBER(PySequence_DelSlice(object, -1, 9));
        NUMBER(PyObject_DelItem(object, Py_False));
        NEW(PyDictProxy_New(object));
        NUMBER(PyObject_IsTrue(object) + 2 * PyObject_Not(object));
    }
    NEW(_PyNamespace_New(E("dict(x=1, y=[2])")));
}

static void check_sequences(void) {
    PyObject *tuple = PyTuple_New(2), *list = E("[ 1, 2 ]"), *set = E("{1}"), *key;
    NUMBER(PyTuple_SetItem(tuple, 0, Py_NewRef(list)) +
           PyTuple_SetItem(tuple, 1, PyLong_FromLong(4)));
    NUMBER(PyTuple_SetItem(tuple, 2, Py_NewRef(list)));
    NEW(PyTuple_GetSlice(tuple, -1, 1));
    NUMBER(_PyTuple_Resize(&tuple, 1) + PyTuple_Size(tuple));
    NEW(tuple);
    NEW(_PyList_Extend((PyListObject *)list, E("range(3)")));
    NEW(PyList_GetSlice(list, 1, 99));
    BORROWED(PyList_GetItem(list, -1));
    NEW(PySequence_List(keep(PySeqIter_New(list))));
    NUMBER(PySet_Add(set, list));
    NUMBER(_PySet_Update(set, list) + PySet_Contains(set, Py_False));
    Py_hash_t hash, total = 0;
    for (Py_ssize_t position = 0; _PySet_NextEntry(set, &position, &key, &hash);) {
        total += hash;
    }
    NUMBER(total + PySet_Clear(set));
    PyObject *slices =
        E("[ slice(None), slice(-2, None, -1), slice(1, 9), slice(0, 1, 0), slice('a') ]");
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(slices); index++) {
        PyObject *slice = PyList_GET_ITEM(slices, index), *first, *last, *by;
        Py_ssize_t start, stop, step;
        NUMBER(PySlice_Unpack(slice, &start, &stop, &step) < 0
                   ? 0
                   : PySlice_AdjustIndices(5, &start, &stop, step));
        NUMBER(PySlice_GetIndices(slice, 5, &start, &stop, &step) < 0 ? -99 : start * 100 + stop);
        NEW(_PySlice_GetLongIndices((PySliceObject *)slice, E("5"), &first, &last, &by) < 0
                ? NULL
                : Py_BuildValue("NNN", first, last, by));
    }
    NEW(_PySlice_FromIndices(1, -2));
    NUMBER(_PyEval_SliceIndex(Py_None, &(Py_ssize_t){0}));
    NUMBER(_PyEval_SliceIndexNotNone(Py_None, &(Py_ssize_t){0}));
    PyObject *iterator = E("iter([1])"), *result;
    for (int round = 0; round < 3; round++) {
        NUMBER(PyIter_Send(iterator, round < 2 ? Py_None : list, &result));
        NEW(result);
    }
    NUMBER(PyIter_Check(iterator) + 2 * PyAIter_Check(iterator));
    NEW(PyObject_GetAIter(iterator));
    NEW(_PyObject_NextNotImplemented(list));
    NEW(Py_GenericAlias((PyObject *)&PyDict_Type, E("(str, [int], Ellipsis)")));
}

static void check_buffers(void) {
    static char data[] = "abcdefghijkl";
    Py_buffer grid = {data, NULL, 6, 1, 0, 2, "B", (Py_ssize_t[]){2, 3}, (Py_ssize_t[]){6, 2}};
    PyObject *view = keep(PyMemoryView_FromBuffer(&grid)), *array = E("bytearray(7)");
    define("grid", view);
    TEXT(PyBuffer_GetPointer(&grid, ((Py_ssize_t[]){1, 1})));
    NUMBER(PyBuffer_FromContiguous(&grid, "UVWXYZ", 6, 'F'));
    NEW(PyObject_Bytes(keep(PyMemoryView_FromMemory(data, 12, PyBUF_READ))));
    NEW(PyObject_GetAttrString(keep(PyMemoryView_GetContiguous(view, PyBUF_READ, 'F')), "strides"));
    NEW(PyMemoryView_GetContiguous(view, PyBUF_WRITE, 'C'));
    NEW(PyMemoryView_FromObject(Py_None));
    NUMBER(PyObject_CopyData(array, E("b'xyz'")));
    NUMBER(PyObject_CopyData(array, E("bytes(9)")));
    NEW(PyByteArray_Concat(array, E("b'!'")));
    NUMBER(PyByteArray_Size(array));
    PyObject *objects[] = {array, E("b'ab'"), view, Py_None};
    for (size_t index = 0; index < COUNT(objects); index++) {
        Py_ssize_t size = 0;
        NUMBER(PyObject_CheckBuffer(objects[index]) + 2 * PyObject_CheckReadBuffer(objects[index]));
        NUMBER(PyObject_AsReadBuffer(objects[index], &(const void *){NULL}, &size) + size);
        NUMBER(PyObject_AsCharBuffer(objects[index], &(const char *){NULL}, &size) + size);
        NUMBER(PyObject_AsWriteBuffer(objects[index], &(void *){NULL}, &size) + size);
    }
    const char *formats[] = {"", "bi", "<bi l", "3h10sd", "!2q?", "0i"};
    for (size_t index = 0; index < COUNT(formats); index++) {
        NUMBER(PyBuffer_SizeFromFormat(formats[index]));
    }
}

static void check_memory(void) {
    const struct {
        void *(*allocate)(size_t), *(*zeroed)(size_t, size_t), *(*resize)(void *, size_t);
        void (*release)(void *);
    } families[] = {{PyMem_Malloc, PyMem_Calloc, PyMem_Realloc, PyMem_Free},
                    {PyMem_RawMalloc, PyMem_RawCalloc, PyMem_RawRealloc, PyMem_RawFree},
                    {PyObject_Malloc, PyObject_Calloc, PyObject_Realloc, PyObject_Free}};
    for (size_t index = 0; index < COUNT(families); index++) {
        char *text = strcpy(families[index].zeroed(4, 2), "kept"),
             *empty = families[index].allocate(0);
        TEXT(text = families[index].resize(text, 5000));
        NUMBER(empty != NULL && families[index].allocate(SIZE_MAX) == NULL &&
               families[index].zeroed(SIZE_MAX, 2) == NULL);
        families[index].release(text);
        families[index].release(empty);
    }
    NUMBER(PyGC_Disable());
    NUMBER(PyGC_IsEnabled() + PyGC_Collect());
    NUMBER(PyGC_Enable());
}

static void check_marshal(void) {
    PyObject *value = E("[ None, True, -5, 1 << 80, -1 << 31, 1.5, 2j, 'a\\u20ac', b'x', (1, ), "
                        "{2: [3]}, {4}, frozenset() ]");
    PyObject *bytes = keep(PyMarshal_WriteObjectToString(value, 2));
    BORROWED(bytes);
    NEW(PyMarshal_ReadObjectFromString(PyBytes_AsString(bytes), PyBytes_Size(bytes)));
    NEW(PyMarshal_WriteObjectToString(E("[len]"), 2));
    NEW(PyMarshal_ReadObjectFromString("\xa9\x03\xda\x01kr\x01\0\0\0f\x03"
                                       "1.5",
                                       15));
    NEW(PyMarshal_ReadObjectFromString("[\x02\0\0\0N", 6));
    NEW(PyMarshal_ReadObjectFromString("s\x05\0\0\0ab", 7));
    NEW(PyMarshal_ReadObjectFromString("r\x05\0\0\0", 5));
    NEW(PyMarshal_ReadObjectFromString("!", 1));
    FILE *file = tmpfile();
    PyMarshal_WriteObjectToFile(value, file, 4);
    PyMarshal_WriteLongToFile(-70000, file, 4);
    PyMarshal_WriteLongToFile(-2, file, 4);
    PyMarshal_WriteObjectToFile(E("'last'"), file, 4);
    rewind(file);
    NEW(PyMarshal_ReadObjectFromFile(file));
    NUMBER(PyMarshal_ReadLongFromFile(file));
    NUMBER(PyMarshal_ReadShortFromFile(file) + PyMarshal_ReadShortFromFile(file));
    NEW(PyMarshal_ReadLastObjectFromFile(file));
    NUMBER(PyMarshal_ReadLongFromFile(file));
    fclose(file);
}

void check_values(void) {
    check_ints();
    check_floats();
    check_dicts();
    check_sequences();
    check_buffers();
    check_memory();
    check_marshal();
}
