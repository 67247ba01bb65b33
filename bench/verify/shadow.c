#include "verify/shadow.h"

#include <math.h>
#include <string.h>

#include "list.h"

static guint hash_id(const void *id) {
    return (guint)(GPOINTER_TO_SIZE(id) ^ (uint64_t)GPOINTER_TO_SIZE(id) >> 32);
}

shadow *shadow_new(const list_module *module) {
    shadow *truth = g_new0(shadow, 1);
    truth->ids = g_hash_table_new(hash_id, NULL);
    truth->max_records = module->max_records;
    truth->traits = module->traits;
    return truth;
}

void shadow_free(shadow *truth) {
    for (size_t i = 0; i < SCRIPT_LISTS; i++)
        g_free(truth->lists[i].rows);
    g_hash_table_unref(truth->ids);
    g_free(truth);
}

/* 1 if the record at `index` has a smaller key than the one before it. */
static size_t descent_at(const shadow_list *list, size_t index) {
    const shadow_record *before = shadow_at(list, index - 1);
    const shadow_record *record = shadow_at(list, index);
    return before && record && record->key < before->key;
}

/* Leaves a free row at each end. */
static void make_room(shadow_list *list) {
    if (list->first > 0 && list->first + list->size < list->capacity)
        return;
    size_t margin = list->size + 256;
    shadow_record *rows = g_new(shadow_record, list->size + 2 * margin);
    if (list->size)
        memcpy(rows + margin, list->rows + list->first, list->size * sizeof *rows);
    g_free(list->rows);
    list->rows = rows;
    list->first = margin;
    list->capacity = list->size + 2 * margin;
}

static void put(shadow_list *list, size_t index, shadow_record record) {
    make_room(list);
    list->descents -= descent_at(list, index);
    shadow_record *row = &list->rows[list->first + index];
    if (index == 0)
        row = &list->rows[--list->first];
    else
        memmove(row + 1, row, (list->size - index) * sizeof *row);
    *row = record;
    list->size++;
    list->descents += descent_at(list, index) + descent_at(list, index + 1);
}

static shadow_record take(shadow_list *list, size_t index) {
    shadow_record *row = &list->rows[list->first + index], taken = *row;
    list->descents -= descent_at(list, index) + descent_at(list, index + 1);
    if (index == 0)
        list->first++;
    else
        memmove(row, row + 1, (list->size - index - 1) * sizeof *row);
    list->size--;
    list->descents += descent_at(list, index);
    list->loose_ties &= list->size > 0;
    return taken;
}

static size_t departure_slot(uint64_t id) {
    return (id * 0x9e3779b97f4a7c15u >> 32) % SHADOW_DEPARTURES;
}

const shadow_record *shadow_departed(const shadow *truth, const script_op *op) {
    const shadow_departure *gone = &truth->departures[departure_slot(op->id)];
    return gone->list == &truth->lists[op->list] && gone->record.id == op->id ? &gone->record
                                                                              : NULL;
}

static size_t index_for_key(const shadow_list *list, double key) {
    if (list->size && key < list->rows[list->first].key)
        return 0;
    size_t index = list->size;
    while (index > 0 && key < list->rows[list->first + index - 1].key)
        index--;
    return index;
}

static size_t index_of_id(const shadow_list *list, uint64_t id) {
    size_t index = 0;
    while (index < list->size && list->rows[list->first + index].id != id)
        index++;
    return index;
}

size_t shadow_index(const shadow *truth, const script_op *op) {
    const shadow_list *list = &truth->lists[op->list];
    switch (op->kind) {
    case OP_PUSH_FRONT:
    case OP_FRONT:
    case OP_POP_FRONT:
    case OP_TRANSFER:
        return 0;
    case OP_POP_BACK:
        return list->size - 1;
    case OP_AT:
        return op->id;
    case OP_INSERT:
        return index_for_key(list, op->key);
    case OP_CANCEL:
    case OP_TRY_CANCEL:
    case OP_RESCHEDULE:
        return index_of_id(list, op->id);
    case OP_PUSH_BACK:
    case OP_VISIT:
    case OP_EACH:
    case OP_RESERVE:
    case OP_CREATE:
    case OP_DESTROY:
        return list->size;
    }
    g_assert_not_reached();
}

