#include "replay/replay.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/guard.h"
#include "base/rng.h"
#include "input/values.h"
#include "replay/drawing.h"

typedef struct {
    const trace *script;
    const list_module *module;
    const char *name;
    bool show;
    void *list;
    size_t size;
    uint64_t *handles;
} player;

/* Step 0 creates the list, step i is operation i, and the last step destroys the list. */
static char *step_text(const trace *script, uint64_t step) {
    if (step == 0 || step > script->count)
        return g_strdup(step ? "destroy" : "create");
    const trace_op *op = &script->operations[step - 1];
    return g_strdup_printf("operation %" PRIu64 ", %s (key %s, id %" PRIu64 ")", step,
                           TRACE_OP_NAMES[op->kind], value_text(op->key).text, op->id);
}

/* The payload follows from the key and the id, so that it can be checked when it comes back. */
static void make_record(const player *it, const trace_op *op, module_record *out) {
    rng random = {loop_fold(0, op->key, op->id)};
    out->key = op->key;
    out->id = op->id;
    for (size_t at = 0; at + offsetof(module_record, payload) < it->module->record_bytes; at += 8)
        memcpy(out->payload + at, &(uint64_t){rng_next(&random)}, 8);
}

/* These three return what the strategy did wrong, or NULL. */

static char *add(player *it, const trace_op *op, uint64_t (*function)(void *, const void *)) {
    module_record record;
    make_record(it, op, &record);
    it->size++;
    it->handles[op->slot] = function(it->list, &record);
    return it->handles[op->slot] ? NULL : g_strdup("it had no room");
}

static char *take(player *it, const trace_op *op, bool (*function)(void *, void *)) {
    module_record due, given;
    memset(&given, 0, it->module->record_bytes);
    make_record(it, op, &due);
    if (!function(it->list, &given))
        return g_strdup("it said that the list is empty");
    if (given.id != due.id || loop_fold(0, given.key, 0) != loop_fold(0, due.key, 0))
        return g_strdup_printf("it gave key %s, id %" PRIu64, value_text(given.key).text, given.id);
    if (memcmp(given.payload, due.payload,
               it->module->record_bytes - offsetof(module_record, payload)) != 0)
        return g_strdup("it changed the payload");
    if (op->kind == TRACE_FRONT)
        return NULL;
    it->size--;
    if (!it->show)
        printf("%" PRIu64 "\n", given.id);
    return NULL;
}

static char *carry_out(player *it, const trace_op *op) {
    const module_ops *ops = &it->module->ops;
    switch (op->kind) {
    case TRACE_PUSH_BACK:
        return add(it, op, ops->push_back);
    case TRACE_PUSH_FRONT:
        return add(it, op, ops->push_front);
    case TRACE_INSERT:
        return add(it, op, ops->insert);
    case TRACE_FRONT:
        return take(it, op, ops->front);
    case TRACE_POP_FRONT:
        return take(it, op, ops->pop_front);
    case TRACE_POP_BACK:
        return take(it, op, ops->pop_back);
    default:
        ops->cancel(it->list, op->key, op->id, it->handles[op->slot]);
        it->size--;
        return NULL;
    }
}

/* Returns what is wrong with the list after a step, or NULL. */
static char *inspect(const player *it, uint64_t step) {
    size_t size = it->module->ops.size(it->list);
    if (size != it->size)
        return g_strdup_printf("its size is %zu, not %zu", size, it->size);
    if (!it->show)
        return NULL;
    g_autofree char *text = step_text(it->script, step);
    printf("After %s:\n", text);
    bool drawn = draw_storage(&it->module->ops, it->list, size);
    fflush(stdout); /* the next step may crash */
    return drawn ? NULL : g_strdup("its rows and links do not form the list");
}

static bool play(void *context, volatile uint64_t *progress, GError **error) {
    player *it = context;
    it->list = it->module->ops.create();
    if (!it->list)
        return failed(error, "%s could not create a list", it->name);
    for (uint64_t step = 0; step <= it->script->count; *progress = ++step) {
        g_autofree char *fault = step ? carry_out(it, &it->script->operations[step - 1]) : NULL;
        if (!fault)
            fault = inspect(it, step);
        if (fault) {
            g_autofree char *text = step_text(it->script, step);
            return failed(error, "%s is wrong at %s: %s", it->name, text, fault);
        }
    }
    fflush(stdout);
    it->module->ops.destroy(it->list);
    return true;
}

bool replay_trace(const trace *script, const list_module *module, const char *name, bool show,
                  GError **error) {
    g_autofree uint64_t *handles = g_new0(uint64_t, script->slots);
    player it = {
        .script = script, .module = module, .name = name, .show = show, .handles = handles};
    guard_outcome outcome;
    if (guard_run(play, &it, &outcome, error))
        return true;
    g_autofree char *text = step_text(script, outcome.progress);
    return *outcome.death && failed(error, "%s %s at %s", name, outcome.death, text);
}
