/* The commonest calls of each family. */
#define PY_SSIZE_T_CLEAN
#include "check.h"
#include <pthread.h>

static void check_numbers(void) {
    const char *texts[] = {" -0x_fF ", "0b101", "1_000", "010", "0_0", "1__0", "", "12a", "0o8"};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(texts); index++) {
        NEW(PyLong_FromString(texts[index], NULL, 0));
        NEW(PyNumber_Long(S(texts[index])));
        NEW(PyNumber_Float(S(texts[index])));
    }
    PyObject *edges =
        V("[OOOOOOd]", INT("-1"), INT("0x7fffffffffffffff"), INT("0x8000000000000000"),
          INT("-0x8000000000000000"), INT("-0x8000000000000001"), INT("0x10000000000000001"), 1.5);
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(edges); index++) {
        PyObject *edge = PyList_GET_ITEM(edges, index);
        int overflow;
        NUMBER(PyLong_AsLongLong(edge));
        NUMBER(PyLong_AsUnsignedLongLong(edge));
        NUMBER(PyLong_AsUnsignedLongLongMask(edge));
        NUMBER((PyLong_AsLongLongAndOverflow(edge, &overflow), overflow));
        REAL(PyLong_AsDouble(edge));
        NEW(PyNumber_ToBase(edge, 8));
    }
    unsigned char bytes[2];
    NEW(_PyLong_FromByteArray((const unsigned char *)"\x80\0\0\0\0\0\0\0\0", 9, 0, 1));
    NUMBER(_PyLong_AsByteArray((PyLongObject *)INT("-32768"), bytes, 2, 1, 1) + bytes[1]);
    NUMBER(_PyLong_AsByteArray((PyLongObject *)INT("32768"), bytes, 2, 1, 1));
    NUMBER(PyLong_AsSize_t(INT("-1")));
    NUMBER(PyLong_AsVoidPtr(keep(PyLong_FromVoidPtr(bytes))) == bytes);
    NEW(PyLong_FromDouble(-1e30));
    NEW(PyLong_FromDouble(Py_NAN));
    NEW(PyNumber_Power(INT("7"), INT("-5"), INT("1000003")));
    NEW(PyNumber_Divmod(V("d", -7.5), INT("2")));
    NEW(PyNumber_TrueDivide(keep(PyComplex_FromDoubles(1, 2)), keep(PyComplex_FromDoubles(3, -4))));
    NEW(PyNumber_MatrixMultiply(INT("1"), Py_None));
    NEW(PyNumber_Index(V("d", 1.0)));
    REAL(PyFloat_AsDouble(S("1")));
    REAL(PyOS_string_to_double("1e999", NULL, PyExc_OverflowError));
    REAL(PyOS_string_to_double("-2.5e3", NULL, NULL));
    char *text = PyOS_double_to_string(3, 'r', 0, Py_DTSF_ADD_DOT_0 | Py_DTSF_SIGN, NULL);
    NEW(PyUnicode_FromString(text));
    PyMem_Free(text);
}

