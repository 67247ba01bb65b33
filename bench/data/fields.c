#include "data/fields.h"

#include <limits.h>
#include <math.h>
#include <string.h>

json_object *fields_parse(const char *text, size_t length) {
    if (length >= INT_MAX)
        return NULL;
    json_tokener *reader = json_tokener_new();
    json_tokener_set_flags(reader, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *object = json_tokener_parse_ex(reader, text, (int)length);
    bool whole = json_tokener_get_parse_end(reader) == length;
    json_tokener_free(reader);
    if (whole && json_object_is_type(object, json_type_object))
        return object;
    json_object_put(object);
    return NULL;
}

bool field_present(fields of, const char *key, bool wanted) {
    return of.reading ? json_object_object_get_ex(of.object, key, NULL) : wanted;
}

void field_fault(fields of, const char *key) {
    if (!*of.fault)
        *of.fault = key;
}

static json_object *get(fields of, const char *key, json_type type) {
    json_object *value = json_object_object_get(of.object, key);
    if (json_object_is_type(value, type) ||
        (type == json_type_double && json_object_is_type(value, json_type_int)))
        return value;
    field_fault(of, key);
    return NULL;
}

static json_object *put(fields of, const char *key, json_object *value) {
    json_object_object_add(of.object, key, value);
    return value;
}

static json_object *new_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_object_new_string(valid);
}

void field_text(fields of, const char *key, char **value) {
    if (!of.reading) {
        put(of, key, new_text(*value));
        return;
    }
    json_object *text = get(of, key, json_type_string);
    *value = g_strdup(text ? json_object_get_string(text) : "");
}

void field_texts(fields of, const char *key, char ***values) {
    size_t count = !of.reading && *values ? g_strv_length(*values) : 0;
    json_object *array = field_array(of, key, &count).object;
    if (of.reading)
        *values = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        json_object *item = json_object_array_get_idx(array, i);
        if (!of.reading)
            json_object_array_add(array, new_text((*values)[i]));
        else if (json_object_is_type(item, json_type_string))
            (*values)[i] = g_strdup(json_object_get_string(item));
        else
            (*values)[i] = g_strdup(""), field_fault(of, key);
    }
}

void field_flag(fields of, const char *key, bool *value) {
    if (of.reading)
        *value = json_object_get_boolean(get(of, key, json_type_boolean));
    else
        put(of, key, json_object_new_boolean(*value));
}

void field_count(fields of, const char *key, uint64_t *value) {
    if (!of.reading) {
        put(of, key, json_object_new_uint64(*value));
        return;
    }
    json_object *number = get(of, key, json_type_int);
    *value = json_object_get_uint64(number);
    if (json_object_get_int64(number) < 0)
        field_fault(of, key);
}

void field_unsigned(fields of, const char *key, unsigned *value) {
    uint64_t wide = *value;
    field_count(of, key, &wide);
    *value = (unsigned)wide;
    if (wide > INT_MAX)
        field_fault(of, key);
}

void field_real(fields of, const char *key, double *value) {
    if (!of.reading) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.15g", *value);
        put(of, key, json_object_new_double_s(*value, text));
        return;
    }
    *value = json_object_get_double(get(of, key, json_type_double));
    if (!isfinite(*value) || *value < 0)
        field_fault(of, key);
}

void field_choice(fields of, const char *key, const char *const *names, unsigned count,
                  unsigned *value) {
    if (!of.reading) {
        put(of, key, json_object_new_string(names[*value]));
        return;
    }
    const char *name = json_object_get_string(get(of, key, json_type_string));
    for (*value = 0; *value < count; ++*value)
        if (g_strcmp0(name, names[*value]) == 0)
            return;
    *value = 0;
    field_fault(of, key);
}

fields field_object(fields of, const char *key) {
    of.object =
        of.reading ? get(of, key, json_type_object) : put(of, key, json_object_new_object());
    return of;
}

fields field_array(fields of, const char *key, size_t *count) {
    of.object = of.reading ? get(of, key, json_type_array) : put(of, key, json_object_new_array());
    if (of.reading)
        *count = of.object ? json_object_array_length(of.object) : 0;
    return of;
}

fields field_item(fields array, size_t index) {
    if (!array.reading)
        json_object_array_add(array.object, json_object_new_object());
    array.object = json_object_array_get_idx(array.object, index);
    return array;
}
