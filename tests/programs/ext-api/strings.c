/* str, bytes and their codecs. */
#define PY_SSIZE_T_CLEAN
#include "check.h"

static void check_lists_of_arguments(const char *format, ...) {
    char text[8];
    for (int round = 0; round < 4; round++) {
        va_list arguments;
        va_start(arguments, format);
        NEW(round == 0   ? PyUnicode_FromFormatV(format, arguments)
            : round == 1 ? PyBytes_FromFormatV(format, arguments)
            : round == 2
                ? PyErr_FormatV(PyExc_TypeError, format, arguments)
                : Py_BuildValue("is", PyOS_vsnprintf(text, sizeof text, format, arguments), text));
        va_end(arguments);
    }
    NUMBER(PyOS_snprintf(text, sizeof text, "%05d", 42));
    NUMBER(PyOS_stricmp(text, "00042") + PyOS_strnicmp("abX", "ABy", 2));
}

static void check_operations(void) {
    PyObject *text = E("'a\\xf1,b\\u20ac,'"), *parts[] = {E("','"), E("''"), E("b','")};
    for (size_t index = 0; index < COUNT(parts); index++) {
        PyObject *part = parts[index];
        Py_ssize_t size;
        NEW(PyUnicode_Concat(text, part));
        NUMBER(PyUnicode_Contains(text, part));
        NUMBER(PyUnicode_Find(text, part, 0, -1, -1));
        NEW(PyUnicode_Partition(text, part));
        NEW(PyUnicode_Split(text, part, 1));
        NEW(PyUnicode_RSplit(text, part, 1));
        NEW(PyUnicode_Replace(text, part, text, 2));
        NEW(PyUnicode_RichCompare(text, part, Py_GT));
        NEW(PyUnicode_FromObject(part));
        NEW(PyUnicode_FromEncodedObject(part, NULL, NULL));
        NEW(PyUnicode_Format(E("'<%3s>'"), part));
        NEW(_PyUnicode_JoinArray(text, parts, (Py_ssize_t)index + 1));
        NUMBER(PyUnicode_GetLength(part));
        NUMBER((int)PyUnicode_ReadChar(part, 0));
        TEXT(PyUnicode_AsUTF8AndSize(part, &size));
        TEXT(PyBytes_AsString(part));
        NUMBER(PyBytes_AsStringAndSize(part, &(char *){NULL}, &size));
    }
    Py_UCS4 points[7], *copy = PyUnicode_AsUCS4Copy(text);
    wchar_t wide[3];
    NUMBER(PyUnicode_AsUCS4(text, points, 7, 1)[4] == copy[4]);
    NUMBER(PyUnicode_AsUCS4(text, points, 6, 1) == NULL);
    NUMBER(PyUnicode_AsWideChar(text, wide, 3) + wide[1]);
    PyMem_Free(copy);
    PyObject *built = _PyUnicode_Copy(text), *bytes = PyBytes_FromString("it's");
    NUMBER(_PyUnicode_EQ(built, text) + _PyUnicode_EqualToASCIIString(text, "a"));
    NUMBER(_PyUnicode_FindMaxChar(text, 0, 3));
    PyUnicode_Append(&built, E("'!'"));
    PyUnicode_InternInPlace(&built);
    NUMBER(built == keep(PyUnicode_InternFromString("añ,b€,!")));
    NEW(built);
    _Py_IDENTIFIER(upper);
    BORROWED(_PyUnicode_FromId(&PyId_upper));
    NEW(PyUnicode_Translate(text, E("{44: None, 97: 'xy', 98: 66}"), NULL));
    NEW(PyUnicode_Translate(text, E("{44: None, 97: 'xy', 98: 66}"), "replace"));
    NEW(PyObject_ASCII(text));
    PyBytes_Concat(&bytes, E("bytearray(1)"));
    NEW(PyBytes_Repr(bytes, 0));
    NEW(PyBytes_Repr(bytes, 1));
    NEW(_PyBytes_Join(keep(bytes), E("[ b'<', bytearray(b'>') ]")));
    const Py_UCS4 samples[] = {'7',   'a',   0x1C,  0xA0,   0xB2,  0xBD,
                               0x1C5, 0x3A3, 0x667, 0x2028, 0x2463};
    for (size_t index = 0; index < COUNT(samples); index++) {
        Py_UCS4 c = samples[index];
        record("classes",
               Py_BuildValue("iiiiiiiiii iii", !!Py_UNICODE_ISALNUM(c), Py_UNICODE_ISDECIMAL(c),
                             Py_UNICODE_ISDIGIT(c), Py_UNICODE_ISLINEBREAK(c),
                             Py_UNICODE_ISLOWER(c), Py_UNICODE_ISNUMERIC(c),
                             Py_UNICODE_ISPRINTABLE(c), Py_UNICODE_ISSPACE(c),
                             Py_UNICODE_ISTITLE(c), Py_UNICODE_ISUPPER(c), Py_UNICODE_TODIGIT(c),
                             Py_UNICODE_TOLOWER(c), Py_UNICODE_TOTITLE(c)));
    }
}

