// The queue of searches. Jobs are dealt to the threads in turn and collected in order, so what each
// thread's pool sees never depends on timing.
#ifndef SCENARIOS_PATHS_JOBS_H
#define SCENARIOS_PATHS_JOBS_H

#include <pthread.h>

#include "rules.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    PathRequest request;
    PathScratch *scratch; // the agent's own; or null
    uint32_t *waypoints;  // for the start of the path
    PathResult result;
    uint32_t agent, due_frame; // the main thread's notes
} PathJob;

typedef struct {
    PathJob *ring;
    uint32_t capacity, thread_count;
    uint64_t added, collected; // the main thread's own

    pthread_mutex_t lock; // guards the rest
    uint64_t published;
    uint64_t next[PATH_MAX_THREADS]; // each thread's first unfinished job
    bool closing;
    pthread_cond_t work_for[PATH_MAX_THREADS], finished;
} PathJobs;

void jobs_create(PathJobs *jobs, uint32_t capacity, uint32_t threads, const PathMemory *memory);
// After jobs_close, once the threads have ended.
void jobs_drop(PathJobs *jobs, const PathMemory *memory);

// For the main thread. With no threads, it does each job itself as it adds it.
PathJob *jobs_add(PathJobs *jobs);
// Lets the threads start on all that was added.
void jobs_publish(PathJobs *jobs);
// The oldest job not yet collected, finished or not; or null.
const PathJob *jobs_oldest(const PathJobs *jobs);
// Waits for that job. It stays valid until the next is added.
const PathJob *jobs_collect(PathJobs *jobs);
// Waits until every job is finished, or the time is up.
void jobs_rest(PathJobs *jobs, uint64_t wait_ns);
void jobs_close(PathJobs *jobs);

// For a worker thread: waits for its next job. Null once the queue is closed.
PathJob *jobs_take(PathJobs *jobs, uint32_t thread);
void jobs_finish(PathJobs *jobs, uint32_t thread);

#ifdef __cplusplus
}
#endif

#endif
