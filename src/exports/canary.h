/* A calibration as frontier-code-trace-canary-analysis-v1 JSON. */
#ifndef EXPORTS_CANARY_H
#define EXPORTS_CANARY_H

#include "analysis/analysis.h"
#include "base/buffer.h"

/* Fails with INQUEST_ERROR_USAGE unless the analysis calibrates per-request files. */
void canary_render(Buffer *out, const Analysis *analysis);

#endif
