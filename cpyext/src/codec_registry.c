/* Codecs by name, and the codecs that go by a table. */
#include "codec.h"

enum { UNDEFINED = 0xFFFE };

/* None if the table has no entry. */
static PyObject *table_entry(PyObject *table, Py_UCS4 number) {
    PyObject *entry = PyLong_FromLong((long)number);
    Py_XSETREF(entry, entry == NULL ? NULL : PyObject_GetItem(table, entry));
    return entry == NULL && cpy_catch(PyExc_LookupError) ? Py_None : entry;
}

static PyObject *decoded_byte(PyObject *table, uint8_t byte) {
    PyObject *entry = table_entry(table, byte);
    if (entry != NULL && entry != Py_None && !PyUnicode_Check(entry)) {
        Py_ssize_t point = PyLong_Check(entry) ? PyNumber_AsSsize_t(entry, NULL) : 0;
        Py_SETREF(entry, !PyLong_Check(entry)
                             ? PyErr_Format(PyExc_TypeError,
                                            "character mapping must return integer, None or str")
                         : point < 0 || point > 0x10FFFF
                             ? PyErr_Format(PyExc_TypeError,
                                            "character mapping must be in range(0x110000)")
                             : PyUnicode_FromOrdinal((int)point));
    }
    if (entry != NULL && entry != Py_None && PyUnicode_GET_LENGTH(entry) == 1 &&
        PyUnicode_READ_CHAR(entry, 0) == UNDEFINED) {
        Py_SETREF(entry, Py_None);
    }
    return entry;
}

static const char undefined[] = "character maps to <undefined>";

PyObject *PyUnicode_DecodeCharmap(const char *data, Py_ssize_t size, PyObject *table,
                                  const char *errors) {
    if (table == NULL) {
        return PyUnicode_DecodeLatin1(data, size, errors);
    }
    cpy_coder coder;
    for (cpy_start_decoding(&coder, "charmap", data, size, errors); cpy_coder_has_more(&coder);) {
        PyObject *entry = decoded_byte(table, coder.data[coder.at]);
        if (entry == Py_None) {
            cpy_decoding_error(&coder, coder.at + 1, undefined);
        } else {
            coder.failed = !cpy_write_owned(&coder.writer, entry);
            coder.at++;
        }
    }
    return cpy_writer_finish(&coder.writer, !coder.failed);
}

/* False without an error if the table lacks the code point. */
static bool write_mapped(cpy_coder *coder, const void *table, Py_UCS4 point) {
    PyObject *entry = table_entry((PyObject *)table, point);
    if (entry == NULL || entry == Py_None) {
        return false;
    }
    Py_ssize_t byte = PyLong_Check(entry) ? PyNumber_AsSsize_t(entry, NULL) : -1;
    if (PyBytes_Check(entry)) {
        post_writer_add(&coder->writer, PyBytes_AS_STRING(entry), (size_t)Py_SIZE(entry));
    } else if (byte >= 0 && byte <= 0xFF) {
        post_writer_byte(&coder->writer, (int)byte);
    } else {
        PyErr_Format(PyExc_TypeError,
                     PyLong_Check(entry)
                         ? "character mapping must be in range(256)"
                         : "character mapping must return integer, bytes or None, not %.400s",
                     cpy_type_name(entry));
    }
    Py_DECREF(entry);
    return !PyErr_Occurred();
}

static bool is_unmapped(PyObject *table, Py_UCS4 point) {
    PyObject *entry = table_entry(table, point);
    bool unmapped = entry == Py_None;
    return cpy_was_found(entry) && unmapped;
}

PyObject *cpy_encode_by_table(PyObject *text, PyObject *table, const char *errors) {
    cpy_coder coder;
    coder.failed = !cpy_start_encoding(&coder, "charmap", text, errors);
    for (Py_ssize_t end = 0; cpy_coder_has_more(&coder);) {
        if (write_mapped(&coder, table, PyUnicode_READ_CHAR(text, coder.at))) {
            coder.at++;
        } else if (!(coder.failed = PyErr_Occurred())) {
            for (end = Py_MAX(end, coder.at + 1);
                 end < coder.size && is_unmapped(table, PyUnicode_READ_CHAR(text, end));) {
                end++;
            }
            cpy_encoding_error(&coder, end, undefined, write_mapped, table);
        }
    }
    return cpy_writer_finish_bytes(&coder.writer, !coder.failed);
}

