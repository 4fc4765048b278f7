/* Noise, spikes, the best partition, and what is left of it once small steps are merged. */
#include "stats/levels.h"

#include "base/sort.h"
#include "stats/portable_math.h"
#include "stats/sample.h"
#include "stats/student.h"

#include <math.h>
#include <string.h>

enum {
    SPIKE_WINDOW = 2 * LEVEL_LEAST_POINTS - 1,
    MOST_CANDIDATES = 256,
    FEWEST_FOR_DEPENDENCE = 20
};

static const double LEAST_NOISE = 0.002;
static const double LEAST_OUTLIER = 0.05;
static const double SPIKE_DEVIATIONS = 4;
static const double CANDIDATES_A_DEVIATION = 8;
static const double MEDIAN_ERROR = 1.2533; /* of a median over that of a mean, in normal noise */

/* Set by simulation: see tests/bench/history-rates.mjs. */
static const double PENALTY_BASE = 1.5;
static const double PENALTY_SLOPE = 1.3;
static const double FEW_POINTS = 4;
static const double MOST_CORRELATION = 0.6;
static const double FIRST_FIT_CAUTION = 1.4;

/* The points that are no spikes. */
typedef struct Kept {
    Arena *arena;
    double *points;
    size_t *places; /* in the whole series */
    size_t count;
} Kept;

static double percentile_of(Arena *arena, const double *values, size_t count, double percent) {
    return sample_percentile(sample_new(arena, values, count), percent, PERCENTILE_LINEAR);
}

/* The deviation of the differences between neighbours, without the few that cross a step or a
 * spike. */
static double spread_of(Arena *arena, const double *points, size_t count) {
    static const double NORMAL_MEDIAN = 0.6745;
    static const double CUT = 3.2;
    size_t pairs = count - 1;
    double *distances = ARENA_ARRAY(arena, double, pairs);
    for (size_t i = 0; i < pairs; i++) {
        distances[i] = fabs(points[i + 1] - points[i]);
    }
    double rough = percentile_of(arena, distances, pairs, 50) / NORMAL_MEDIAN;
    if (rough == 0 && count >= FEWEST_FOR_DEPENDENCE) {
        /* Rounded figures repeat more often than not, and still have noise. */
        rough = percentile_of(arena, distances, pairs, 80);
    }
    double sum = 0;
    double used = 0;
    for (size_t i = 0; i < pairs; i++) {
        if (distances[i] <= CUT * rough) {
            sum += distances[i] * distances[i];
            used++;
        }
    }
    return sqrt(sum / used);
}

static double noise_of(Arena *arena, const double *points, size_t count) {
    return fmax(count > 1 ? spread_of(arena, points, count) / sqrt(2) : 0, LEAST_NOISE);
}

/* A running median keeps the edge of a step, and passes over what is too short to be a level. */
static Kept without_spikes(Arena *arena, const double *points, size_t count) {
    Kept kept = {arena, ARENA_ARRAY(arena, double, count), ARENA_ARRAY(arena, size_t, count), 0};
    double reach = fmax(SPIKE_DEVIATIONS * noise_of(arena, points, count), LEAST_OUTLIER);
    size_t size = count < SPIKE_WINDOW ? count : SPIKE_WINDOW;
    for (size_t i = 0; i < count; i++) {
        size_t start = i < size / 2 ? 0 : i - size / 2;
        start = start + size > count ? count - size : start;
        size_t below = 0;
        size_t above = 0;
        for (size_t k = start; k < start + size; k++) {
            below += points[k] < points[i] - reach;
            above += points[k] > points[i] + reach;
        }
        bool is_last_chance = kept.count == 0 && i + 1 == count;
        if ((2 * below <= size && 2 * above <= size) || is_last_chance) {
            kept.points[kept.count] = points[i];
            kept.places[kept.count++] = i;
        }
    }
    return kept;
}

/* A median is one of the points, so they are the candidates, thinned where they lie close. */
static NumberList candidates_of(const Kept *kept, double noise) {
    double *sorted = arena_copy(kept->arena, kept->points, kept->count, sizeof(double));
    sort_numbers(kept->arena, sorted, kept->count);
    double range = sorted[kept->count - 1] - sorted[0];
    double spacing = noise / CANDIDATES_A_DEVIATION;
    spacing = kept->count > MOST_CANDIDATES ? fmax(spacing, range / MOST_CANDIDATES) : spacing;
    NumberList candidates = {.items = sorted, .count = 1};
    for (size_t i = 1; i < kept->count; i++) {
        if (sorted[i] - sorted[candidates.count - 1] >= spacing) {
            sorted[candidates.count++] = sorted[i];
        }
    }
    return candidates;
}

