#include "report/render/template.h"

#include <string.h>

#include "base/files.h"
#include "base/home.h"

const char *template_read(const char *name) {
    Buffer content = {0};
    Error error = {0};
    if (!file_read_text(home_source(path_join("scripts", name)), MIB, &content, &error)) {
        die(STATUS_CANNOT_TELL, "%s; install poolbench again", error.message);
    }
    return buffer_text(&content);
}

const char *template_fill(const char *template, Params values) {
    Buffer filled = {0};
    const char *open = NULL;
    const char *close = NULL;
    while ((open = strstr(template, "{{")) && (close = strstr(open, "}}"))) {
        const char *value = params_text(values, text_copy(open + 2, (size_t)(close - open - 2)));
        buffer_add_bytes(&filled, template, (size_t)(open - template));
        buffer_add(&filled, value ? value : "");
        template = close + 2;
    }
    buffer_add(&filled, template);
    return buffer_text(&filled);
}
