/* The fields of a JSON object, in either direction. One list of calls describes a format for both
 * its writer and its reader, so the two cannot drift apart. */
#ifndef LISTBENCH_FIELDS_H
#define LISTBENCH_FIELDS_H

#include <json.h>
#include <stdint.h>

#include "base/error.h"

typedef struct {
    json_object *object;
    bool reading;
    const char **fault; /* reading: receives the first key that is missing or out of range */
} fields;

/* Strict JSON that is one object and nothing more; otherwise NULL. */
json_object *fields_parse(const char *text, size_t length);

/* Whether an optional field is to be handled: when writing, if `wanted`; else, if it is there. */
bool field_present(fields of, const char *key, bool wanted);

void field_fault(fields of, const char *key);

/* What is read is the caller's to free. After a fault it is empty, and never NULL. */
void field_text(fields of, const char *key, char **value);
void field_texts(fields of, const char *key, char ***values);
void field_flag(fields of, const char *key, bool *value);
void field_count(fields of, const char *key, uint64_t *value);
void field_unsigned(fields of, const char *key, unsigned *value);
void field_real(fields of, const char *key, double *value); /* finite and not negative */

/* One of `count` names, as its index. */
void field_choice(fields of, const char *key, const char *const *names, unsigned count,
                  unsigned *value);

fields field_object(fields of, const char *key);

/* An array of objects. `count` is given when writing, and found when reading. */
fields field_array(fields of, const char *key, size_t *count);
fields field_item(fields array, size_t index);

#endif