/* The cheapest way to explain the points so far, and where its last stretch starts. */
typedef struct Path {
    double cost;
    size_t start;
} Path;

/* best[end] is for the points before `end`. */
static Path *best_paths(const Kept *kept, NumberList candidates, double penalty) {
    Path *best = ARENA_ARRAY(kept->arena, Path, kept->count + 1);
    Path *by_level = ARENA_ARRAY(kept->arena, Path, candidates.count);
    for (size_t end = 1; end <= kept->count; end++) {
        best[end] = (Path){INFINITY, 0};
        for (size_t k = 0; k < candidates.count; k++) {
            by_level[k].cost += fabs(kept->points[end - 1] - candidates.items[k]);
            if (end >= LEVELS_LEAST_POINTS) {
                size_t start = end - LEVEL_LEAST_POINTS;
                Path fresh = {best[start].cost + penalty, start};
                for (size_t i = start; i < end; i++) {
                    fresh.cost += fabs(kept->points[i] - candidates.items[k]);
                }
                by_level[k] = fresh.cost < by_level[k].cost ? fresh : by_level[k];
            }
            best[end] = by_level[k].cost < best[end].cost ? by_level[k] : best[end];
        }
    }
    return best;
}

/* Until the end, a stretch counts in kept points. */
static Stretch stretch_of(const Kept *kept, size_t first, size_t end) {
    Arena *scratch = arena_child(kept->arena);
    double centre = percentile_of(scratch, kept->points + first, end - first, 50);
    arena_release(scratch);
    return (Stretch){.first = first, .last = end - 1, .count = end - first, .centre = centre};
}

/* Two nights that are off can reach the least length by borrowing one from their neighbour. */
static bool borrows(Stretch stretch, double edge, Stretch neighbour) {
    return stretch.count == LEVEL_LEAST_POINTS &&
           fabs(edge - neighbour.centre) < fabs(edge - stretch.centre) / 2;
}

static void add_stretch(Arena *arena, LevelFit *fit, const Kept *kept, Stretch next, double least) {
    while (fit->stretches.count > 0) {
        Stretch before = fit->stretches.items[fit->stretches.count - 1];
        if (fabs(next.centre - before.centre) >= least &&
            !borrows(next, kept->points[next.first], before) &&
            !borrows(before, kept->points[before.last], next)) {
            break;
        }
        fit->stretches.count--;
        next = stretch_of(kept, before.first, next.last + 1);
    }
    LIST_PUSH(arena, &fit->stretches, next);
}

static bool slope_fits(const Kept *kept, Stretch before, Stretch after) {
    double middle = (double)(before.first + before.last) / 2;
    double slope = (after.centre - before.centre) / ((double)(before.count + after.count) / 2);
    double advantage = 0;
    for (size_t i = before.first; i <= after.last; i++) {
        advantage += fabs(kept->points[i] - (i <= before.last ? before.centre : after.centre));
        advantage -= fabs(kept->points[i] - before.centre - slope * ((double)i - middle));
    }
    return advantage >= 0;
}

/* Few points give the noise only roughly. */
static double cautious_noise(const LevelFit *fit) {
    return fit->noise * (1 + FEW_POINTS / (double)fit->count);
}

static double log_of_chances(const LevelFit *fit) {
    return portable_log((double)fit->count * (double)fit->series_count);
}

static void partition(Arena *arena, LevelFit *fit, const Kept *kept, double least_step) {
    double penalty = cautious_noise(fit) * fit->dependence *
                     (PENALTY_BASE + PENALTY_SLOPE * log_of_chances(fit));
    const Path *best = best_paths(kept, candidates_of(kept, fit->noise), penalty);
    LIST(size_t) ends = {0};
    fit->stretches.count = 0;
    for (size_t end = kept->count; end > 0; end = best[end].start) {
        LIST_PUSH(kept->arena, &ends, end);
    }
    for (size_t i = ends.count; i-- > 0;) {
        size_t end = ends.items[i];
        add_stretch(arena, fit, kept, stretch_of(kept, best[end].start, end), least_step);
    }
}