PyObject *PyUnicode_AsCharmapString(PyObject *text, PyObject *table) {
    return table == NULL ? (PyErr_BadArgument(), NULL) : cpy_encode_by_table(text, table, NULL);
}

static PyObject *encode_with_mark(PyObject *text, const char *errors) {
    PyObject *bytes = PyBytes_FromString("\xEF\xBB\xBF");
    PyBytes_ConcatAndDel(&bytes, cpy_encode(text, NULL, errors));
    return bytes;
}

static PyObject *decode_with_mark(const char *data, Py_ssize_t size, const char *errors) {
    Py_ssize_t mark = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return PyUnicode_DecodeUTF8(data + mark, size - mark, errors);
}

static PyObject *encode_escapes(PyObject *text, const char *Py_UNUSED(errors)) {
    return PyUnicode_AsUnicodeEscapeString(text);
}
static PyObject *encode_raw_escapes(PyObject *text, const char *Py_UNUSED(errors)) {
    return PyUnicode_AsRawUnicodeEscapeString(text);
}

/* The built-in codecs beyond those of codecs.c. Each has either functions or a table. */
typedef struct {
    const char *name, *alias;
    PyObject *(*encode)(PyObject *, const char *);
    PyObject *(*decode)(const char *, Py_ssize_t, const char *);
    const uint_least16_t *upper_half;
} further_codec;

