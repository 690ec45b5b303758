// Robust estimates with intervals, and the verdicts drawn from them. No samples give NaN.
#ifndef ANALYSIS_STATISTICS_H
#define ANALYSIS_STATISTICS_H

#include "model/sample.h"

// Of a 95% interval that stands by itself, not widened to hold together with others.
#define PLAIN_ALPHA 0.05

// A part of them, not copied.
Samples samples_slice(Samples samples, size_t first, size_t count);

double mean(Samples samples);
double squares_about_mean(Samples samples);
double median(Samples samples);
// Interpolates between neighbours; `share` runs from 0 to 1.
double quantile(Samples samples, double share);

// The t beyond which, on either side, lies `alpha` of Student's distribution in all.
double student_t_critical(double alpha, size_t degrees);

// The 20% trimmed mean, with Tukey and McLaughlin's interval at confidence 1 - alpha.
Interval trimmed_mean(Samples samples, double alpha);
// The same on logarithms, for times: the interval stays above zero.
Interval trimmed_geomean(Samples samples, double alpha);
// The median, with McKean and Schrader's interval, which stays above zero if the samples do.
Interval median_interval(Samples samples, double alpha);
// `a` over `b`, paired by index, as far as both reach. NaN if `b` is zero throughout.
Interval paired_ratio(Samples a, Samples b, double alpha);
// The same, for pairs that take turns among `strata` fixed conditions. Once each has a few, only
// whole turns count, and only the scatter within a condition is noise.
Interval stratified_ratio(Samples a, Samples b, size_t strata, double alpha);

// Of independent estimates.
typedef LIST_OF(Interval) Intervals;
Interval geometric_mean(Intervals estimates);

// The one rule of significance. A change must exceed `tolerance` and the control's own (a ratio;
// NaN if there is none).
Verdict verdict_of(Interval ratio, double tolerance, double control);
// It is `faster` or `slower`.
bool verdict_is_clear(Verdict verdict);

// Two-sided p of the Mann-Whitney U test, by the normal approximation with ties.
double mann_whitney_p(Samples a, Samples b);

#endif
