#include "report/render/draw/render.h"

#include "base/files.h"
#include "base/process.h"

enum { TIMEOUT_SECONDS = 120, LARGEST_IMAGE_MIB = 256 };

Render render_prepare(const Picture *picture, const char *folder, bool dark) {
    MemoryMark mark = memory_mark();
    Script script = script_of(picture);
    file_write_text(text_format("%s/%s.gp", folder, picture->name), buffer_text(&script.commands));
    file_write_text(text_format("%s/%s.dat", folder, picture->name), buffer_text(&script.data));
    memory_free_since(mark);
    return (Render){folder, picture->name, picture->format, dark};
}

void render_all(Renders renders) {
    if (renders.count == 0) {
        return;
    }
    tool_require("gnuplot", "gnuplot-nox");
    Launch *launches = NEW(Launch, renders.count);
    Outcome *outcomes = NEW(Outcome, renders.count);
    for (size_t i = 0; i < renders.count; ++i) {
        const Render *render = &renders.items[i];
        launches[i] =
            (Launch){.arguments = TEXTS("gnuplot", "-d", "-e", render->dark ? "dark=1" : "dark=0",
                                        text_format("%s.gp", render->name)),
                     .environment = TEXTS("GNUTERM", "GNUPLOT_"),
                     .folder = render->folder,
                     .timeout = TIMEOUT_SECONDS};
    }
    process_run_all(launches, renders.count, outcomes, NULL);
    for (size_t i = 0; i < renders.count; ++i) {
        if (!outcomes[i].ok) {
            die(STATUS_CANNOT_TELL, "gnuplot %s while drawing %s; version 5.4 or later is needed",
                outcome_describe(&outcomes[i]), render_file(&renders.items[i]));
        }
    }
}

const char *render_file(const Render *render) {
    return text_format("%s%s.%s", render->name, render->dark ? "-dark" : "",
                       IMAGE_EXTENSIONS[render->format]);
}

Buffer render_read(const Render *render) {
    Buffer image = {0};
    Error error = {0};
    const char *path = path_join(render->folder, render_file(render));
    if (!file_read(path, LARGEST_IMAGE_MIB * MIB, &image, &error)) {
        die(STATUS_CANNOT_TELL, "gnuplot drew nothing: %s", error.message);
    }
    // gnuplot does not notice a failed write.
    if (image.length == 0 ||
        (render->format == IMAGE_SVG && !text_ends_with(text_trim(image.chars), "</svg>"))) {
        die(STATUS_CANNOT_TELL,
            "gnuplot could not write all of %s; free some disk space and try again", path);
    }
    return image;
}
