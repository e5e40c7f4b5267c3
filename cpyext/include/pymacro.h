/* Small conveniences that need no Python object. */
#ifndef Py_PYMACRO_H
#define Py_PYMACRO_H

#define Py_MIN(a, b) ((a) > (b) ? (b) : (a))
#define Py_MAX(a, b) ((a) > (b) ? (a) : (b))
#define Py_ABS(a) ((a) < 0 ? -(a) : (a))
#define _Py_XSTRINGIFY(text) #text
#define Py_STRINGIFY(text) _Py_XSTRINGIFY(text)
#define Py_MEMBER_SIZE(type, member) sizeof(((type *)0)->member)
#define Py_ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define Py_BUILD_ASSERT_EXPR(condition) (sizeof(char[(condition) ? 1 : -1]) - 1)
#define Py_BUILD_ASSERT(condition) ((void)Py_BUILD_ASSERT_EXPR(condition))
#define Py_UNUSED(name) _unused_##name __attribute__((unused))
#define Py_UNREACHABLE() __builtin_trap()
#define Py_SAFE_DOWNCAST(value, wide, narrow) ((narrow)(value))
#define Py_ARITHMETIC_RIGHT_SHIFT(type, value, count) ((value) >> (count))
#define Py_MEMCPY memcpy
#define Py_VA_COPY va_copy
#define Py_GETENV(name) getenv(name)
#define _Py_CAST(type, value) ((type)(value))
#define _Py_STATIC_CAST(type, value) ((type)(value))

#define PyDoc_STR(text) text
#define PyDoc_VAR(name) static const char name[]
#define PyDoc_STRVAR(name, text) PyDoc_VAR(name) = PyDoc_STR(text)

#define Py_MATH_PI 3.14159265358979323846
#define Py_MATH_E 2.7182818284590452354
#define Py_MATH_TAU 6.2831853071795864769
#define Py_HUGE_VAL HUGE_VAL
#define Py_NAN ((double)NAN)
#define Py_IS_NAN(x) __builtin_isnan(x)
#define Py_IS_INFINITY(x) __builtin_isinf(x)
#define Py_IS_FINITE(x) __builtin_isfinite(x)

/* ASCII classes, whatever the locale. */
#define Py_CHARMASK(c) ((unsigned char)((c) & 0xFF))
static inline int _Py_InRange(int c, int first, int last) {
    return Py_CHARMASK(c) >= first && Py_CHARMASK(c) <= last;
}
static inline int Py_ISLOWER(int c) { return _Py_InRange(c, 'a', 'z'); }
static inline int Py_ISUPPER(int c) { return _Py_InRange(c, 'A', 'Z'); }
static inline int Py_ISDIGIT(int c) { return _Py_InRange(c, '0', '9'); }
static inline int Py_ISALPHA(int c) { return Py_ISLOWER(c | 0x20); }
static inline int Py_ISALNUM(int c) { return Py_ISALPHA(c) || Py_ISDIGIT(c); }
static inline int Py_ISXDIGIT(int c) { return Py_ISDIGIT(c) || _Py_InRange(c | 0x20, 'a', 'f'); }
static inline int Py_ISSPACE(int c) { return Py_CHARMASK(c) == ' ' || _Py_InRange(c, '\t', '\r'); }
static inline unsigned char Py_TOLOWER(int c) { return Py_CHARMASK(Py_ISUPPER(c) ? c + 32 : c); }
static inline unsigned char Py_TOUPPER(int c) { return Py_CHARMASK(Py_ISLOWER(c) ? c - 32 : c); }

#define Py_INFINITY ((double)INFINITY)
#define Py_MATH_PIl 3.1415926535897932384626433832795029L
#define Py_MATH_El 2.7182818284590452353602874713526625L
#define Py_LL(number) number##LL
#define Py_ULL(number) number##ULL
#define Py_FORCE_EXPANSION(text) text
#define _Py_NULL NULL
#define _Py_RVALUE(value) ((void)0, (value))
#define _Py_TYPEOF(value) __typeof__(value)
#define _Py_SIZE_ROUND_DOWN(size, unit) ((size_t)(size) & ~((size_t)(unit) - 1))
#define _Py_SIZE_ROUND_UP(size, unit) _Py_SIZE_ROUND_DOWN((size_t)(size) + (unit) - 1, unit)
#define _Py_ALIGN_DOWN(pointer, unit) ((void *)_Py_SIZE_ROUND_DOWN((uintptr_t)(pointer), unit))
#define _Py_ALIGN_UP(pointer, unit) ((void *)_Py_SIZE_ROUND_UP((uintptr_t)(pointer), unit))
#define _Py_IS_ALIGNED(pointer, unit) ((uintptr_t)(pointer) % (unit) == 0)
#define _Py_COMP_DIAG_PUSH
#define _Py_COMP_DIAG_IGNORE_DEPR_DECLS
#define _Py_COMP_DIAG_POP
#define _Py_HOT_FUNCTION
#define Py_hexdigits "0123456789abcdef"

#if !defined(__cplusplus) && !defined(static_assert)
#define static_assert _Static_assert
#endif

#endif