static const further_codec further_codecs[] = {
    {"utf-8-sig", "", encode_with_mark, decode_with_mark, NULL},
    {"utf-7", "u7", cpy_encode_utf7, PyUnicode_DecodeUTF7, NULL},
    {"unicode-escape", "", encode_escapes, PyUnicode_DecodeUnicodeEscape, NULL},
    {"raw-unicode-escape", "", encode_raw_escapes, PyUnicode_DecodeRawUnicodeEscape, NULL},
    {"cp1252", "windows-1252", NULL, NULL,
     u"\x20AC\xFFFE\x201A\x192\x201E\x2026\x2020\x2021\x2C6\x2030\x160\x2039\x152\xFFFE"
     u"\x17D\xFFFE\xFFFE\x2018\x2019\x201C\x201D\x2022\x2013\x2014\x2DC\x2122\x161\x203A"
     u"\x153\xFFFE\x17E\x178\xA0\xA1\xA2\xA3\xA4\xA5\xA6\xA7\xA8\xA9"
     u"\xAA\xAB\xAC\xAD\xAE\xAF\xB0\xB1\xB2\xB3\xB4\xB5\xB6\xB7"
     u"\xB8\xB9\xBA\xBB\xBC\xBD\xBE\xBF\xC0\xC1\xC2\xC3\xC4\xC5"
     u"\xC6\xC7\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xCF\xD0\xD1\xD2\xD3"
     u"\xD4\xD5\xD6\xD7\xD8\xD9\xDA\xDB\xDC\xDD\xDE\xDF\xE0\xE1"
     u"\xE2\xE3\xE4\xE5\xE6\xE7\xE8\xE9\xEA\xEB\xEC\xED\xEE\xEF"
     u"\xF0\xF1\xF2\xF3\xF4\xF5\xF6\xF7\xF8\xF9\xFA\xFB\xFC\xFD"
     u"\xFE\xFF"},
    {"cp1251", "windows-1251", NULL, NULL,
     u"\x402\x403\x201A\x453\x201E\x2026\x2020\x2021\x20AC\x2030\x409\x2039\x40A\x40C"
     u"\x40B\x40F\x452\x2018\x2019\x201C\x201D\x2022\x2013\x2014\xFFFE\x2122\x459\x203A"
     u"\x45A\x45C\x45B\x45F\xA0\x40E\x45E\x408\xA4\x490\xA6\xA7\x401\xA9"
     u"\x404\xAB\xAC\xAD\xAE\x407\xB0\xB1\x406\x456\x491\xB5\xB6\xB7"
     u"\x451\x2116\x454\xBB\x458\x405\x455\x457\x410\x411\x412\x413\x414\x415"
     u"\x416\x417\x418\x419\x41A\x41B\x41C\x41D\x41E\x41F\x420\x421\x422\x423"
     u"\x424\x425\x426\x427\x428\x429\x42A\x42B\x42C\x42D\x42E\x42F\x430\x431"
     u"\x432\x433\x434\x435\x436\x437\x438\x439\x43A\x43B\x43C\x43D\x43E\x43F"
     u"\x440\x441\x442\x443\x444\x445\x446\x447\x448\x449\x44A\x44B\x44C\x44D"
     u"\x44E\x44F"},
    {"cp1250", "windows-1250", NULL, NULL,
     u"\x20AC\xFFFE\x201A\xFFFE\x201E\x2026\x2020\x2021\xFFFE\x2030\x160\x2039\x15A\x164"
     u"\x17D\x179\xFFFE\x2018\x2019\x201C\x201D\x2022\x2013\x2014\xFFFE\x2122\x161\x203A"
     u"\x15B\x165\x17E\x17A\xA0\x2C7\x2D8\x141\xA4\x104\xA6\xA7\xA8\xA9"
     u"\x15E\xAB\xAC\xAD\xAE\x17B\xB0\xB1\x2DB\x142\xB4\xB5\xB6\xB7"
     u"\xB8\x105\x15F\xBB\x13D\x2DD\x13E\x17C\x154\xC1\xC2\x102\xC4\x139"
     u"\x106\xC7\x10C\xC9\x118\xCB\x11A\xCD\xCE\x10E\x110\x143\x147\xD3"
     u"\xD4\x150\xD6\xD7\x158\x16E\xDA\x170\xDC\xDD\x162\xDF\x155\xE1"
     u"\xE2\x103\xE4\x13A\x107\xE7\x10D\xE9\x119\xEB\x11B\xED\xEE\x10F"
     u"\x111\x144\x148\xF3\xF4\x151\xF6\xF7\x159\x16F\xFA\x171\xFC\xFD"
     u"\x163\x2D9"},
    {"cp437", "ibm437", NULL, NULL,
     u"\xC7\xFC\xE9\xE2\xE4\xE0\xE5\xE7\xEA\xEB\xE8\xEF\xEE\xEC"
     u"\xC4\xC5\xC9\xE6\xC6\xF4\xF6\xF2\xFB\xF9\xFF\xD6\xDC\xA2"
     u"\xA3\xA5\x20A7\x192\xE1\xED\xF3\xFA\xF1\xD1\xAA\xBA\xBF\x2310"
     u"\xAC\xBD\xBC\xA1\xAB\xBB\x2591\x2592\x2593\x2502\x2524\x2561\x2562\x2556"
     u"\x2555\x2563\x2551\x2557\x255D\x255C\x255B\x2510\x2514\x2534\x252C\x251C\x2500\x253C"
     u"\x255E\x255F\x255A\x2554\x2569\x2566\x2560\x2550\x256C\x2567\x2568\x2564\x2565\x2559"
     u"\x2558\x2552\x2553\x256B\x256A\x2518\x250C\x2588\x2584\x258C\x2590\x2580\x3B1\xDF"
     u"\x393\x3C0\x3A3\x3C3\xB5\x3C4\x3A6\x398\x3A9\x3B4\x221E\x3C6\x3B5\x2229"
     u"\x2261\xB1\x2265\x2264\x2320\x2321\xF7\x2248\xB0\x2219\xB7\x221A\x207F\xB2"
     u"\x25A0\xA0"},
    {"iso8859-2", "latin2", NULL, NULL,
     u"\x80\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8D"
     u"\x8E\x8F\x90\x91\x92\x93\x94\x95\x96\x97\x98\x99\x9A\x9B"
     u"\x9C\x9D\x9E\x9F\xA0\x104\x2D8\x141\xA4\x13D\x15A\xA7\xA8\x160"
     u"\x15E\x164\x179\xAD\x17D\x17B\xB0\x105\x2DB\x142\xB4\x13E\x15B\x2C7"
     u"\xB8\x161\x15F\x165\x17A\x2DD\x17E\x17C\x154\xC1\xC2\x102\xC4\x139"
     u"\x106\xC7\x10C\xC9\x118\xCB\x11A\xCD\xCE\x10E\x110\x143\x147\xD3"
     u"\xD4\x150\xD6\xD7\x158\x16E\xDA\x170\xDC\xDD\x162\xDF\x155\xE1"
     u"\xE2\x103\xE4\x13A\x107\xE7\x10D\xE9\x119\xEB\x11B\xED\xEE\x10F"
     u"\x111\x144\x148\xF3\xF4\x151\xF6\xF7\x159\x16F\xFA\x171\xFC\xFD"
     u"\x163\x2D9"},
    {"iso8859-15", "latin9", NULL, NULL,
     u"\x80\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8D"
     u"\x8E\x8F\x90\x91\x92\x93\x94\x95\x96\x97\x98\x99\x9A\x9B"
     u"\x9C\x9D\x9E\x9F\xA0\xA1\xA2\xA3\x20AC\xA5\x160\xA7\x161\xA9"
     u"\xAA\xAB\xAC\xAD\xAE\xAF\xB0\xB1\xB2\xB3\x17D\xB5\xB6\xB7"
     u"\x17E\xB9\xBA\xBB\x152\x153\x178\xBF\xC0\xC1\xC2\xC3\xC4\xC5"
     u"\xC6\xC7\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xCF\xD0\xD1\xD2\xD3"
     u"\xD4\xD5\xD6\xD7\xD8\xD9\xDA\xDB\xDC\xDD\xDE\xDF\xE0\xE1"
     u"\xE2\xE3\xE4\xE5\xE6\xE7\xE8\xE9\xEA\xEB\xEC\xED\xEE\xEF"
     u"\xF0\xF1\xF2\xF3\xF4\xF5\xF6\xF7\xF8\xF9\xFA\xFB\xFC\xFD"
     u"\xFE\xFF"},
    {"koi8-r", "cskoi8r", NULL, NULL,
     u"\x2500\x2502\x250C\x2510\x2514\x2518\x251C\x2524\x252C\x2534\x253C\x2580\x2584\x2588"
     u"\x258C\x2590\x2591\x2592\x2593\x2320\x25A0\x2219\x221A\x2248\x2264\x2265\xA0\x2321"
     u"\xB0\xB2\xB7\xF7\x2550\x2551\x2552\x451\x2553\x2554\x2555\x2556\x2557\x2558"
     u"\x2559\x255A\x255B\x255C\x255D\x255E\x255F\x2560\x2561\x401\x2562\x2563\x2564\x2565"
     u"\x2566\x2567\x2568\x2569\x256A\x256B\x256C\xA9\x44E\x430\x431\x446\x434\x435"
     u"\x444\x433\x445\x438\x439\x43A\x43B\x43C\x43D\x43E\x43F\x44F\x440\x441"
     u"\x442\x443\x436\x432\x44C\x44B\x437\x448\x44D\x449\x447\x44A\x42E\x410"
     u"\x411\x426\x414\x415\x424\x413\x425\x418\x419\x41A\x41B\x41C\x41D\x41E"
     u"\x41F\x42F\x420\x421\x422\x423\x416\x412\x42C\x42B\x417\x428\x42D\x429"
     u"\x427\x42A"},
    {"mac-roman", "macintosh", NULL, NULL,
     u"\xC4\xC5\xC7\xC9\xD1\xD6\xDC\xE1\xE0\xE2\xE4\xE3\xE5\xE7"
     u"\xE9\xE8\xEA\xEB\xED\xEC\xEE\xEF\xF1\xF3\xF2\xF4\xF6\xF5"
     u"\xFA\xF9\xFB\xFC\x2020\xB0\xA2\xA3\xA7\x2022\xB6\xDF\xAE\xA9"
     u"\x2122\xB4\xA8\x2260\xC6\xD8\x221E\xB1\x2264\x2265\xA5\xB5\x2202\x2211"
     u"\x220F\x3C0\x222B\xAA\xBA\x3A9\xE6\xF8\xBF\xA1\xAC\x221A\x192\x2248"
     u"\x2206\xAB\xBB\x2026\xA0\xC0\xC3\xD5\x152\x153\x2013\x2014\x201C\x201D"
     u"\x2018\x2019\xF7\x25CA\xFF\x178\x2044\x20AC\x2039\x203A\xFB01\xFB02\x2021\xB7"
     u"\x201A\x201E\x2030\xC2\xCA\xC1\xCB\xC8\xCD\xCE\xCF\xCC\xD3\xD4"
     u"\xF8FF\xD2\xDA\xDB\xD9\x131\x2C6\x2DC\xAF\x2D8\x2D9\x2DA\xB8\x2DD"
     u"\x2DB\x2C7"},
};

