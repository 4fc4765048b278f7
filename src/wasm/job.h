/* What stands behind a job's handle. */
#ifndef WASM_JOB_H
#define WASM_JOB_H

#include "wasm/exports.h"

struct Job {
    inquest_file *files;
    size_t file_count;
    inquest_option *options;
    size_t option_count;
    inquest_report *loaded;
    inquest_verification *verification;
    const inquest_report *report; /* the loaded one, or the verification's */
};

#endif
