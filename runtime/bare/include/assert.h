/* A failed assertion traps. */
#ifndef POST_BARE_ASSERT_H
#define POST_BARE_ASSERT_H

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())
#endif
#ifndef __cplusplus
#define static_assert _Static_assert
#endif

#endif
