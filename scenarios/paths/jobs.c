#include "jobs.h"

#include <time.h>

#define NS_A_SECOND 1000000000U

void jobs_create(PathJobs *jobs, uint32_t capacity, uint32_t threads, const PathMemory *memory) {
    *jobs = (PathJobs){.ring = memory->zeroed(capacity, sizeof *jobs->ring),
                       .capacity = capacity,
                       .thread_count = threads};
    pthread_mutex_init(&jobs->lock, NULL);
    for (uint32_t thread = 0; thread < threads; ++thread) {
        jobs->next[thread] = thread;
        pthread_cond_init(&jobs->work_for[thread], NULL);
    }
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&jobs->finished, &steady);
    pthread_condattr_destroy(&steady);
}

void jobs_drop(PathJobs *jobs, const PathMemory *memory) {
    for (uint32_t thread = 0; thread < jobs->thread_count; ++thread) {
        pthread_cond_destroy(&jobs->work_for[thread]);
    }
    pthread_cond_destroy(&jobs->finished);
    pthread_mutex_destroy(&jobs->lock);
    memory->release(jobs->ring);
}

PathJob *jobs_add(PathJobs *jobs) {
    return &jobs->ring[jobs->added++ % jobs->capacity];
}

void jobs_publish(PathJobs *jobs) {
    uint64_t first = jobs->published;
    if (jobs->thread_count == 0 || first == jobs->added) {
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->published = jobs->added;
    pthread_mutex_unlock(&jobs->lock);
    for (uint64_t job = first; job < jobs->added && job < first + jobs->thread_count; ++job) {
        pthread_cond_signal(&jobs->work_for[job % jobs->thread_count]);
    }
}

const PathJob *jobs_oldest(const PathJobs *jobs) {
    return jobs->collected < jobs->added ? &jobs->ring[jobs->collected % jobs->capacity] : NULL;
}

const PathJob *jobs_collect(PathJobs *jobs) {
    uint64_t job = jobs->collected++;
    if (jobs->thread_count > 0) {
        if (job >= jobs->published) {
            jobs_publish(jobs);
        }
        pthread_mutex_lock(&jobs->lock);
        while (jobs->next[job % jobs->thread_count] <= job) {
            pthread_cond_wait(&jobs->finished, &jobs->lock);
        }
        pthread_mutex_unlock(&jobs->lock);
    }
    return &jobs->ring[job % jobs->capacity];
}

void jobs_rest(PathJobs *jobs, uint64_t wait_ns) {
    if (jobs->thread_count == 0) {
        return;
    }
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    wait_ns += (uint64_t)deadline.tv_nsec;
    deadline.tv_sec += (time_t)(wait_ns / NS_A_SECOND);
    deadline.tv_nsec = (long)(wait_ns % NS_A_SECOND);
    pthread_mutex_lock(&jobs->lock);
    bool in_time = true;
    for (uint32_t thread = 0; thread < jobs->thread_count; ++thread) {
        while (in_time && jobs->next[thread] < jobs->published) {
            in_time = pthread_cond_timedwait(&jobs->finished, &jobs->lock, &deadline) == 0;
        }
    }
    pthread_mutex_unlock(&jobs->lock);
}

void jobs_close(PathJobs *jobs) {
    pthread_mutex_lock(&jobs->lock);
    jobs->closing = true;
    pthread_mutex_unlock(&jobs->lock);
    for (uint32_t thread = 0; thread < jobs->thread_count; ++thread) {
        pthread_cond_signal(&jobs->work_for[thread]);
    }
}

PathJob *jobs_take(PathJobs *jobs, uint32_t thread) {
    pthread_mutex_lock(&jobs->lock);
    uint64_t job = jobs->next[thread];
    while (job >= jobs->published && !jobs->closing) {
        pthread_cond_wait(&jobs->work_for[thread], &jobs->lock);
    }
    bool has_work = job < jobs->published;
    pthread_mutex_unlock(&jobs->lock);
    return has_work ? &jobs->ring[job % jobs->capacity] : NULL;
}

void jobs_finish(PathJobs *jobs, uint32_t thread) {
    pthread_mutex_lock(&jobs->lock);
    jobs->next[thread] += jobs->thread_count;
    pthread_mutex_unlock(&jobs->lock);
    pthread_cond_signal(&jobs->finished);
}
