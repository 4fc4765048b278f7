/* cmocka, after the standard headers that it expects. */
#ifndef INQUEST_TESTS_UNIT_H
#define INQUEST_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
