/* str: an array of code points that are one, two or four bytes wide. */
#ifndef Py_UNICODEOBJECT_H
#define Py_UNICODEOBJECT_H

typedef uint8_t Py_UCS1;
typedef uint16_t Py_UCS2;
typedef uint32_t Py_UCS4;
#define Py_USING_UNICODE
#if SIZEOF_WCHAR_T >= 4
#define Py_UNICODE_WIDE
#endif
#define Py_UNICODE_SIZE SIZEOF_WCHAR_T
#define Py_UNICODE_REPLACEMENT_CHARACTER ((Py_UCS4)0xFFFD)

extern PyTypeObject PyUnicode_Type, PyUnicodeIter_Type;
#define PyUnicode_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_UNICODE_SUBCLASS)
#define PyUnicode_CheckExact(object) Py_IS_TYPE((object), &PyUnicode_Type)

PyObject *PyUnicode_FromString(const char *text);
PyObject *PyUnicode_FromStringAndSize(const char *text, Py_ssize_t size);
PyObject *PyUnicode_FromWideChar(const wchar_t *text, Py_ssize_t size);
PyObject *PyUnicode_FromOrdinal(int point);
PyObject *PyUnicode_FromObject(PyObject *object);
PyObject *PyUnicode_FromFormat(const char *format, ...);
PyObject *PyUnicode_FromFormatV(const char *format, va_list arguments);
PyObject *PyUnicode_InternFromString(const char *text);
void PyUnicode_InternInPlace(PyObject **text);
int PyUnicode_Resize(PyObject **text, Py_ssize_t length);

Py_ssize_t PyUnicode_GetLength(PyObject *text);
Py_UCS4 PyUnicode_ReadChar(PyObject *text, Py_ssize_t index);
int PyUnicode_WriteChar(PyObject *text, Py_ssize_t index, Py_UCS4 point);
const char *PyUnicode_AsUTF8AndSize(PyObject *text, Py_ssize_t *size);
Py_UCS4 *PyUnicode_AsUCS4(PyObject *text, Py_UCS4 *target, Py_ssize_t capacity, int terminate);
Py_UCS4 *PyUnicode_AsUCS4Copy(PyObject *text);
Py_ssize_t PyUnicode_AsWideChar(PyObject *text, wchar_t *target, Py_ssize_t capacity);
wchar_t *PyUnicode_AsWideCharString(PyObject *text, Py_ssize_t *length);

int PyUnicode_Compare(PyObject *a, PyObject *b);
int PyUnicode_CompareWithASCIIString(PyObject *a, const char *b);
PyObject *PyUnicode_RichCompare(PyObject *a, PyObject *b, int op);
PyObject *PyUnicode_Substring(PyObject *text, Py_ssize_t start, Py_ssize_t end);
PyObject *PyUnicode_Concat(PyObject *a, PyObject *b);
void PyUnicode_Append(PyObject **text, PyObject *more);
void PyUnicode_AppendAndDel(PyObject **text, PyObject *more);
PyObject *PyUnicode_Join(PyObject *separator, PyObject *parts);
PyObject *PyUnicode_Split(PyObject *text, PyObject *separator, Py_ssize_t limit);
PyObject *PyUnicode_RSplit(PyObject *text, PyObject *separator, Py_ssize_t limit);
PyObject *PyUnicode_Splitlines(PyObject *text, int keep_ends);
PyObject *PyUnicode_Partition(PyObject *text, PyObject *separator);
PyObject *PyUnicode_RPartition(PyObject *text, PyObject *separator);
PyObject *PyUnicode_Replace(PyObject *text, PyObject *part, PyObject *replacement,
                            Py_ssize_t limit);
int PyUnicode_Contains(PyObject *text, PyObject *part);
Py_ssize_t PyUnicode_Find(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                          int direction);
Py_ssize_t PyUnicode_FindChar(PyObject *text, Py_UCS4 point, Py_ssize_t start, Py_ssize_t end,
                              int direction);
