/* libFuzzer's way in. The build compiles it once for each target. */
#include "fuzz.h"

#include <stdint.h>

#ifndef FUZZ_TARGET
#define FUZZ_TARGET fuzz_report
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_TARGET((Bytes){data, size});
    return 0;
}
