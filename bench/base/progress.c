#include "base/progress.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"

enum { BAR_WIDTH = 24 };
static const double REDRAW_SECONDS = 0.2;

static struct {
    char label[64];
    double first_started, started, seconds, seconds_after, drawn;
    bool visible;
} bar;

double seconds_now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && !text_equal(getenv("TERM"), "dumb");
}

bool stream_takes_color(FILE *stream) {
    const char *no_color = getenv("NO_COLOR");
    return is_terminal(stream) && !(no_color && *no_color);
}

void progress_stage(const char *label, double seconds, double seconds_after) {
    snprintf(bar.label, sizeof bar.label, "%s", label);
    bar.started = seconds_now();
    bar.first_started = bar.first_started > 0 ? bar.first_started : bar.started;
    bar.seconds = seconds;
    bar.seconds_after = seconds_after;
    bar.drawn = 0;
    if (!is_terminal(stderr)) {
        fprintf(stderr, "%s\n", label);
    }
    progress_update(0);
}

void progress_update(double done) {
    double now = seconds_now();
    if (bar.started == 0 || now - bar.drawn < REDRAW_SECONDS || !is_terminal(stderr)) {
        return;
    }
    done = fmin(fmax(done, 0), 1);
    // Trust the stage's own pace more as it goes on.
    double expected = (1 - done) * bar.seconds + (now - bar.started);
    double left = (1 - done) * expected + bar.seconds_after;
    double elapsed = now - bar.first_started;
    int filled = (int)(BAR_WIDTH * elapsed / fmax(elapsed + left, 1e-9));
    int seconds_left = (int)ceil(left);
    fputs("\r[", stderr);
    for (int i = 0; i < BAR_WIDTH; ++i) {
        fputc(i < filled ? '#' : '.', stderr);
    }
    fprintf(stderr, "] %d:%02d left  %-40.40s", seconds_left / 60, seconds_left % 60, bar.label);
    bar.drawn = now;
    bar.visible = true;
}

void progress_clear(void) {
    if (bar.visible) {
        fprintf(stderr, "\r%79s\r", "");
        bar.visible = false;
    }
}