Py_ssize_t PyUnicode_Count(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end);
Py_ssize_t PyUnicode_Tailmatch(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                               int direction);
int PyUnicode_IsIdentifier(PyObject *text);

const char *PyUnicode_GetDefaultEncoding(void);
PyObject *PyUnicode_Decode(const char *data, Py_ssize_t size, const char *encoding,
                           const char *errors);
PyObject *PyUnicode_FromEncodedObject(PyObject *object, const char *encoding, const char *errors);
PyObject *PyUnicode_AsEncodedString(PyObject *text, const char *encoding, const char *errors);
PyObject *PyUnicode_DecodeUTF8(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_DecodeASCII(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_DecodeLatin1(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_DecodeUTF16(const char *data, Py_ssize_t size, const char *errors, int *order);
PyObject *PyUnicode_DecodeUTF32(const char *data, Py_ssize_t size, const char *errors, int *order);
PyObject *PyUnicode_AsUTF8String(PyObject *text);
PyObject *PyUnicode_AsASCIIString(PyObject *text);
PyObject *PyUnicode_AsLatin1String(PyObject *text);
PyObject *PyUnicode_AsUTF16String(PyObject *text);
PyObject *PyUnicode_AsUTF32String(PyObject *text);
PyObject *PyUnicode_DecodeFSDefault(const char *text);
PyObject *PyUnicode_DecodeFSDefaultAndSize(const char *data, Py_ssize_t size);
PyObject *PyUnicode_EncodeFSDefault(PyObject *text);
int PyUnicode_FSConverter(PyObject *path, void *result);
int PyUnicode_FSDecoder(PyObject *path, void *result);
PyObject *PyOS_FSPath(PyObject *path);

PyObject *PyUnicode_Format(PyObject *format, PyObject *args);
PyObject *PyUnicode_Translate(PyObject *text, PyObject *table, const char *errors);
#define PyUnicode_InternImmortal PyUnicode_InternInPlace

PyObject *PyUnicode_DecodeUTF8Stateful(const char *data, Py_ssize_t size, const char *errors,
                                       Py_ssize_t *consumed);
PyObject *PyUnicode_DecodeUTF16Stateful(const char *data, Py_ssize_t size, const char *errors,
                                        int *order, Py_ssize_t *consumed);
PyObject *PyUnicode_DecodeUTF32Stateful(const char *data, Py_ssize_t size, const char *errors,
                                        int *order, Py_ssize_t *consumed);
PyObject *PyUnicode_DecodeUTF7(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_DecodeUTF7Stateful(const char *data, Py_ssize_t size, const char *errors,
                                       Py_ssize_t *consumed);
PyObject *PyUnicode_DecodeUnicodeEscape(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_DecodeRawUnicodeEscape(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_AsUnicodeEscapeString(PyObject *text);
PyObject *PyUnicode_AsRawUnicodeEscapeString(PyObject *text);
PyObject *PyUnicode_DecodeCharmap(const char *data, Py_ssize_t size, PyObject *mapping,
                                  const char *errors);
PyObject *PyUnicode_AsCharmapString(PyObject *text, PyObject *mapping);
PyObject *PyUnicode_BuildEncodingMap(PyObject *table);
PyObject *PyUnicode_DecodeLocale(const char *text, const char *errors);
PyObject *PyUnicode_DecodeLocaleAndSize(const char *data, Py_ssize_t size, const char *errors);
PyObject *PyUnicode_EncodeLocale(PyObject *text, const char *errors);
PyObject *PyUnicode_AsDecodedObject(PyObject *text, const char *encoding, const char *errors);
PyObject *PyUnicode_AsDecodedUnicode(PyObject *text, const char *encoding, const char *errors);
PyObject *PyUnicode_AsEncodedObject(PyObject *text, const char *encoding, const char *errors);
PyObject *PyUnicode_AsEncodedUnicode(PyObject *text, const char *encoding, const char *errors);

#ifndef Py_LIMITED_API
typedef wchar_t Py_UNICODE;

/* A compact string's code points follow its struct, and end with a zero. */
typedef struct {
    PyObject ob_base;
    Py_ssize_t length;
    Py_hash_t hash;
    struct {
        unsigned int interned : 2;
        unsigned int kind : 3;
        unsigned int compact : 1;
        unsigned int ascii : 1;
        unsigned int statically_allocated : 1;
        unsigned int : 24;
    } state;
} PyASCIIObject;

typedef struct {
    PyASCIIObject _base;
    Py_ssize_t utf8_length;
    char *utf8;
} PyCompactUnicodeObject;

typedef struct {
    PyCompactUnicodeObject _base;
    union {
        void *any;
        Py_UCS1 *latin1;
        Py_UCS2 *ucs2;
        Py_UCS4 *ucs4;
    } data;
} PyUnicodeObject;

enum PyUnicode_Kind {
    PyUnicode_1BYTE_KIND = 1,
    PyUnicode_2BYTE_KIND = 2,
    PyUnicode_4BYTE_KIND = 4
};

#define SSTATE_NOT_INTERNED 0
#define SSTATE_INTERNED_IMMORTAL 2
#define _PyASCIIObject_CAST(text) ((PyASCIIObject *)(text))
#define _PyCompactUnicodeObject_CAST(text) ((PyCompactUnicodeObject *)(text))
#define _PyUnicodeObject_CAST(text) ((PyUnicodeObject *)(text))
#define PyUnicode_GET_LENGTH(text) (_PyASCIIObject_CAST(text)->length)
#define PyUnicode_KIND(text) ((int)_PyASCIIObject_CAST(text)->state.kind)
#define PyUnicode_IS_ASCII(text) (_PyASCIIObject_CAST(text)->state.ascii)
#define PyUnicode_IS_COMPACT(text) (_PyASCIIObject_CAST(text)->state.compact)
#define PyUnicode_IS_COMPACT_ASCII(text) (PyUnicode_IS_ASCII(text) && PyUnicode_IS_COMPACT(text))
#define PyUnicode_CHECK_INTERNED(text) (_PyASCIIObject_CAST(text)->state.interned)

static inline int PyUnicode_READY(PyObject *Py_UNUSED(text)) { return 0; }
static inline void *PyUnicode_DATA(PyObject *text) {
    if (!PyUnicode_IS_COMPACT(text)) {
        return _PyUnicodeObject_CAST(text)->data.any;
    }
    return (char *)text +
           (PyUnicode_IS_ASCII(text) ? sizeof(PyASCIIObject) : sizeof(PyCompactUnicodeObject));
}
static inline Py_UCS4 PyUnicode_READ(int kind, const void *data, Py_ssize_t index) {
    return kind == 1   ? ((const Py_UCS1 *)data)[index]
           : kind == 2 ? ((const Py_UCS2 *)data)[index]
                       : ((const Py_UCS4 *)data)[index];
}
static inline void PyUnicode_WRITE(int kind, void *data, Py_ssize_t index, Py_UCS4 point) {
    if (kind == 1) {
        ((Py_UCS1 *)data)[index] = (Py_UCS1)point;
    } else if (kind == 2) {
        ((Py_UCS2 *)data)[index] = (Py_UCS2)point;
    } else {
        ((Py_UCS4 *)data)[index] = point;
    }
}
static inline Py_UCS4 PyUnicode_READ_CHAR(PyObject *text, Py_ssize_t index) {
    return PyUnicode_READ(PyUnicode_KIND(text), PyUnicode_DATA(text), index);
}
static inline Py_UCS4 PyUnicode_MAX_CHAR_VALUE(PyObject *text) {
    int kind = PyUnicode_KIND(text);
    return PyUnicode_IS_ASCII(text) ? 0x7F : kind == 1 ? 0xFF : kind == 2 ? 0xFFFF : 0x10FFFF;
}
#define PyUnicode_READY(text) PyUnicode_READY(_PyObject_CAST(text))
#define PyUnicode_IS_READY(text) (PyUnicode_READY(text) == 0)
#define PyUnicode_DATA(text) PyUnicode_DATA(_PyObject_CAST(text))
#define PyUnicode_READ_CHAR(text, index) PyUnicode_READ_CHAR(_PyObject_CAST(text), (index))
#define PyUnicode_MAX_CHAR_VALUE(text) PyUnicode_MAX_CHAR_VALUE(_PyObject_CAST(text))
#define PyUnicode_1BYTE_DATA(text) ((Py_UCS1 *)PyUnicode_DATA(text))
#define PyUnicode_2BYTE_DATA(text) ((Py_UCS2 *)PyUnicode_DATA(text))
#define PyUnicode_4BYTE_DATA(text) ((Py_UCS4 *)PyUnicode_DATA(text))

PyObject *PyUnicode_New(Py_ssize_t length, Py_UCS4 largest);
PyObject *PyUnicode_FromKindAndData(int kind, const void *data, Py_ssize_t length);
const char *PyUnicode_AsUTF8(PyObject *text);
Py_ssize_t PyUnicode_Fill(PyObject *text, Py_ssize_t start, Py_ssize_t length, Py_UCS4 point);
Py_ssize_t PyUnicode_CopyCharacters(PyObject *to, Py_ssize_t to_start, PyObject *from,
                                    Py_ssize_t from_start, Py_ssize_t length);
int _PyUnicode_EqualToASCIIString(PyObject *a, const char *b);

int Py_UNICODE_ISSPACE(Py_UCS4 point);
int Py_UNICODE_ISLOWER(Py_UCS4 point);
int Py_UNICODE_ISUPPER(Py_UCS4 point);
int Py_UNICODE_ISTITLE(Py_UCS4 point);
int Py_UNICODE_ISLINEBREAK(Py_UCS4 point);
int Py_UNICODE_ISDECIMAL(Py_UCS4 point);
int Py_UNICODE_ISDIGIT(Py_UCS4 point);
int Py_UNICODE_ISNUMERIC(Py_UCS4 point);
int Py_UNICODE_ISALPHA(Py_UCS4 point);
int Py_UNICODE_ISALNUM(Py_UCS4 point);
int Py_UNICODE_ISPRINTABLE(Py_UCS4 point);
int Py_UNICODE_TODECIMAL(Py_UCS4 point);
Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 point);
Py_UCS4 Py_UNICODE_TOUPPER(Py_UCS4 point);
Py_UCS4 Py_UNICODE_TOTITLE(Py_UCS4 point);

static inline int Py_UNICODE_IS_SURROGATE(Py_UCS4 point) { return point >> 11 == 0x1B; }
static inline int Py_UNICODE_IS_HIGH_SURROGATE(Py_UCS4 point) { return point >> 10 == 0x36; }
static inline int Py_UNICODE_IS_LOW_SURROGATE(Py_UCS4 point) { return point >> 10 == 0x37; }
static inline Py_UCS4 Py_UNICODE_HIGH_SURROGATE(Py_UCS4 point) { return 0xD7C0 + (point >> 10); }
static inline Py_UCS4 Py_UNICODE_LOW_SURROGATE(Py_UCS4 point) { return 0xDC00 + (point & 0x3FF); }
static inline Py_UCS4 Py_UNICODE_JOIN_SURROGATES(Py_UCS4 high, Py_UCS4 low) {
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

#define PY_UNICODE_TYPE wchar_t
#define SSTATE_INTERNED_MORTAL 1
#define SSTATE_INTERNED_IMMORTAL_STATIC 3

int Py_UNICODE_TODIGIT(Py_UCS4 point);
#define _PyUnicode_IsWhitespace Py_UNICODE_ISSPACE
#define _PyUnicode_IsLowercase Py_UNICODE_ISLOWER
#define _PyUnicode_IsUppercase Py_UNICODE_ISUPPER
#define _PyUnicode_IsTitlecase Py_UNICODE_ISTITLE
#define _PyUnicode_IsLinebreak Py_UNICODE_ISLINEBREAK
#define _PyUnicode_IsDecimalDigit Py_UNICODE_ISDECIMAL
#define _PyUnicode_IsDigit Py_UNICODE_ISDIGIT
#define _PyUnicode_IsNumeric Py_UNICODE_ISNUMERIC
#define _PyUnicode_IsAlpha Py_UNICODE_ISALPHA
#define _PyUnicode_IsPrintable Py_UNICODE_ISPRINTABLE
#define _PyUnicode_ToDecimalDigit Py_UNICODE_TODECIMAL
#define _PyUnicode_ToDigit Py_UNICODE_TODIGIT
#define _PyUnicode_ToLowercase Py_UNICODE_TOLOWER
#define _PyUnicode_ToUppercase Py_UNICODE_TOUPPER
#define _PyUnicode_ToTitlecase Py_UNICODE_TOTITLE

#define _PyUnicode_AsString PyUnicode_AsUTF8
#define _PyUnicode_COMPACT_DATA PyUnicode_DATA
#define _PyUnicode_Equal _PyUnicode_EQ
#define _PyUnicode_EqualToASCIIId(text, name) _PyUnicode_EqualToASCIIString((text), (name)->string)
#define _PyUnicode_FromASCII(data, size) PyUnicode_DecodeLatin1((data), (size), NULL)
#define _PyUnicode_FastCopyCharacters (void)PyUnicode_CopyCharacters
#define _PyUnicode_FastFill (void)PyUnicode_Fill
#define _PyUnicode_AsUTF8String(text, errors) PyUnicode_AsEncodedString((text), "utf-8", (errors))
#define _PyUnicode_AsASCIIString(text, errors) PyUnicode_AsEncodedString((text), "ascii", (errors))
#define _PyUnicode_AsLatin1String(text, errors)                                                    \
    PyUnicode_AsEncodedString((text), "latin-1", (errors))
int _PyUnicode_EQ(PyObject *a, PyObject *b);
PyObject *_PyUnicode_Copy(PyObject *text);
Py_UCS4 _PyUnicode_FindMaxChar(PyObject *text, Py_ssize_t start, Py_ssize_t end);
PyObject *_PyUnicode_JoinArray(PyObject *separator, PyObject *const *parts, Py_ssize_t count);

/* Builds a str in a buffer that widens as it must. */
typedef struct {
    PyObject *buffer;
    void *data;
    int kind;
    Py_UCS4 maxchar;
    Py_ssize_t size, pos, min_length;
    Py_UCS4 min_char;
    unsigned char overallocate, readonly;
} _PyUnicodeWriter;

void _PyUnicodeWriter_Init(_PyUnicodeWriter *writer);
int _PyUnicodeWriter_PrepareInternal(_PyUnicodeWriter *writer, Py_ssize_t length, Py_UCS4 largest);
int _PyUnicodeWriter_WriteChar(_PyUnicodeWriter *writer, Py_UCS4 point);
int _PyUnicodeWriter_WriteStr(_PyUnicodeWriter *writer, PyObject *text);
int _PyUnicodeWriter_WriteSubstring(_PyUnicodeWriter *writer, PyObject *text, Py_ssize_t start,
                                    Py_ssize_t end);
int _PyUnicodeWriter_WriteASCIIString(_PyUnicodeWriter *writer, const char *text, Py_ssize_t size);
int _PyUnicodeWriter_WriteLatin1String(_PyUnicodeWriter *writer, const char *text, Py_ssize_t size);
PyObject *_PyUnicodeWriter_Finish(_PyUnicodeWriter *writer);
void _PyUnicodeWriter_Dealloc(_PyUnicodeWriter *writer);

static inline int _PyUnicodeWriter_Prepare(_PyUnicodeWriter *writer, Py_ssize_t length,
                                           Py_UCS4 largest) {
    return length == 0 || (largest <= writer->maxchar && length <= writer->size - writer->pos)
               ? 0
               : _PyUnicodeWriter_PrepareInternal(writer, length, largest);
}
#endif

#endif
