/* A libFuzzer target for the three readers. With clang, from the project's root:
 *
 *   clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
 *       -Ibench -Iimpl -Itests tests/fuzz/readers.c $(find bench/input -name '*.c') \
 *       bench/base/memory.c bench/catalog/groups.c \
 *       $(pkg-config --cflags --libs glib-2.0) -lcsv -lm -o build/fuzz-readers
 *   mkdir -p build/corpus && build/fuzz-readers build/corpus tests/fuzz/readers -max_total_time=300
 *
 * The tests run it on the files in readers/. Put there any input that it fails on. */
#include <math.h>

#include "input/customers.h"
#include "input/delays.h"
#include "input/trace.h"
#include "support/text_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool condition) {
    if (!condition)
        abort();
}

static void check_message(const char *text) {
    require(g_utf8_validate(text, -1, NULL) && strlen(text) < 2500 && !strpbrk(text, "\r\x1b"));
}

static void check_refusal(const GError *error, const char *path) {
    require(error && error->code == EXIT_BAD_INPUT && g_str_has_prefix(error->message, path));
    require(!strchr(error->message, '\n'));
    check_message(error->message);
}

/* Every operation can be carried out on a plain array, with the result that the reader gave. */
static void check_trace(const trace *script) {
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    const trace_op **records = (const trace_op **)held->pdata;
    for (trace_op *op = script->operations; op < script->operations + script->count; op++) {
        require(!isnan(op->key) && op->slot < script->slots);
        guint at = op->kind == TRACE_PUSH_BACK ? held->len : 0;
        for (guint i = 0; i < held->len && (op->kind == TRACE_INSERT || op->kind >= TRACE_CANCEL);
             i++) {
            require(i == 0 || records[i - 1]->key <= records[i]->key);
            if (op->kind == TRACE_INSERT ? records[i]->key <= op->key : records[i]->id == op->id)
                at = i + (op->kind == TRACE_INSERT);
        }
        if (op->kind <= TRACE_INSERT) {
            g_ptr_array_insert(held, (gint)at, op);
            records = (const trace_op **)held->pdata;
            require(held->len <= script->peak);
            continue;
        }
        at = op->kind == TRACE_POP_BACK ? held->len - 1 : at;
        require(at < held->len && records[at]->id == op->id && records[at]->key == op->key);
        if (op->kind != TRACE_FRONT)
            g_ptr_array_remove_index(held, at);
    }
}

static void read_as_each_kind(const char *path, const column_choices *columns) {
    GError *errors[3] = {NULL};
    g_autoptr(trace) operations = trace_load(path, columns, &errors[0]);
    g_autoptr(delays) gaps = delays_load(path, columns, &errors[1]);
    g_autoptr(customers) people = customers_load(path, columns, &errors[2]);
    const void *results[] = {operations, gaps, people};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        if (results[i])
            require(!errors[i]);
        else
            check_refusal(errors[i], path);
        g_clear_error(&errors[i]);
    }
    if (operations)
        check_trace(operations);
    for (size_t i = 0; gaps && i < gaps->count; i++)
        require(isfinite(gaps->values[i]) && gaps->values[i] >= 0);
    for (size_t i = 0; people && i < people->count; i++)
        require(people->all[i].arrival >= (i ? people->all[i - 1].arrival : 0) &&
                people->all[i].service >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static char *const CHOICES[] = {NULL,
                                    "op=1,key=2,id=3,delay=2,arrival=1+2,service=3,missing=skip",
                                    "arrival=submit,start=start,end=end,midnight=passed,unit=min"};
    const char *path = bytes_file(bytes, size);
    g_set_printerr_handler(check_message);
    for (size_t i = 0; i < G_N_ELEMENTS(CHOICES); i++) {
        g_autoptr(column_choices) columns = columns_parse(
            (char *[]){CHOICES[i], NULL}, INPUT_TRACE | INPUT_DELAYS | INPUT_CUSTOMERS, NULL);
        read_as_each_kind(path, columns);
    }
    return 0;
}
