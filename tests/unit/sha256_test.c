/* SHA-256, against digests from Python's hashlib. */
#include "support/fixture.h"

#include "base/sha256.h"

/* The sizes lie on both sides of where padding takes another block. */
static const struct {
    size_t size;
    const char *hex;
} DIGESTS[] = {
    {0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
    {1, "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d"},
    {55, "4b663894c980186aa740d5da70463a756b5fa62c0bc8acfd1e9080c37fdc0373"},
    {56, "733a5a43bd57834a1afb4c26da6beddaaa308b41dfdfcce729addbcc2a9874ce"},
    {63, "504aca729bd1b4a56b7721bb6b151ca753dd38b2a3503e3e925bd3afd27da297"},
    {64, "7c197ff83a25657dd0b28850ac8d03f3862acb6944a1c4f2ddfd795e69c581f9"},
    {65, "77a271d331a393f88ea0bb92cf8b3cd99bc5caf7315fa10926061fd7baeb697f"},
    {119, "6258dd1f062c807fd450ab3c952bb9c39fe78c7292cd7cdb1f074af6cee92320"},
    {120, "bcb31c42d2311b60f250d2064167960e8f9dace974328720ddc87c405fa55680"},
    {128, "de1870c8c22d994326baf46367d094c561cf8c6b8be7f64c790a63607de4eea8"},
    {1000, "014c761b1ca6cf30692b9f1ae5c2b77c7cc2e6dc2a149a862d632fb9d4d9d742"},
    {100003, "b86064dd038c10d2d6a4bb56357b8a09b15d3d78e32ea15200243bc68b5af08d"},
};

/* Byte i is (i * i + 7 * i) mod 251. It starts at an odd address. */
static Bytes message(Arena *arena, size_t size) {
    unsigned char *bytes = ARENA_ARRAY(arena, unsigned char, size + 1) + 1;
    for (uint64_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)((i * i + 7 * i) % 251);
    }
    return (Bytes){bytes, size};
}

static void every_size_gives_the_right_digest(void **state) {
    for (size_t i = 0; i < COUNT_OF(DIGESTS); i++) {
        Sha256 digest = sha256_of(message(*state, DIGESTS[i].size));
        assert_string_equal(digest.hex, DIGESTS[i].hex);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {

        ARENA_TEST(every_size_gives_the_right_digest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