static const further_codec *further_codec_named(const char *encoding) {
    for (const further_codec *each = further_codecs;
         each < further_codecs + Py_ARRAY_LENGTH(further_codecs); each++) {
        if (cpy_spells(encoding, each->name) ||
            (*each->alias != 0 && cpy_spells(encoding, each->alias))) {
            return each;
        }
    }
    return NULL;
}

/* Borrowed: the decoding table, or the encoding map. */
static PyObject *table_of(const further_codec *used, bool encoding) {
    static PyObject *tables[Py_ARRAY_LENGTH(further_codecs)][2];
    PyObject **table = &tables[used - further_codecs][encoding];
    if (*table == NULL) {
        Py_UCS2 points[256];
        for (int byte = 0; byte < 256; byte++) {
            points[byte] = byte < 0x80 ? (Py_UCS2)byte : used->upper_half[byte - 0x80];
        }
        cpy_begin_lasting();
        *table = PyUnicode_FromKindAndData(sizeof *points, points, 256);
        *table = encoding ? cpy_then(*table, PyUnicode_BuildEncodingMap) : *table;
        cpy_end_lasting();
    }
    return *table;
}

static PyObject *encode_built_in(const char *name, PyObject *text, const char *errors) {
    const further_codec *used = further_codec_named(name);
    return used == NULL                   ? cpy_encode(text, name, errors)
           : used->encode != NULL         ? used->encode(text, errors)
           : table_of(used, true) == NULL ? NULL
                                          : cpy_encode_by_table(text, table_of(used, true), errors);
}

