#include "formats/run/calibration_file.h"

#include "formats/codec.h"
#include "model/readings.h"

enum { CALIBRATION_FORMAT = 1 };

static void add_subject(json_object *document, const Subject *subject) {
    json_set_text(document, "subject", SUBJECT_NAMES[subject->kind]);
    json_set_number(document, "seconds", subject->seconds);
    json_set_text(document, "strategy", subject->strategy);
    json_set_texts(document, "scenarios", subject->cases);
    json_object *conditions = json_add_array(document, "conditions");
    FOR_EACH (condition, subject->conditions) {
        json_object *object = json_append_object(conditions);
        json_set_bool(object, "busy", condition->busy);
        json_set_text(object, "cost", COST_NAMES[condition->cost]);
        json_set_number(object, "slowdown", condition->slowdown);
        json_set_number(object, "tolerance", condition->tolerance);
        json_set_number(object, "gates", (double)condition->gates);
        json_set_number(object, "exit_1", (double)condition->failed);
        json_set_number(object, "exit_3", (double)condition->untold);
        json_set_number(object, "code_moved", (double)condition->excused);
        json_set_number(object, "usual_alarms", (double)condition->usual_alarms);
        Codec codec = {.object = object, .writing = true};
        codec_samples(codec, "ratios", &condition->measured);
        codec_samples(codec, "seconds", &condition->seconds);
    }
}

void calibration_write(const Calibration *calibration, const char *folder) {
    json_object *document = json_object_new_object();
    json_set_number(document, "format", CALIBRATION_FORMAT);
    json_set_text(document, "date", calibration->run.date);
    json_set_text(document, "machine", machine_show(&calibration->run.machine));
    json_set_text(document, "build", build_show(&calibration->run.build));
    // Scripts that know of one subject find the first at the top.
    add_subject(document, calibration->subjects.items);
    json_object *subjects = json_add_array(document, "subjects");
    FOR_EACH (subject, calibration->subjects) {
        add_subject(json_append_object(subjects), subject);
    }
    file_write_text(path_join(folder, "calibration.json"), json_finish(document));
}
