/* Makes one call of a library's function. The library's declarations go before this text, and
 * `make_call` after it.
 *
 * Standard input has the function's number and its arguments, as hexadecimal words. A number is
 * its bits, and a complex one two words. Text and bytes are a size and then each byte. An array is
 * its rank, extents and steps in items, and then its items in C's order. A record is its fields.
 *
 * The last line of output is `returned`, the result and the arguments as they are now; or `raised`
 * and the exception's class and message. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void make_call(uint64_t number);

static uint64_t take_word(void) {
    uint64_t word;
    if (scanf("%" SCNx64, &word) != 1) {
        abort();
    }
    return word;
}

static void put_word(uint64_t word) { printf(" %" PRIx64, word); }

static void *allocate(int64_t count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    if (memory == NULL) {
        abort();
    }
    return memory;
}

/* Where the low `size` bytes of a word are. */
static char *low_bytes(uint64_t *word, size_t size) {
    return (char *)word + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof *word - size : 0);
}

/* A value of `size` bytes, made of `parts` numbers. */
static void take_number(void *place, size_t size, size_t parts) {
    for (size_t at = 0; at < size; at += size / parts) {
        uint64_t word = take_word();
        memcpy((char *)place + at, low_bytes(&word, size / parts), size / parts);
    }
}

static void put_number(const void *place, size_t size, size_t parts) {
    for (size_t at = 0; at < size; at += size / parts) {
        uint64_t word = 0;
        memcpy(low_bytes(&word, size / parts), (const char *)place + at, size / parts);
        put_word(word);
    }
}

/* They end with a NUL too. */
static const uint8_t *take_bytes(int64_t *size) {
    *size = (int64_t)take_word();
    uint8_t *bytes = allocate(*size, 1);
    take_number(bytes, (size_t)*size, (size_t)*size);
    return bytes;
}

static void put_bytes(const void *bytes, int64_t size) {
    put_word((uint64_t)size);
    put_number(bytes, (size_t)size, (size_t)size);
}

static const char *take_text(void) {
    int64_t size;
    return (const char *)take_bytes(&size);
}

static void put_text(const char *text) { put_bytes(text, (int64_t)strlen(text)); }

static int64_t count_items(const __pp_array *array) {
    int64_t count = 1;
    for (int64_t axis = 0; axis < array->ndim; axis++) {
        count *= array->shape[axis];
    }
    return count;
}

static char *item_at(const __pp_array *array, int64_t position) {
    int64_t offset = array->offset_bytes;
    for (int64_t axis = array->ndim - 1; axis >= 0; axis--) {
        offset += position % array->shape[axis] * array->strides[axis];
        position /= array->shape[axis];
    }
    return (char *)array->data + offset;
}

static __pp_array *take_array(size_t size, size_t parts) {
    int64_t rank = (int64_t)take_word(), before = 0, span = 0;
    int64_t *shape = allocate(rank, sizeof *shape), *strides = allocate(rank, sizeof *strides);
    take_number(shape, (size_t)rank * sizeof *shape, (size_t)rank);
    for (int64_t axis = 0; axis < rank; axis++) {
        int64_t step = (int64_t)take_word();
        strides[axis] = step * (int64_t)size;
        span += shape[axis] * llabs(step);
        before += step < 0 ? shape[axis] * -strides[axis] : 0;
    }
    __pp_array *array = allocate(0, sizeof *array);
    *array = (__pp_array){allocate(span, size), rank, shape, strides, before};
    for (int64_t position = 0; position < count_items(array); position++) {
        take_number(item_at(array, position), size, parts);
    }
    return array;
}

static void put_array(const __pp_array *array, size_t size, size_t parts) {
    put_word((uint64_t)array->ndim);
    put_number(array->shape, (size_t)array->ndim * sizeof *array->shape, (size_t)array->ndim);
    for (int64_t axis = 0; axis < array->ndim; axis++) {
        put_word((uint64_t)(array->strides[axis] / (int64_t)size));
    }
    for (int64_t position = 0; position < count_items(array); position++) {
        put_number(item_at(array, position), size, parts);
    }
}

/* Begins the last line, or writes all of it if the call raised. */
static bool has_returned(const char *error_type, const char *error_message) {
    printf(error_type == NULL ? "\nreturned" : "\nraised");
    if (error_type != NULL) {
        put_text(error_type);
        put_text(error_message);
    }
    return error_type == NULL;
}

int main(void) {
    make_call(take_word());
    return 0;
}
