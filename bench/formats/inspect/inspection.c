#include "formats/inspect/inspection.h"

static json_object *append_layout(json_object *array, const char *name, uint32_t size,
                                  uint32_t align) {
    json_object *entry = json_append_object(array);
    json_set_text(entry, "name", name);
    json_set_number(entry, "size", size);
    json_set_number(entry, "align", align);
    return entry;
}

void inspect_workload(json_object *object, const Workload *workload) {
    json_set_text(object, "type", "workload");
    json_set_number(object, "fps", workload->fps);
    json_set_number(object, "seconds", workload->seconds);
    json_set_number(object, "frames", workload->frames);
    json_set_number(object, "slowdown", workload->slowdown > 0 ? workload->slowdown : 1);
    json_object *kinds = json_add_array(object, "kinds");
    FOR_EACH (kind, workload->kinds) {
        json_object *entry = append_layout(kinds, kind->name, kind->size, kind->align);
        json_set_number(entry, "rate", kind->rate);
        json_object *lifetime = json_add_object(entry, "lifetime");
        json_set_number(lifetime, "min", kind->shortest_life);
        json_set_number(lifetime, "max", kind->longest_life);
        json_set_number(entry, "burst", kind->burst);
        json_set_number(entry, "burst_every", kind->burst_every > 0 ? kind->burst_every : NAN);
        json_object *components = json_add_array(entry, "components");
        for (uint32_t i = 0; i < kind->component_count; ++i) {
            const WorkloadComponent *component = &kind->components[i];
            append_layout(components, component->name, component->size, component->align);
        }
        const KindNote *note = &workload->kind_notes.items[kind - workload->kinds.items];
        json_set_number(entry, "create_cost_ns", note->costs.create_ns);
        json_set_number(entry, "destroy_cost_ns", note->costs.destroy_ns);
        json_set_number(entry, "reuse_cost_ns", note->costs.reuse_ns);
        json_set_number(entry, "buffers", note->buffers);
        json_set_number(entry, "buffer_bytes", note->buffer_bytes);
        json_set_text(entry, "pool", POOLING_NAMES[kind->pooling]);
        json_set_number(entry, "spawns", workload_spawns_in(kind, workload->fps, workload->frames));
    }
    json_set_texts(object, "notes", workload->notes);
}

static void set_params(json_object *object, const char *key, Params params) {
    json_object *members = json_add_object(object, key);
    FOR_EACH (param, params) {
        json_set_text(members, param->key, param->text);
    }
}

void inspect_study(json_object *object, const StudyFile *file) {
    json_set_text(object, "type", "study");
    json_set_text(object, "question", file->study.question);
    json_object *parts = json_add_array(object, "parts");
    FOR_EACH (selection, file->selections) {
        json_object *entry = json_append_object(parts);
        json_set_text(entry, "name", selection->part);
        json_set_texts(entry, "scenarios", selection->scenarios);
        json_set_texts(entry, "strategies", selection->strategies);
        set_params(entry, "set", selection->settings);
        json_object *sweeps = json_add_object(entry, "sweep");
        FOR_EACH (sweep, selection->sweeps) {
            json_set_texts(sweeps, sweep->key, sweep->values);
        }
        json_object *points = json_add_object(entry, "points");
        FOR_EACH (point, selection->points) {
            set_params(points, point->label, point->params);
        }
    }
}

static void inspect_benchmark(json_object *entry, const ForeignBenchmark *benchmark) {
    const ForeignFigure *wall = &benchmark->wall;
    json_set_text(entry, "name", benchmark->name);
    json_set_number(entry, "median_ns", benchmark->failure ? NAN : wall->median);
    json_set_number(entry, "mean_ns", benchmark->failure ? NAN : wall->mean);
    json_set_number(entry, "samples", wall->samples.count);
    json_set_text(entry, "failure", benchmark->failure);
    json_set_text(entry, "family", benchmark->family);
    set_params(entry, "parameters", benchmark->parameters);
    json_object *counters = json_add_object(entry, "counters");
    FOR_EACH (counter, benchmark->counters) {
        json_set_number(counters, counter->name, benchmark->failure ? NAN : figure_value(counter));
    }
}

void inspect_foreign(json_object *object, const ForeignResults *results) {
    json_set_text(object, "type", "results");
    json_set_text(object, "tool", results->tool);
    json_set_text(object, "version", results->version);
    json_set_text(object, "machine", results->machine);
    json_set_text(object, "date", results->date);
    json_object *benchmarks = json_add_array(object, "benchmarks");
    FOR_EACH (benchmark, results->benchmarks) {
        inspect_benchmark(json_append_object(benchmarks), benchmark);
    }
    json_set_texts(object, "notes", results->notes);
}

void inspect_map(json_object *object, const GridMap *map, const MapQueries *queries) {
    json_set_text(object, "type", map ? "map" : "queries");
    if (map) {
        json_set_number(object, "width", map->width);
        json_set_number(object, "height", map->height);
        json_set_number(object, "open_cells", map->open_cells);
    } else if (queries) {
        json_set_text(object, "map", queries->map_name);
        json_set_number(object, "width", queries->width);
        json_set_number(object, "height", queries->height);
    }
    if (queries) {
        json_set_number(object, "queries", queries->queries.count);
        json_set_number(object, "total_length", queries->total_length);
    }
}

void inspect_strategy(json_object *object, const StrategyNote *note) {
    json_set_text(object, "type", note->header ? "pool" : "allocator");
    json_set_text(object, "name", note->name);
    json_set_text(object, "form", note->form);
    if (note->header) {
        json_set_text(object, "language", note->cxx ? "c++" : "c");
    }
}

void inspect_run(json_object *object, const Run *run) {
    json_set_text(object, "type", "run");
    json_set_bool(object, "complete", run->complete);
    json_set_bool(object, "quick", run->quick);
    json_set_text(object, "date", run->date);
    json_set_text(object, "commit", run->commit);
    json_set_text(object, "cpu", run->machine.cpu);
    json_set_text(object, "compiler", run->build.compiler);
    json_set_texts(object, "strategies", LIST_MAP(TextList, note, run->strategies, note->name));
    TextList scenarios = {0};
    size_t cases = 0;
    FOR_EACH (group, run->groups) {
        if (!group_is_micro(group)) {
            LIST_PUSH(scenarios, group_label(group));
            cases += group->cases.count;
        }
    }
    json_set_texts(object, "scenarios", scenarios);
    json_set_number(object, "cases", cases);
    json_set_number(object, "micro_cells", run->groups.count - scenarios.count);
    json_set_texts(object, "notes", run->notes);
}
