#include "report/render/draw/render.h"

#include "base/files.h"
#include "base/process.h"
#include "report/render/draw/svg.h"

enum { TIMEOUT_SECONDS = 120, LARGEST_IMAGE_MIB = 256 };

const char *const IMAGE_EXTENSIONS[] = {"svg", "png", "pdf"};

void pictures_draw(Pictures pictures) {
    if (pictures.count == 0) {
        return;
    }
    LIST_OF(Launch) launches = {0};
    FOR_EACH (picture, pictures) {
        picture_write_script(picture);
        TextList command = TEXTS("gnuplot", "-d", "-e", picture->dark ? "dark=1" : "dark=0",
                                 text_format("%s.gp", picture->chart->name));
        LIST_PUSH(launches, (Launch){.arguments = command,
                                     .environment = TEXTS("GNUTERM", "GNUPLOT_"),
                                     .folder = picture->folder,
                                     .timeout = TIMEOUT_SECONDS});
    }
    tool_require("gnuplot", "gnuplot-nox");
    Outcome *outcomes = NEW(Outcome, launches.count);
    process_run_all(launches.items, launches.count, outcomes, NULL);
    for (size_t i = 0; i < launches.count; ++i) {
        if (!outcomes[i].ok) {
            die(STATUS_CANNOT_TELL, "gnuplot %s while drawing %s; version 5.4 or later is needed",
                outcome_describe(&outcomes[i]), path_name(picture_path(&pictures.items[i])));
        }
    }
}

const char *picture_path(const Picture *picture) {
    return text_format("%s/%s%s.%s", picture->folder, picture->chart->name,
                       picture->dark ? "-dark" : "", IMAGE_EXTENSIONS[picture->format]);
}

Buffer picture_read(const Picture *picture) {
    Buffer image = {0};
    Error error = {0};
    const char *path = picture_path(picture);
    if (!file_read(path, LARGEST_IMAGE_MIB * MIB, &image, &error)) {
        die(STATUS_CANNOT_TELL, "gnuplot drew nothing: %s", error.message);
    }
    // gnuplot does not notice a failed write.
    bool is_svg = picture->format == IMAGE_SVG;
    if (image.length == 0 || (is_svg && !text_ends_with(text_trim(image.chars), "</svg>"))) {
        die(STATUS_CANNOT_TELL,
            "gnuplot could not write all of %s; free some disk space and try again", path);
    }
    return is_svg ? svg_tidy(image.chars, picture->chart) : image;
}
