/* The runtime of `ctypes`, and what the stubs that src/abi/stubs.rs writes are made of. A stub
 * declares its own prototype for a symbol, so this includes no header of the C library. */
#ifndef POST_CTYPES_H
#define POST_CTYPES_H

#include "post_core.h"

/* A number of 1, 2, 4 or 8 bytes. If it is aligned, this is one volatile access of that width. */
uint64_t post_c_load(int64_t address, int64_t size);
void post_c_store(int64_t address, int64_t size, uint64_t bits);
uint64_t post_c_swap_bytes(uint64_t bits, int64_t size);
double post_c_load_long_double(int64_t address);
void post_c_store_long_double(int64_t address, double value);
void post_c_move(int64_t to, int64_t from, int64_t size);
void post_c_fill(int64_t to, int64_t byte, int64_t size);
/* The bytes before the first zero, but at most `most` if that is not negative. */
int64_t post_c_string_size(int64_t address, int64_t most);
/* Where an object's items start. */
int64_t post_c_items(const post_object *object);

/* The copy of errno that a program sees. A call with `use_errno` swaps the two before and after. */
int32_t post_c_exchange_errno(int32_t value);
int32_t post_c_errno(void);
void post_c_swap_errno(void);

/* The names of the libraries that are linked, each followed by a slash. */
extern const char post_c_libraries[];
bool post_c_has_library(const post_object *path);

typedef void (*post_c_code)(void);

/* A callback's claim on one of the functions that C can call, which ends when this dies. */
typedef struct post_c_slot {
    post_object header;
    int64_t code;
    void (*enter)(post_object *callback, int64_t places);
    post_object *callback; /* which owns this */
    struct post_c_slot **place;
} post_c_slot;

/* Null if every slot is taken. */
post_object *post_c_claim(post_c_slot **slots, const post_c_code *code, size_t count, int64_t enter,
                          post_object *callback);
/* `places` has the address of the result, and then that of each argument. */
void post_c_call_back(const post_c_slot *slot, void **places);

/* Other threads run while C does, and C may call back on any. */
#ifdef POST_HAS_THREADS
#include "post_memory.h"
#include "post_text.h"
#define POST_C_PAUSE() bool was_held = post_lock_pause()
#define POST_C_RESUME() post_lock_resume(was_held)
/* A thread that C started may end at any time, so it keeps nothing. */
#define POST_C_TIDY()                                                                              \
    if (!post_thread_is_main() && post_thread_object() == NULL) {                                  \
        post_str_forget_literals();                                                                \
        post_pool_trim();                                                                          \
    }
#else
#define POST_C_PAUSE() (void)0
#define POST_C_RESUME() (void)0
#define POST_C_TIDY() (void)0
#endif

#ifdef POST_HAS_LOCK
#include "post_threads.h"
#define POST_C_CALL_BACK(slot, places)                                                             \
    bool was_held = post_lock_enter(__builtin_frame_address(0));                                   \
    post_c_call_back(slot, places);                                                                \
    POST_C_TIDY();                                                                                 \
    post_lock_leave(__builtin_frame_address(0), was_held)
#else
#define POST_C_CALL_BACK post_c_call_back
#endif

#define POST_C_TEXT(word) #word
#define POST_C_EXPANDED(word) POST_C_TEXT(word)
#define POST_C_SYMBOL(name)                                                                        \
    __asm__(POST_C_EXPANDED(__USER_LABEL_PREFIX__) name) __attribute__((visibility("default")))

/* Here a variadic function differs only in being told how many arguments are floats. */
#if defined(__x86_64__) && !defined(_WIN32)
#define POST_C_MAY_BE_VARIADIC , ...
#else
#define POST_C_MAY_BE_VARIADIC
#endif

/* Structures were laid out before the C compiler had its say. */
#define POST_C_MODEL(pointer, long_size, wchar, wide_alignment)                                    \
    struct post_c_wide {                                                                           \
        char first;                                                                                \
        long long second;                                                                          \
    };                                                                                             \
    _Static_assert(sizeof(void *) == (pointer) && sizeof(long) == (long_size) &&                   \
                       sizeof(wchar_t) == (wchar) &&                                               \
                       offsetof(struct post_c_wide, second) == (wide_alignment),                   \
                   "ctypes does not know the sizes of this target's types")

/* With bit fields of several types, CPython's size for a structure may not be C's. */
#define POST_C_COMMON(record, size) (sizeof(record) < (size) ? sizeof(record) : (size))
#define POST_C_LOAD(record, address, size)                                                         \
    __builtin_memcpy(&(record), (void *)(uintptr_t)(address), POST_C_COMMON(record, size))
#define POST_C_STORE(address, record, size)                                                        \
    __builtin_memcpy((void *)(uintptr_t)(address), &(record), POST_C_COMMON(record, size))

typedef union post_c_number {
    uint32_t narrow_bits;
    uint64_t wide_bits;
    float narrow;
    double wide;
} post_c_number;

POST_INLINE float post_c_to_float(uint64_t bits) {
    return (post_c_number){.narrow_bits = (uint32_t)bits}.narrow;
}

POST_INLINE double post_c_to_double(uint64_t bits) {
    return (post_c_number){.wide_bits = bits}.wide;
}

POST_INLINE uint64_t post_c_from_float(float value) {
    return (post_c_number){.narrow = value}.narrow_bits;
}

POST_INLINE uint64_t post_c_from_double(double value) {
    return (post_c_number){.wide = value}.wide_bits;
}

#endif
