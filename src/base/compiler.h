/* Small conveniences that C11 lacks. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __GNUC__
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))
#else
#define PRINTF_LIKE(format_index, first_argument)
#endif

#endif