static PyObject *decode_built_in(const char *name, Py_buffer *view, const char *errors) {
    const further_codec *used = further_codec_named(name);
    return used == NULL           ? PyUnicode_Decode(view->buf, view->len, name, errors)
           : used->decode != NULL ? used->decode(view->buf, view->len, errors)
           : table_of(used, false) == NULL
               ? NULL
               : PyUnicode_DecodeCharmap(view->buf, view->len, table_of(used, false), errors);
}

/* The two functions of a built-in codec are bound to its name. */
static PyObject *call_encoder(PyObject *name, PyObject *args) {
    PyObject *text;
    const char *errors = NULL;
    return PyArg_ParseTuple(args, "U|z:encode", &text, &errors)
               ? Py_BuildValue("Nn", encode_built_in(PyUnicode_AsUTF8(name), text, errors),
                               PyUnicode_GET_LENGTH(text))
               : NULL;
}

static PyObject *call_decoder(PyObject *name, PyObject *args) {
    Py_buffer view;
    const char *errors = NULL;
    if (!PyArg_ParseTuple(args, "y*|z:decode", &view, &errors)) {
        return NULL;
    }
    PyObject *result =
        Py_BuildValue("Nn", decode_built_in(PyUnicode_AsUTF8(name), &view, errors), view.len);
    PyBuffer_Release(&view);
    return result;
}