static void check_text(void) {
    PyObject *text = S("añb€ñ"), *built = PyUnicode_New(4, 0xFFFF),
             *bytes = PyBytes_FromString("a");
    NEW(PyUnicode_FromFormat("%5d|%-5d|%05d|%.3d|%x|%X|%o|%%|%c", 1, 2, -3, 4, 255, 255, 8, 0xE9));
    NEW(PyUnicode_FromFormat("%ld %llu %zd %zu %*d %p", -1L, ULLONG_MAX, (Py_ssize_t)-2, (size_t)3,
                             3, 4, (void *)16));
    NEW(PyUnicode_FromFormat("%.2s|%7U|%-7.2S|%R|%A|%V|%V", "aé", text, text, text, text, text,
                             "no", NULL, "yes"));
    NEW(PyUnicode_FromFormat("%y"));
    NEW(PyBytes_FromFormat("%d %s %c %x %zd %.2s %y", -1, "é", 200, 255, (Py_ssize_t)5, "abc"));
    NUMBER(PyUnicode_Fill(built, 0, 9, 0x20AC));
    NUMBER(PyUnicode_CopyCharacters(built, 1, text, 0, 2));
    NUMBER(PyUnicode_WriteChar(built, 4, 'x'));
    NUMBER(PyUnicode_Resize(&built, 3));
    PyUnicode_AppendAndDel(&built, PyUnicode_FromOrdinal(0x1F642));
    NEW(built);
    NEW(PyUnicode_FromKindAndData(2, (Py_UCS2[]){'a', 0xE9}, 1));
    NEW(PyUnicode_Substring(text, 1, 99));
    NEW(PyUnicode_Join(NULL, V("[ss]", "a", "b")));
    NEW(PyUnicode_Join(text, V("[si]", "a", 1)));
    NEW(PyUnicode_Splitlines(S("a\r\nb\n\nc"), 1));
    NEW(PyUnicode_RPartition(text, S("ñ")));
    NUMBER(PyUnicode_FindChar(text, 0xF1, 0, 5, -1));
    NUMBER(PyUnicode_Count(text, S("ñ"), 0, -1));
    NUMBER(PyUnicode_Tailmatch(text, S("€ñ"), 0, 99, 1));
    NUMBER(PyUnicode_Compare(text, S("b")));
    NUMBER(PyUnicode_CompareWithASCIIString(S("abc"), "ab"));
    NUMBER(PyUnicode_IsIdentifier(S("_é1")));
    NUMBER(PyUnicode_AsUTF8(V("C", 0xD800)) != NULL);
    NUMBER(PyUnicode_AsUTF8(Py_None) != NULL);
    NUMBER(keep(PyUnicode_InternFromString("naïve")) == keep(PyUnicode_InternFromString("naïve")));
    NUMBER(Py_UNICODE_TOUPPER(0xE9) + Py_UNICODE_TODECIMAL(0x663) + Py_UNICODE_ISALPHA(0x65E5));
    NEW(PyUnicode_DecodeUTF16("\xFE\xFF\xD8\x3D\xDE\x42", 6, NULL, NULL));
    NEW(PyUnicode_EncodeFSDefault(keep(PyUnicode_DecodeFSDefault("a\xff"))));
    NEW(PyUnicode_AsLatin1String(text));
    wchar_t *wide = PyUnicode_AsWideCharString(text, NULL);
    NEW(PyUnicode_FromWideChar(wide, -1));
    PyMem_Free(wide);
    PyBytes_ConcatAndDel(&bytes, PyByteArray_FromStringAndSize("'\n", 2));
    NEW(bytes);
    NEW(PyBytes_FromObject(V("[ii]", 1, 256)));
    NUMBER(PyBytes_Size(text));
    NEW(PyByteArray_FromObject(INT("2")));
}

static void check_containers(void) {
    PyObject *list = V("[iii]", 3, 1, 2), *dict = V("{sisi}", "a", 1, "b", 2),
             *tuple = V("(is)", 1, "x");
    NUMBER(PyList_Insert(list, -1, Py_None));
    NUMBER(PyList_Sort(V("[iO]", 1, Py_None)));
    NUMBER(PyList_SetSlice(list, 1, 3, tuple));
    NUMBER(PyList_SetItem(list, 9, PyList_New(0)));
    NUMBER(PySequence_DelItem(list, -1) + PyList_Reverse(list));
    NEW(PyList_AsTuple(list));
    BORROWED(PyTuple_GetItem(tuple, -1));
    NEW(PySequence_GetSlice(tuple, -1, 5));
    NEW(PySequence_GetItem(dict, 0));
    NEW(PySequence_Fast(Py_None, "not this"));
    NEW(PySequence_InPlaceRepeat(list, 2));
    NUMBER(PySequence_Index(tuple, Py_None));
    NUMBER(PySequence_SetItem(tuple, 0, Py_None));
    NUMBER(PyDict_Merge(dict, V("{sisi}", "a", 9, "c", 3), 0));
    NUMBER(PyDict_MergeFromSeq2(dict, V("[O(i)]", tuple, 1), 1));
    NUMBER(PyDict_DelItemString(dict, "b"));
    NUMBER(PyDict_DelItem(dict, tuple));
    NUMBER(PyDict_Contains(dict, list));
    NUMBER(PyDict_GetItem(dict, list) == NULL);
    NUMBER(PyMapping_HasKeyString(dict, "c"));
    NEW(PyMapping_Items(dict));
    NEW(PyDict_Copy(dict));
    PyObject *iterator = keep(PyObject_GetIter(dict));
    PyDict_SetItemString(dict, "self", dict);
    NEW(PyObject_Repr(dict));
    NEW(PyIter_Next(iterator));
    PyDict_Clear(dict);
    for (long key = 0; key < 1000; key++) {
        PyDict_SetItem(dict, V("l", key * 64), Py_None);
        if (key >= 3) {
            PyDict_DelItem(dict, V("d", (key - 3) * 64.0));
        }
    }
    NEW(PyDict_Keys(dict));
    PyObject *set = keep(PySet_New(V("(iid)", 1, 2, 2.0)));
    NUMBER(PySet_Discard(set, Py_True) + PySet_Size(set));
    NEW(PyFrozenSet_New(set));
    NEW(PySet_Pop(set));
    NEW(PySet_Pop(set));
    Py_ssize_t start, stop, step, count;
    PySlice_GetIndicesEx(keep(PySlice_New(NULL, INT("-9"), INT("-2"))), 5, &start, &stop, &step,
                         &count);
    NEW(Py_BuildValue("nnnn", start, stop, step, count));
    NEW(PySequence_Tuple(keep(PyCallIter_New(keep(PyObject_GetAttrString(list, "pop")), S("x")))));
}

