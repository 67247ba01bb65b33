/* What the user asked `listbench run` for. */
#ifndef LISTBENCH_REQUEST_H
#define LISTBENCH_REQUEST_H

#include "data/run.h"

/* As typed, and borrowed. NULL stands for an option that was not given. */
typedef struct {
    char *profile;
    char **strategies, **workloads, **sizes, **record_bytes;
    char *trace, *delays;
    char *seed, *precision, *budget, *time_budget, *max_rounds;
    gboolean time_only;
} request;

/* Overwrites the settings that were given. The profile is not among them. */
bool request_settings(const request *it, run_settings *settings, GError **error);

/* Whether it changes how much work the profile is. */
bool request_reshapes(const request *it);

/* Each gives its values as uint64_t, rising and without repeats. */
GArray *request_sizes(char **texts, GError **error);
GArray *request_record_bytes(char **texts, GError **error);

/* Refuses what can be seen to be wrong before anything is read or compiled. */
bool request_check(const request *it, GError **error);

#endif