/* A built-in codec has no stream or incremental forms. */
static PyObject *built_in_info(const char *text) {
    static PyMethodDef functions[] = {CPY_METHOD("encode", call_encoder, METH_VARARGS),
                                      CPY_METHOD("decode", call_decoder, METH_VARARGS)};
    static PyStructSequence_Field fields[] = {{"encode", NULL},       {"decode", NULL},
                                              {"streamreader", NULL}, {"streamwriter", NULL},
                                              {"name", NULL},         {0}};
    static PyTypeObject *type;
    type = type != NULL ? type
                        : PyStructSequence_NewType(
                              &(PyStructSequence_Desc){"codecs.CodecInfo", NULL, fields, 4});
    PyObject *name =
        type == NULL
            ? NULL
            : PyUnicode_InternFromString(strcmp(text, "latin-1") == 0 ? "iso8859-1" : text);
    return name == NULL ? NULL
                        : PyObject_CallFunction(
                              (PyObject *)type, "((NNOOO))", PyCFunction_New(&functions[0], name),
                              PyCFunction_New(&functions[1], name), Py_None, Py_None, name);
}

static PyObject *searches;

int PyCodec_Register(PyObject *search) {
    if (!PyCallable_Check(search)) {
        return cpy_fail(PyExc_TypeError, "argument must be callable");
    }
    if (cpy_interpreter != NULL) {
        return cpy_status(cpy_interpreter->call("_codecs", "register", "(O)", search));
    }
    cpy_link_codecs();
    cpy_begin_lasting();
    searches = searches != NULL ? searches : PyList_New(0);
    int status = searches == NULL ? -1 : PyList_Append(searches, search);
    cpy_end_lasting();
    return status;
}

int PyCodec_Unregister(PyObject *search) {
    for (Py_ssize_t index = 0; searches != NULL && index < Py_SIZE(searches); index++) {
        if (PyList_GET_ITEM(searches, index) == search) {
            return PySequence_DelItem(searches, index);
        }
    }
    return 0;
}

/* In lower case, with one underscore for each run of punctuation. */
static PyObject *normalized(const char *encoding) {
    post_writer writer;
    post_writer_start(&writer);
    for (bool parted = false; *encoding != 0; encoding++) {
        bool kept = Py_ISALNUM(*encoding) || *encoding == '.';
        post_writer_text(&writer, kept && parted && writer.size != 0 ? "_" : "");
        post_writer_repeat(&writer, Py_TOLOWER(*encoding), kept);
        parted = !kept;
    }
    return cpy_writer_finish(&writer, true);
}

PyObject *_PyCodec_Lookup(const char *encoding) {
    if (encoding == NULL) {
        return PyErr_BadArgument(), NULL;
    }
    const further_codec *further = further_codec_named(encoding);
    if (further != NULL || cpy_core_codec(encoding) >= 0) {
        return built_in_info(further != NULL ? further->name
                                             : cpy_core_codec_name(cpy_core_codec(encoding)));
    }
    if (cpy_interpreter != NULL) {
        return cpy_interpreter->call("_codecs", "lookup", "(s)", encoding);
    }
    PyObject *name = normalized(encoding), *info = name == NULL ? NULL : Py_None;
    for (Py_ssize_t index = 0; info == Py_None && searches != NULL && index < Py_SIZE(searches);
         index++) {
        info = PyObject_CallOneArg(PyList_GET_ITEM(searches, index), name);
    }
    Py_XDECREF(name);
    if (info != NULL && !(PyTuple_Check(info) && Py_SIZE(info) == 4)) {
        Py_SETREF(info, info == Py_None
                            ? PyErr_Format(PyExc_LookupError, "unknown encoding: %s", encoding)
                            : PyErr_Format(PyExc_TypeError,
                                           "codec search functions must return 4-tuples"));
    }
    return info;
}

int PyCodec_KnownEncoding(const char *encoding) { return cpy_was_found(_PyCodec_Lookup(encoding)); }

enum { ENCODER, DECODER, STREAM_READER, STREAM_WRITER };

static PyObject *part_of(const char *encoding, int part) {
    PyObject *info = _PyCodec_Lookup(encoding);
    Py_XSETREF(info, info == NULL ? NULL : Py_NewRef(PyTuple_GET_ITEM(info, part)));
    return info;
}

PyObject *PyCodec_Encoder(const char *encoding) { return part_of(encoding, ENCODER); }
PyObject *PyCodec_Decoder(const char *encoding) { return part_of(encoding, DECODER); }