static void check_objects(void) {
    PyObject *text = S("a-b");
    NEW(PyObject_CallMethod(text, "split", "s", "-"));
    NEW(PyObject_CallMethodObjArgs(text, S("replace"), S("a"), text, NULL));
    NEW(PyObject_CallMethodNoArgs(text, S("missing")));
    NEW(PyObject_CallFunctionObjArgs((PyObject *)&PyLong_Type, S("z"), INT("36"), NULL));
    NEW(PyObject_Call((PyObject *)&PyDict_Type, V("()"), V("{si}", "k", 1)));
    NEW(PyObject_CallObject(text, NULL));
    NEW(PyObject_CallMethod(INT("5"), "__rsub__", "i", 7));
    NEW(PyObject_Format(V("d", 2.5), S("q")));
    NEW(PyObject_Bytes(text));
    NEW(PyType_GetName(Py_TYPE(Py_Ellipsis)));
    NUMBER(PyObject_IsInstance(Py_True, V("(OO)", &PyUnicode_Type, &PyLong_Type)));
    NUMBER(PyObject_IsInstance(Py_True, text));
    NUMBER(PyObject_IsSubclass(PyExc_BrokenPipeError, PyExc_OSError));
    NUMBER(PyObject_HasAttrString(text, "upper") + PyObject_LengthHint(Py_None, 7));
    NUMBER(PyObject_SetAttrString(text, "upper", Py_None));
    NUMBER(PyObject_Hash(V("d", -0.5)) == -((Py_hash_t)1 << (_PyHASH_BITS - 1)));
}

static void check_buffers(void) {
    PyObject *array = keep(PyByteArray_FromStringAndSize("abcdef", 6));
    Py_buffer view;
    NUMBER(PyObject_GetBuffer(V("y", "x"), &view, PyBUF_WRITABLE));
    NUMBER(PyObject_GetBuffer(array, &view, PyBUF_FULL));
    NEW(Py_BuildValue("snni", view.format, view.shape[0], view.strides[0], view.readonly));
    NUMBER(PyByteArray_Resize(array, 1));
    Py_ssize_t shape[] = {2, 3}, strides[2];
    Py_buffer grid = {view.buf, NULL, 6, 1, 0, 2, "B", shape, strides};
    char flat[7] = "";
    PyBuffer_FillContiguousStrides(2, shape, strides, 1, 'F');
    NUMBER(PyBuffer_IsContiguous(&grid, 'C') + 2 * PyBuffer_IsContiguous(&grid, 'A'));
    NUMBER(PyBuffer_ToContiguous(flat, &grid, 6, 'C'));
    NEW(PyBytes_FromString(flat));
    PyBuffer_Release(&view);
    NUMBER(PyByteArray_Resize(array, 1));
}

static int released;
static void release(PyObject *capsule) { ++*(int *)PyCapsule_GetContext(capsule); }

static void check_capsules(PyObject *module) {
    PyObject *capsule = PyCapsule_New(&released, "api.table", release);
    PyCapsule_SetContext(capsule, &released);
    PyModule_AddObject(module, "table", capsule);
    NUMBER(PyCapsule_Import("api.table", 0) == &released);
    NUMBER(PyCapsule_GetPointer(capsule, "other") != NULL);
    NUMBER(PyCapsule_GetName(module) != NULL);
    PyObject_DelAttrString(module, "table");
    NUMBER(released);
    NEW(PyObject_GetAttrString(module, "table"));
}

static void *append_often(void *list) {
    for (long count = 0; count < 1000; count++) {
        PyGILState_STATE state = PyGILState_Ensure();
        PyList_Append(list, Py_None);
        PyGILState_Release(state);
    }
    return NULL;
}

static void check_threads(void) {
    PyObject *list = V("[]");
    pthread_t threads[2];
    NUMBER(PyGILState_Check());
    PyThreadState *state = PyEval_SaveThread();
    for (int index = 0; index < 2; index++) {
        pthread_create(&threads[index], NULL, append_often, list);
    }
    append_often(list);
    for (int index = 0; index < 2; index++) {
        pthread_join(threads[index], NULL);
    }
    PyEval_RestoreThread(state);
    NUMBER(PyList_Size(list));
    PyThread_type_lock lock = PyThread_allocate_lock();
    NUMBER(PyThread_acquire_lock(lock, WAIT_LOCK));
    NUMBER(PyThread_acquire_lock(lock, NOWAIT_LOCK));
    PyThread_release_lock(lock);
    PyThread_free_lock(lock);
}

void check_basics(PyObject *module) {
    check_numbers();
    check_text();
    check_containers();
    check_objects();
    check_buffers();
    check_capsules(module);
    check_threads();
}
