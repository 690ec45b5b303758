// cmocka, with the headers that it needs ahead of it.
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <assert.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, margin)                                                      \
    do {                                                                                           \
        double found_value = (actual);                                                             \
        if (!(fabs(found_value - (expected)) <= (margin))) {                                       \
            fail_msg("%s is %.9g, not %.9g", #actual, found_value, (double)(expected));            \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_text = (text);                                                           \
        if (!whole_text || !strstr(whole_text, part)) {                                            \
            fail_msg("\"%s\" lacks \"%s\"", whole_text ? whole_text : "", part);                   \
        }                                                                                          \
    } while (0)

#endif