void shadow_settle_tie(shadow_list *list, size_t index, size_t settled, uint64_t id) {
    if (!list->loose_ties || index >= list->size)
        return;
    shadow_record *rows = list->rows + list->first;
    const shadow_record due = rows[index];
    size_t tie = index;
    while (tie > settled && rows[tie - 1].key == due.key)
        tie--;
    for (; tie < list->size && rows[tie].key == due.key; tie++)
        if (rows[tie].id == id) {
            rows[index] = rows[tie];
            rows[tie] = due;
            return;
        }
}

/* Neither trait takes -0, which would not survive as an integer, and whose bits are the greatest.
 */
static bool takes_key(const shadow *truth, const shadow_list *list, double key) {
    if (truth->traits & LIST_MONOTONE && (signbit(key) || key < list->given_key))
        return false;
    return !(truth->traits & LIST_WHOLE_KEYS) ||
           (!signbit(key) && key <= GREATEST_WHOLE_KEY && key == floor(key));
}

static bool allows_add(const shadow *truth, const script_op *op) {
    const bool full = truth->max_records && g_hash_table_size(truth->ids) >= truth->max_records;
    return !full && takes_key(truth, &truth->lists[op->list], op->key) &&
           !g_hash_table_contains(truth->ids, GSIZE_TO_POINTER(op->id));
}

static bool share_a_pool(const shadow *truth, size_t one, size_t other) {
    return truth->traits & LIST_SHARES_POOL && MAX(one, other) < SCRIPT_SHARING_LISTS;
}

/* Among loose ties there would be no telling which record had moved. */
static bool allows_transfer(const shadow *truth, const script_op *op) {
    const shadow_list *from = &truth->lists[op->list];
    const shadow_record *first = shadow_at(from, 0), *second = shadow_at(from, 1);
    if (op->list == op->to ||
        (truth->traits & LIST_SHARES_POOL && !share_a_pool(truth, op->list, op->to)))
        return false;
    return !first || (takes_key(truth, &truth->lists[op->to], first->key) &&
                      !(from->loose_ties && second && second->key == first->key));
}

bool shadow_allows(const shadow *truth, const script_op *op) {
    const shadow_list *list = &truth->lists[op->list];
    switch (op->kind) {
    case OP_PUSH_BACK:
    case OP_PUSH_FRONT:
        return allows_add(truth, op);
    case OP_INSERT:
        return !list->descents && allows_add(truth, op);
    case OP_CANCEL:
        return !list->descents && index_of_id(list, op->id) < list->size;
    case OP_RESCHEDULE:
        return !list->descents && takes_key(truth, list, op->key) &&
               index_of_id(list, op->id) < list->size;
    case OP_TRY_CANCEL:
        return !list->descents &&
               (shadow_departed(truth, op) || index_of_id(list, op->id) < list->size);
    case OP_TRANSFER:
        return allows_transfer(truth, op);
    case OP_FRONT:
    case OP_POP_FRONT:
    case OP_POP_BACK:
    case OP_VISIT:
    case OP_EACH:
    case OP_AT:
    case OP_RESERVE:
    case OP_CREATE:
    case OP_DESTROY:
        return true;
    }
    g_assert_not_reached();
}

/* A list is about to gain a record. */
static void end_outgrown_promises(shadow *truth, size_t grower) {
    shadow_list *growing = &truth->lists[grower];
    if (growing->size < growing->reserved)
        return;
    growing->reserved = 0;
    for (size_t i = 0; i < SCRIPT_LISTS; i++)
        if (share_a_pool(truth, i, grower) && growing->size >= truth->lists[i].others[grower])
            truth->lists[i].reserved = 0;
}