static void check_writer(void) {
    _PyUnicodeWriter writer;
    _PyUnicodeWriter_Init(&writer);
    _PyUnicodeWriter_WriteASCIIString(&writer, "ab", -1);
    _PyUnicodeWriter_WriteLatin1String(&writer, "\xe9", 1);
    _PyUnicodeWriter_WriteSubstring(&writer, E("'x\\u20acy'"), 1, 2);
    _PyUnicodeWriter_WriteChar(&writer, 0x1F642);
    _PyUnicodeWriter_WriteStr(&writer, E("'z' * 40"));
    NUMBER(_PyUnicodeWriter_Prepare(&writer, 100, 'q'));
    PyUnicode_WRITE(writer.kind, writer.data, writer.pos++, 'q');
    NEW(_PyUnicodeWriter_Finish(&writer));
    _PyUnicodeWriter_Init(&writer);
    _PyUnicodeWriter_WriteChar(&writer, 'a');
    _PyUnicodeWriter_Dealloc(&writer);
}

static void check_decoders(PyObject *bytes, const char *errors) {
    const char *data = PyBytes_AS_STRING(bytes);
    Py_ssize_t size = PyBytes_GET_SIZE(bytes), used;
    record(errors, Py_NewRef(bytes));
    NEW(PyUnicode_DecodeASCII(data, size, errors));
    NEW(PyUnicode_DecodeLatin1(data, size, errors));
    NEW(PyUnicode_DecodeUTF8(data, size, errors));
    NEW(PyUnicode_DecodeUTF7(data, size, errors));
    NEW(PyUnicode_DecodeUTF32(data, size, errors, &(int){1}));
    NEW(PyUnicode_DecodeUnicodeEscape(data, size, errors));
    NEW(PyUnicode_DecodeRawUnicodeEscape(data, size, errors));
    NEW(PyBytes_DecodeEscape(data, size, errors, 0, NULL));
    NEW(PyUnicode_DecodeCharmap(data, size, E("{97: 'xy', 92: 66, 43: None}"), errors));
    NEW(PyUnicode_Decode(data, size, "Windows-1252", errors));
#define PARTLY(call) (used = 0, NEW(call), NUMBER(used))
    if (strcmp(errors, "replace") == 0) {
        PARTLY(PyUnicode_DecodeUTF8Stateful(data, size, errors, &used));
        PARTLY(PyUnicode_DecodeUTF7Stateful(data, size, errors, &used));
        PARTLY(PyUnicode_DecodeUTF16Stateful(data, size, errors, &(int){-1}, &used));
        PARTLY(PyUnicode_DecodeUTF32Stateful(data, size, errors, &(int){-1}, &used));
    }
}

static void check_codecs(void) {
    NUMBER(PyCodec_RegisterError("marked", E("lambda error: ('<%d>' % error.start, error.end)")));
    NUMBER(PyCodec_RegisterError("broken", E("lambda error: ('', 99)")));
    NUMBER(PyCodec_RegisterError("none", Py_None));
    const char *handlers[] = {"strict", "replace", "backslashreplace", "marked", "broken"};
    PyObject *inputs = E("[b'a\\\\x41\\\\101\\\\u20ac\\\\n', b'a\\xe2\\x82', b'+IKw-+-+AGE', "
                         "b'a+A!\\x81\\\\x4', b'\\\\U00110000\\\\', b'\\0\\0\\0a=\\xd8']");
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(inputs); index++) {
        for (size_t handler = 0; handler < COUNT(handlers); handler++) {
            check_decoders(PyList_GET_ITEM(inputs, index), handlers[handler]);
        }
    }
    PyObject *texts[] = {E("'ab'"), E("'\\xe9\\u20ac\\\\\\n\\U0001f642'"), E("'\\udc80'"), Py_None};
    for (size_t index = 0; index < COUNT(texts); index++) {
        PyObject *text = texts[index];
        NEW(PyUnicode_AsASCIIString(text));
        NEW(PyUnicode_AsUTF8String(text));
        NUMBER(PyObject_Size(keep(PyUnicode_AsUTF16String(text))));
        NUMBER(PyObject_Size(keep(PyUnicode_AsUTF32String(text))));
        NEW(PyUnicode_AsUnicodeEscapeString(text));
        NEW(PyUnicode_AsRawUnicodeEscapeString(text));
        NEW(PyUnicode_AsCharmapString(text, keep(PyUnicode_BuildEncodingMap(E("'ba'")))));
        NEW(PyUnicode_AsEncodedString(text, "latin1", "marked"));
        NEW(PyUnicode_AsEncodedObject(text, "utf-16-be", "ignore"));
    }
    NEW(PyUnicode_FromStringAndSize("a\xff", 2));
    NEW(PyUnicode_DecodeFSDefaultAndSize("a\xff", 2));
    NEW(PyUnicode_DecodeLocale("abc", NULL));
    NEW(PyUnicode_DecodeLocaleAndSize("a\0b", 3, NULL));
    NEW(PyUnicode_EncodeLocale(E("'a\\udcff'"), "surrogateescape"));
    NEW(PyUnicode_EncodeLocale(E("'a'"), "replace"));
    TEXT(PyUnicode_GetDefaultEncoding());
    wchar_t *wide = Py_DecodeLocale("a\xff", NULL);
    char *narrow = Py_EncodeLocale(wide, NULL);
    NUMBER(wide[1]);
    TEXT(narrow);
    PyMem_RawFree(wide);
    PyMem_Free(narrow);
    PyObject *name = NULL;
    NEW(PyUnicode_FSDecoder(E("b'a/b'"), &name) ? name : NULL);
    NEW(PyOS_FSPath(E("3")));
}