static PyObject *call_part(const char *encoding, int part, PyObject *object, const char *errors) {
    PyObject *result = part_of(encoding, part);
    Py_XSETREF(
        result,
        result == NULL ? NULL
        : result == Py_None
            ? PyErr_Format(PyExc_LookupError, "the %s codec has no stream form", encoding)
            : PyObject_CallFunction(result, errors != NULL ? "(Os)" : "(O)", object, errors));
    return result;
}

PyObject *PyCodec_StreamReader(const char *encoding, PyObject *stream, const char *errors) {
    return call_part(encoding, STREAM_READER, stream, errors);
}
PyObject *PyCodec_StreamWriter(const char *encoding, PyObject *stream, const char *errors) {
    return call_part(encoding, STREAM_WRITER, stream, errors);
}

static PyObject *incremental(const char *encoding, const char *attribute, const char *errors) {
    PyObject *result = _PyCodec_Lookup(encoding);
    Py_XSETREF(result, result == NULL ? NULL
                                      : PyObject_CallMethod(result, attribute,
                                                            errors != NULL ? "s" : "", errors));
    return result;
}

PyObject *PyCodec_IncrementalEncoder(const char *encoding, const char *errors) {
    return incremental(encoding, "incrementalencoder", errors);
}
PyObject *PyCodec_IncrementalDecoder(const char *encoding, const char *errors) {
    return incremental(encoding, "incrementaldecoder", errors);
}

static PyObject *convert(PyObject *object, const char *encoding, int part, const char *errors) {
    PyObject *pair = call_part(encoding, part, object, errors);
    if (pair != NULL) {
        Py_SETREF(pair, PyTuple_Check(pair) && Py_SIZE(pair) == 2
                            ? Py_NewRef(PyTuple_GET_ITEM(pair, 0))
                            : PyErr_Format(PyExc_TypeError,
                                           part == ENCODER
                                               ? "encoder must return a tuple (object, integer)"
                                               : "decoder must return a tuple (object,integer)"));
    }
    return pair;
}

PyObject *PyCodec_Encode(PyObject *object, const char *encoding, const char *errors) {
    return convert(object, encoding, ENCODER, errors);
}
PyObject *PyCodec_Decode(PyObject *object, const char *encoding, const char *errors) {
    return convert(object, encoding, DECODER, errors);
}

/* `wanted` is the class of the result, or null for any. */
static PyObject *convert_to(PyTypeObject *wanted, PyObject *object, const char *encoding, int part,
                            const char *errors) {
    encoding = encoding != NULL ? encoding : "utf-8";
    PyObject *result = convert(object, encoding, part, errors);
    if (result != NULL && wanted != NULL && !PyObject_TypeCheck(result, wanted)) {
        const char *verb = part == ENCODER ? "encode" : "decode";
        Py_SETREF(result,
                  PyErr_Format(PyExc_TypeError,
                               "'%.400s' %sr returned '%.400s' instead of '%s'; use codecs.%s() to "
                               "%s to arbitrary types",
                               encoding, verb, cpy_type_name(result), wanted->tp_name, verb, verb));
    }
    return result;
}

static PyObject *convert_text(PyObject *object, const char *encoding, const char *errors) {
    return PyUnicode_Check(object) ? convert_to(&PyBytes_Type, object, encoding, ENCODER, errors)
                                   : convert_to(&PyUnicode_Type, object, encoding, DECODER, errors);
}

void cpy_link_codecs(void) { cpy_late.convert_text = convert_text; }

#define DEFINE_CONVERSION(name, wanted, part)                                                      \
    PyObject *PyUnicode_As##name(PyObject *text, const char *encoding, const char *errors) {       \
        return PyUnicode_GetLength(text) < 0 ? NULL                                                \
                                             : convert_to(wanted, text, encoding, part, errors);   \
    }

DEFINE_CONVERSION(DecodedObject, NULL, DECODER)
DEFINE_CONVERSION(DecodedUnicode, &PyUnicode_Type, DECODER)
DEFINE_CONVERSION(EncodedObject, NULL, ENCODER)
DEFINE_CONVERSION(EncodedUnicode, &PyUnicode_Type, ENCODER)