size_t shadow_reserved_for(shadow *truth, const script_op *op) {
    const operation_effect effect = OPERATIONS[op->kind].effect;
    if (effect == EFFECT_ADDS || effect == EFFECT_MOVES)
        end_outgrown_promises(truth, effect == EFFECT_ADDS ? op->list : op->to);
    return effect == EFFECT_MANAGES ? 0 : truth->lists[op->list].reserved;
}

static void promise(shadow *truth, shadow_list *list, size_t records) {
    if (records < list->size || records < list->reserved)
        return;
    list->reserved = records;
    for (size_t i = 0; i < SCRIPT_LISTS; i++)
        list->others[i] = truth->lists[i].size;
}

static void add(shadow *truth, const script_op *op, shadow_record record) {
    shadow_list *list = &truth->lists[op->list];
    shadow_departure *gone = &truth->departures[departure_slot(op->id)];
    if (gone->record.id == op->id)
        gone->list = NULL;
    g_hash_table_add(truth->ids, GSIZE_TO_POINTER(op->id));
    put(list, shadow_index(truth, op), record);
    list->loose_ties |= op->kind == OP_INSERT && truth->traits & LIST_UNSTABLE_TIES;
}

static void depart(shadow *truth, shadow_list *list, size_t index) {
    const shadow_record record = take(list, index);
    g_hash_table_remove(truth->ids, GSIZE_TO_POINTER(record.id));
    truth->departures[departure_slot(record.id)] = (shadow_departure){record, list};
}

static void destroy(shadow *truth, size_t which) {
    shadow_list *list = &truth->lists[which];
    while (list->size)
        depart(truth, list, 0);
    for (size_t i = 0; i < SHADOW_DEPARTURES; i++)
        if (truth->departures[i].list == list)
            truth->departures[i].list = NULL;
    for (size_t i = 0; i < SCRIPT_LISTS; i++)
        truth->lists[i].others[which] = 0;
    g_free(list->rows);
    *list = (shadow_list){0};
}

/* Notes what is implied by the record having been given from the front. */
static void give_front(shadow_list *list, const script_op *op) {
    const shadow_record *front = shadow_at(list, 0);
    if (!front || (op->kind != OP_FRONT && op->kind != OP_POP_FRONT && op->kind != OP_TRANSFER))
        return;
    list->given_key = MAX(list->given_key, front->key);
    list->front_known = op->kind == OP_FRONT;
    list->front_id = front->id;
}

void shadow_apply(shadow *truth, const script_op *op, uint64_t handle, uint64_t serial) {
    shadow_list *list = &truth->lists[op->list], *to = &truth->lists[op->to];
    const operation_effect effect = OPERATIONS[op->kind].effect;
    list->front_known &= effect == EFFECT_READS;
    give_front(list, op);
    switch (effect) {
    case EFFECT_ADDS:
        add(truth, op, (shadow_record){op->key, op->id, handle, serial});
        break;
    case EFFECT_REMOVES: {
        const size_t index = shadow_index(truth, op);
        if (index < list->size)
            depart(truth, list, index);
        break;
    }
    case EFFECT_REKEYS: {
        const shadow_record moved = take(list, shadow_index(truth, op));
        put(list, index_for_key(list, op->key),
            (shadow_record){op->key, op->id, handle, moved.serial});
        list->loose_ties = truth->traits & LIST_UNSTABLE_TIES;
        break;
    }
    case EFFECT_MOVES:
        to->front_known = false;
        if (list->size)
            put(to, to->size, take(list, 0));
        break;
    case EFFECT_MANAGES:
        if (op->kind == OP_RESERVE)
            promise(truth, list, op->id);
        if (op->kind == OP_DESTROY)
            destroy(truth, op->list);
        break;
    case EFFECT_READS:
        break;
    }
}
