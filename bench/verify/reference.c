#include "verify/reference.h"

#include <string.h>

static guint hash_id(const void *id) {
    return (guint)(GPOINTER_TO_SIZE(id) ^ (uint64_t)GPOINTER_TO_SIZE(id) >> 32);
}

reference *reference_new(uint64_t max_records) {
    reference *model = g_new0(reference, 1);
    model->ids = g_hash_table_new(hash_id, NULL);
    model->max_records = max_records;
    return model;
}

void reference_free(reference *model) {
    for (size_t i = 0; i < STEP_LISTS; i++)
        g_free(model->lists[i].rows);
    g_hash_table_unref(model->ids);
    g_free(model);
}

/* 1 if the record at `index` has a smaller key than the one before it. */
static size_t descent_at(const reference_list *list, size_t index) {
    const reference_record *before = reference_at(list, index - 1);
    const reference_record *record = reference_at(list, index);
    return before && record && record->key < before->key;
}

/* Leaves a free row at each end. */
static void make_room(reference_list *list) {
    if (list->first > 0 && list->first + list->size < list->capacity)
        return;
    size_t margin = list->size + 256;
    reference_record *rows = g_new(reference_record, list->size + 2 * margin);
    if (list->size)
        memcpy(rows + margin, list->rows + list->first, list->size * sizeof *rows);
    g_free(list->rows);
    *list = (reference_list){rows, margin, list->size, list->size + 2 * margin, list->descents};
}

static void put(reference_list *list, size_t index, reference_record record) {
    make_room(list);
    list->descents -= descent_at(list, index);
    reference_record *row = &list->rows[list->first + index];
    if (index == 0)
        row = &list->rows[--list->first];
    else
        memmove(row + 1, row, (list->size - index) * sizeof *row);
    *row = record;
    list->size++;
    list->descents += descent_at(list, index) + descent_at(list, index + 1);
}

static void take(reference *model, reference_list *list, size_t index) {
    reference_record *row = &list->rows[list->first + index];
    g_hash_table_remove(model->ids, GSIZE_TO_POINTER(row->id));
    list->descents -= descent_at(list, index) + descent_at(list, index + 1);
    if (index == 0)
        list->first++;
    else
        memmove(row, row + 1, (list->size - index - 1) * sizeof *row);
    list->size--;
    list->descents += descent_at(list, index);
}

/* Where an add puts its record, or where the record is that another step means. */
static size_t position(const reference_list *list, const check_step *step) {
    size_t index = 0;
    switch (step->kind) {
    case STEP_PUSH_BACK:
        return list->size;
    case STEP_POP_BACK:
        return list->size - 1;
    case STEP_AT:
        return step->id;
    case STEP_INSERT:
        for (index = list->size; index > 0 && step->key < list->rows[list->first + index - 1].key;)
            index--;
        return index;
    case STEP_CANCEL:
        while (index < list->size && list->rows[list->first + index].id != step->id)
            index++;
        return index;
    default:
        return 0;
    }
}

const reference_record *reference_due(const reference *model, const check_step *step) {
    const reference_list *list = &model->lists[step->list];
    return reference_at(list, position(list, step));
}

bool reference_allows(const reference *model, const check_step *step) {
    bool needs_order = step->kind == STEP_INSERT || step->kind == STEP_CANCEL;
    if (needs_order && model->lists[step->list].descents)
        return false;
    if (!step_adds(step))
        return step->kind != STEP_CANCEL || reference_due(model, step);
    bool full = model->max_records && g_hash_table_size(model->ids) >= model->max_records;
    return !full && !g_hash_table_contains(model->ids, GSIZE_TO_POINTER(step->id));
}

void reference_apply(reference *model, const check_step *step, uint64_t handle, uint64_t serial) {
    reference_list *list = &model->lists[step->list];
    size_t index = position(list, step);
    if (step_adds(step)) {
        g_hash_table_add(model->ids, GSIZE_TO_POINTER(step->id));
        put(list, index, (reference_record){step->key, step->id, handle, serial});
    } else if (step_removes(step) && index < list->size) {
        take(model, list, index);
    } else if (step->kind == STEP_DESTROY) {
        while (list->size)
            take(model, list, 0);
    }
}