static void check_registry(void) {
    define("flip", E("lambda text: (text[:: - 1], len(text))"));
    PyObject *search = E("lambda name: { 'flip_it': (flip, flip, lambda stream: args, lambda "
                         "stream: [args]), 'bad': 1 } .get(name)");
    NUMBER(PyCodec_Register(search));
    NUMBER(PyCodec_Register(Py_None));
    NUMBER(PyCodec_KnownEncoding("Flip It") + 2 * PyCodec_KnownEncoding("flop"));
    NEW(PyCodec_Encode(E("'abc'"), "flip-it", NULL));
    NEW(PyCodec_Decode(E("b'\\xe9'"), "latin-1", "strict"));
    NEW(PyCodec_Encode(E("'abc'"), "bad", NULL));
    NEW(PyObject_CallOneArg(keep(PyCodec_Encoder("utf8")), E("'\\xe9'")));
    NEW(PyObject_CallOneArg(keep(PyCodec_Decoder("flip_it")), E("[ 1, 2 ]")));
    NEW(PyCodec_StreamReader("flip_it", E("1"), "e"));
    NEW(PyCodec_StreamWriter("flip_it", E("1"), NULL));
    NEW(PyCodec_IncrementalEncoder("flip_it", NULL));
    NEW(PyCodec_IncrementalDecoder("flop", NULL));
    NEW(PyUnicode_AsEncodedString(E("'ab'"), "flip_it", NULL));
    NEW(PyUnicode_AsEncodedUnicode(E("'ab'"), "flip_it", NULL));
    NEW(PyUnicode_AsDecodedObject(E("'ab'"), "flip_it", NULL));
    NEW(PyUnicode_AsDecodedUnicode(E("'ab'"), "flip_it", NULL));
    NEW(PyObject_GetAttrString(keep(_PyCodec_Lookup("U8")), "name"));
    NUMBER(PyCodec_Unregister(search) + PyCodec_KnownEncoding("flip_it"));
    PyObject *errors =
        E("[ UnicodeEncodeError('e', 'a\\xe9\\u20ac', 1, 3, 'r'), UnicodeDecodeError('e', "
          "b'a\\xe9\\xff', 1, 3, 'r'), UnicodeTranslateError('a\\xe9', 1, 2, 'r'), KeyError(1) ]");
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(errors); index++) {
        PyObject *error = PyList_GET_ITEM(errors, index);
        NEW(PyCodec_StrictErrors(error));
        NEW(PyCodec_IgnoreErrors(error));
        NEW(PyCodec_ReplaceErrors(error));
        NEW(PyCodec_XMLCharRefReplaceErrors(error));
        NEW(PyCodec_BackslashReplaceErrors(error));
        NEW(PyObject_CallOneArg(keep(PyCodec_LookupError("replace")), error));
    }
    NEW(PyCodec_LookupError("absent"));
    /* The registry keeps its handlers for good. */
    PyCodec_RegisterError("marked", E("len"));
    PyCodec_RegisterError("broken", E("len"));
}

void check_strings(void) {
    check_lists_of_arguments("%s=%d", "long name", -4);
    check_operations();
    check_writer();
    check_codecs();
    check_registry();
}