/* Between neighbours, in what the levels leave, less what chance alone would show. */
static double correlation_left(const LevelFit *fit, const Kept *kept) {
    double reach = SPIKE_DEVIATIONS * fit->noise;
    double products = 0;
    double squares = 0;
    for (size_t i = 0; i < fit->stretches.count; i++) {
        const Stretch *stretch = &fit->stretches.items[i];
        double previous = 0;
        for (size_t k = stretch->first; k <= stretch->last; k++) {
            double rest = fmax(-reach, fmin(kept->points[k] - stretch->centre, reach));
            products += rest * previous;
            squares += rest * rest;
            previous = rest;
        }
    }
    double correlation = products / squares - 0.5 / sqrt((double)kept->count);
    bool is_known = kept->count >= FEWEST_FOR_DEPENDENCE && correlation > 0;
    return is_known ? fmin(correlation, MOST_CORRELATION) : 0;
}

/* Nights that resemble their neighbours wander, and would pass for steps. A first fit takes out the
 * plain steps, which would otherwise pass for such a resemblance. */
static void allow_for_dependence(Arena *arena, LevelFit *fit, const Kept *kept) {
    fit->dependence = FIRST_FIT_CAUTION;
    partition(arena, fit, kept, 0);
    double correlation = correlation_left(fit, kept);
    fit->noise /= sqrt(1 - correlation);
    fit->dependence = (1 + correlation) / (1 - correlation);
}

/* Beside a step, a bad night can make its sound neighbour look like a spike too. */
static void close_gap(const LevelFit *fit, const double *points, Stretch *before, Stretch *after) {
    double reach = fmin(SPIKE_DEVIATIONS * fit->noise, fabs(after->centre - before->centre) / 2);
    for (size_t i = before->last + 1; i < after->first; i++) {
        if (fabs(points[i] - before->centre) < reach) {
            before->last = i;
        } else if (fabs(points[i] - after->centre) < reach) {
            after->first = i;
        }
    }
}

LevelFit levels_fit(Arena *arena, const double *points, size_t count, size_t series_count,
                    double least_step) {
    Arena *scratch = arena_child(arena);
    Kept kept = without_spikes(scratch, points, count);
    LevelFit fit = {.count = count, .series_count = series_count};
    fit.noise = noise_of(scratch, points, count);
    allow_for_dependence(arena, &fit, &kept);
    partition(arena, &fit, &kept, least_step);
    Stretch *stretches = fit.stretches.items;
    for (size_t i = fit.stretches.count; i-- > 0;) {
        stretches[i].is_gradual = i > 0 && slope_fits(&kept, stretches[i - 1], stretches[i]);
        stretches[i].first = kept.places[stretches[i].first];
        stretches[i].last = kept.places[stretches[i].last];
        if (i + 1 < fit.stretches.count) {
            close_gap(&fit, points, &stretches[i], &stretches[i + 1]);
        }
    }
    arena_release(scratch);
    return fit;
}

double *levels_logarithms(Arena *arena, const double *figures, size_t count) {
    static const double LEAST_FIGURE = 1e-6;
    double *points = ARENA_ARRAY(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = portable_log(fmax(figures[i], LEAST_FIGURE));
    }
    return points;
}

double levels_outlier_distance(const LevelFit *fit) {
    return fmax(cautious_noise(fit) * sqrt(6 + 2 * log_of_chances(fit)), LEAST_OUTLIER);
}

double levels_newest_distance(const LevelFit *fit) {
    double deviations = sqrt(7 + 2 * portable_log((double)fit->series_count));
    return fmax(cautious_noise(fit) * deviations, LEAST_OUTLIER);
}

Interval levels_step_interval(const LevelFit *fit, size_t stretch) {
    const Stretch *after = &fit->stretches.items[stretch];
    const Stretch *before = after - 1;
    double shares = 1 / (double)before->count + 1 / (double)after->count;
    double error = MEDIAN_ERROR * fit->noise * sqrt(fit->dependence * shares);
    double reach = student_critical(0.05, (double)fit->count / 2) * error;
    double step = after->centre - before->centre;
    return (Interval){step - reach, step + reach};
}
