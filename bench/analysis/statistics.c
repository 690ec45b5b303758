#include "analysis/statistics.h"

#include <stdlib.h>

static int compare_numbers(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

// The caller drops the result.
static double *sorted_copy(Samples samples) {
    double *sorted = NEW(double, samples.count);
    for (size_t i = 0; i < samples.count; ++i) {
        sorted[i] = samples.items[i];
    }
    qsort(sorted, samples.count, sizeof *sorted, compare_numbers);
    return sorted;
}

Samples samples_slice(Samples samples, size_t first, size_t count) {
    return (Samples){.items = samples.items + first, .count = count};
}

double mean(Samples samples) {
    double sum = 0;
    FOR_EACH (sample, samples) {
        sum += *sample;
    }
    return samples.count ? sum / (double)samples.count : NAN;
}

double squares_about_mean(Samples samples) {
    double centre = mean(samples);
    double squares = 0;
    FOR_EACH (sample, samples) {
        squares += (*sample - centre) * (*sample - centre);
    }
    return squares;
}

double quantile(Samples samples, double share) {
    if (samples.count == 0) {
        return NAN;
    }
    double *sorted = sorted_copy(samples);
    double position = share * (double)(samples.count - 1);
    size_t below = (size_t)position;
    size_t above = below + 1 < samples.count ? below + 1 : below;
    double value = sorted[below] + (position - (double)below) * (sorted[above] - sorted[below]);
    memory_free(sorted);
    return value;
}

double median(Samples samples) {
    return quantile(samples, 0.5);
}

// P(|T| < t) for angle = atan(t / sqrt(degrees)): Abramowitz and Stegun 26.7.3 and 26.7.4.
static double student_t_central(double angle, size_t degrees) {
    bool odd = degrees % 2 == 1;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_t_critical(double alpha, size_t degrees) {
    double low = 0;
    double high = M_PI_2;
    for (int step = 0; step < 50; ++step) {
        double middle = (low + high) / 2;
        if (student_t_central(middle, degrees) < 1 - alpha) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return tan(low) * sqrt((double)degrees);
}

// Of the samples, brought within the bounds, about the mean of each one's stratum.
static double winsorized_squares(Samples samples, size_t strata, double least, double most) {
    double squares = 0;
    for (size_t stratum = 0; stratum < strata; ++stratum) {
        Samples winsorized = {0};
        for (size_t i = stratum; i < samples.count; i += strata) {
            LIST_PUSH(winsorized, fmin(fmax(samples.items[i], least), most));
        }
        squares += squares_about_mean(winsorized);
        memory_free(winsorized.items);
    }
    return squares;
}

static Interval stratified_trimmed_mean(Samples samples, size_t strata, double alpha) {
    size_t count = samples.count;
    if (count < 3) {
        return exactly(mean(samples));
    }
    double *sorted = sorted_copy(samples);
    // Trimming a handful would leave too few degrees of freedom for a useful interval.
    size_t cut = count < 8 ? 0 : count / 5;
    size_t kept = count - 2 * cut;
    double centre = mean((Samples){.items = sorted + cut, .count = kept});
    double squares = winsorized_squares(samples, strata, sorted[cut], sorted[count - 1 - cut]);
    memory_free(sorted);
    // Each further stratum uses up its share of the degrees of freedom.
    size_t degrees = (kept - 1) * (count - strata) / (count - 1);
    double margin = student_t_critical(alpha, degrees) * sqrt(squares / (double)(kept * degrees));
    return (Interval){.value = centre, .low = centre - margin, .high = centre + margin};
}

Interval trimmed_mean(Samples samples, double alpha) {
    return stratified_trimmed_mean(samples, 1, alpha);
}

// Drops `logarithms`.
static Interval from_logarithms(Samples logarithms, size_t strata, double alpha) {
    Interval found = stratified_trimmed_mean(logarithms, strata, alpha);
    memory_free(logarithms.items);
    return (Interval){.value = exp(found.value), .low = exp(found.low), .high = exp(found.high)};
}

Interval trimmed_geomean(Samples samples, double alpha) {
    Samples logarithms = {0};
    FOR_EACH (sample, samples) {
        if (*sample > 0) {
            LIST_PUSH(logarithms, log(*sample));
        }
    }
    return from_logarithms(logarithms, 1, alpha);
}

Interval median_interval(Samples samples, double alpha) {
    static const double Z_99 = 2.576;
    Interval found = exactly(median(samples));
    if (samples.count < 3) {
        return found;
    }
    double count = (double)samples.count;
    double outside = fmax(0, round((count + 1) / 2 - Z_99 * sqrt(count / 4)) - 1);
    double least = quantile(samples, outside / (count - 1));
    double most = quantile(samples, 1 - outside / (count - 1));
    double reach = student_t_critical(alpha, samples.count - 1) / (2 * Z_99);
    if (least > 0) {
        found.low = found.value / pow(most / least, reach);
        found.high = found.value * pow(most / least, reach);
    } else {
        found.low = fmax(0, found.value - (most - least) * reach);
        found.high = found.value + (most - least) * reach;
    }
    return found;
}

static Samples log_ratios(Samples a, Samples b) {
    Samples logarithms = {0};
    for (size_t i = 0; i < a.count && i < b.count; ++i) {
        if (a.items[i] > 0 && b.items[i] > 0) {
            LIST_PUSH(logarithms, log(a.items[i] / b.items[i]));
        }
    }
    return logarithms;
}

Interval paired_ratio(Samples a, Samples b, double alpha) {
    return from_logarithms(log_ratios(a, b), 1, alpha);
}

Interval stratified_ratio(Samples a, Samples b, size_t strata, double alpha) {
    enum { MIN_IN_EACH = 3 };
    Samples logarithms = log_ratios(a, b);
    if (logarithms.count < MIN_IN_EACH * strata) {
        return from_logarithms(logarithms, 1, alpha);
    }
    logarithms.count -= logarithms.count % strata;
    return from_logarithms(logarithms, strata, alpha);
}

// Their margins add in squares.
Interval geometric_mean(Intervals estimates) {
    double logarithms = 0;
    double squares = 0;
    FOR_EACH (each, estimates) {
        logarithms += log(each->value);
        squares += pow(log(each->high / each->value), 2);
    }
    double centre = exp(logarithms / (double)estimates.count);
    double spread = exp(sqrt(squares) / (double)estimates.count);
    return (Interval){.value = centre, .low = centre / spread, .high = centre * spread};
}

bool verdict_is_clear(Verdict verdict) {
    return verdict == VERDICT_FASTER || verdict == VERDICT_SLOWER;
}

Verdict verdict_of(Interval ratio, double tolerance, double control) {
    // On a log scale, so that swapping the two sides mirrors the verdict.
    double limit = log1p(tolerance);
    bool matters = fabs(log(ratio.value)) > fmax(limit, fabs(log(control)));
    if (matters && ratio.high < 1) {
        return VERDICT_FASTER;
    }
    if (matters && ratio.low > 1) {
        return VERDICT_SLOWER;
    }
    return log(ratio.low) >= -limit && log(ratio.high) <= limit ? VERDICT_SAME : VERDICT_UNCLEAR;
}

double mann_whitney_p(Samples a, Samples b) {
    double wins = 0;
    FOR_EACH (left, a) {
        FOR_EACH (right, b) {
            wins += *left == *right ? 0.5 : *left > *right;
        }
    }
    Samples both = LIST_CONCAT(a, b);
    double ties = 0;
    FOR_EACH (sample, both) {
        double tied = (double)LIST_FILTER(other, both, *other == *sample).count;
        ties += tied * tied - 1;
    }
    double pairs = (double)a.count * (double)b.count;
    double total = (double)both.count;
    double variance = pairs / 12 * (total + 1 - ties / (total * (total - 1)));
    if (!(variance > 0)) {
        return 1;
    }
    return erfc(fmax(fabs(wins - pairs / 2) - 0.5, 0) / sqrt(2 * variance));
}
