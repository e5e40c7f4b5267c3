/* What the codecs share. */
#ifndef CPY_CODEC_H
#define CPY_CODEC_H

#include "internal.h"

/* One run of a decoder or an encoder. It points into itself, so it must not be copied. */
typedef struct {
    const char *encoding, *errors;
    const uint8_t *data; /* the bytes being decoded */
    PyObject *text;      /* or the str being encoded */
    Py_ssize_t size, at;
    bool failed;
    post_writer writer;
} cpy_coder;

void cpy_start_decoding(cpy_coder *coder, const char *encoding, const char *data, Py_ssize_t size,
                        const char *errors);
bool cpy_start_encoding(cpy_coder *coder, const char *encoding, PyObject *text, const char *errors);
static inline bool cpy_coder_has_more(cpy_coder *coder) {
    return !coder->failed && coder->at < coder->size;
}

/* These give the input from `at` to `end` to the error handler, and move on or fail. */
void cpy_decoding_error(cpy_coder *coder, Py_ssize_t end, const char *reason);
/* `write` encodes one code point of a replacement, if it can. */
void cpy_encoding_error(cpy_coder *coder, Py_ssize_t end, const char *reason,
                        bool (*write)(cpy_coder *, const void *, Py_UCS4), const void *context);
/* The escape that `backslashreplace` gives. */
PyObject *cpy_escape_point(Py_UCS4 point);

/* The codecs of codecs.c, which every program has, by number; -1 for another name. */
int cpy_core_codec(const char *encoding);
const char *cpy_core_codec_name(int codec);
/* Ignores case and punctuation. */
bool cpy_spells(const char *given, const char *name);
PyObject *cpy_encode_utf7(PyObject *text, const char *errors);

#endif
