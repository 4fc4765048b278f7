/* Small conveniences that C11 lacks. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __GNUC__
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define BEFORE_MAIN __attribute__((constructor))
#define UNROLLED _Pragma("GCC unroll 16") /* before a short loop of fixed length */
#else
#define PRINTF_LIKE(format_index, first_argument)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define BEFORE_MAIN
#define UNROLLED
#endif

/* A loop over one part of a large input. A WebAssembly engine swaps in its optimised code between
 * calls, and never during one, so this must stay a call. */
#define PER_PART NEVER_INLINE

#endif
