/* The metrics of a service-level objective. */
#include "metrics/slo.h"

const Metric METRIC_SLO_TARGET = {
    .key = "slo_target", .title = "target pass rate", .unit = "%", .is_count = true};
const Metric METRIC_SLO_JUDGED = {
    .key = "slo_judged", .title = "requests judged", .unit = "", .is_count = true};
const Metric METRIC_SLO_PASSED = {
    .key = "slo_passed",
    .title = "requests passed",
    .unit = "",
    .definition = "Requests that met every objective.",
    .better = BETTER_HIGHER,
    .is_count = true,
};
const Metric METRIC_SLO_PASS_RATE = {
    .key = "slo_pass_rate", .title = "pass rate", .unit = "%", .better = BETTER_HIGHER};
const Metric METRIC_SLO_NEEDED = {
    .key = "slo_needed",
    .title = "requests needed",
    .unit = "",
    .definition = "The fewest passes that reach the target pass rate.",
    .is_count = true,
};
const Metric METRIC_SLO_MARGIN = {
    .key = "slo_margin",
    .title = "margin",
    .unit = "",
    .better = BETTER_HIGHER,
    .is_count = true,
    .is_signed = true,
};
const Metric METRIC_GOODPUT = {
    .key = "goodput",
    .title = "goodput",
    .unit = "requests/s",
    .definition = "Requests that passed, over the run’s duration.",
    .better = BETTER_HIGHER,
};
const Metric METRIC_SLO_BROKE = {
    .key = "slo_broke", .title = "requests that broke the objective", .unit = "", .is_count = true};
