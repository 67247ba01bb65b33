/* calendar: the calendar queue (R. Brown, Communications of the ACM 31(10), 1988). Keys are cut
 * into days of equal width. A year has as many days as there are pages, and a page lists, in order,
 * the records of its day in every year.
 *
 *     page 0   16.2
 *     page 1   9.1 - 17.5         days of width 2, years of 4 pages
 *     page 2   12.0 - 13.4 - 28.9
 *     page 3   14.7
 *
 * Popping leafs on from today until a page starts with a record of this year. The pages double or
 * halve with the size, and the width is then set from the gaps near the front.
 *
 *   insert, pop_front, reschedule   amortised O(1) if one width can suit the keys; O(n) if none can
 *   cancel, try_cancel              amortised O(1)
 *   each                            O(n)
 *
 * A call that changes the pages or their width takes O(n), or more if no width suits.
 *
 * The width departs from Brown's in three ways:
 * - He samples the first 5 + n/10 records, at most 25, and all of up to 5. This samples 25 whenever
 *   there are as many, so it differs below 200 records, where his few gaps give an unsteady width.
 * - If ties hide every gap, his rule gives a width of 0. Here the days then follow the pages.
 * - He sets the width only when the size has doubled or halved. So a list of steady size keeps a
 *   bad one for good, as when all its records start at one instant. Here long searches are counted,
 *   and when they add up the width is measured again, in a way that ties cannot mislead.
 *
 * Cancel uses the handle, which is the node's address. Pages are given back as the list shrinks,
 * nodes only by destroy.
 */
#include "list.h"

#ifndef LISTBENCH_CALENDAR_H
#define LISTBENCH_CALENDAR_H

#define calendar_ABOUT "calendar queue (Brown 1988): a sorted chain for each day of a year"
#define calendar_GROUPS                                                                            \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESCHEDULES | LIST_EACH)
#define calendar_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES | LIST_NOT_QUICK)

/* Tells the compiler to lay out a function's callers for the case in which it is not called. */
#if defined(__GNUC__)
#define calendar_COLD __attribute__((cold))
#else
#define calendar_COLD
#endif

enum {
    calendar_FEWEST_PAGES = 2,
    calendar_SAMPLE = 25,
    calendar_LONG_SEARCH = 64, /* records or pages passed; a power of two */
    calendar_PATIENCE = 32     /* for each record held, how many may be passed in long searches */
};

typedef struct calendar_node {
    struct calendar_node *previous, *next;
    list_record record;
} calendar_node;

typedef struct calendar_page {
    calendar_node *first, *last;
} calendar_page;

typedef struct calendar_list {
    calendar_page *pages;
    size_t mask; /* the number of pages - 1 */
    size_t size;
    double days_per_unit; /* 1 / width */
    uint64_t today;       /* no record has an earlier day */
    calendar_node *spare; /* linked by `next`; `previous` is NULL */
    uint64_t passed;      /* in long searches, since the width was last judged */
    uint64_t inserts;     /* in that time */
    uint64_t patience;    /* doubles while measuring again finds no better width */
} calendar_list;

static inline calendar_page *calendar_blank_pages(size_t count) {
    calendar_page *pages = (calendar_page *)list_alloc(count, sizeof *pages);
    if (pages)
        memset(pages, 0, count * sizeof *pages);
    return pages;
}

static inline calendar_list *calendar_create(void) {
    calendar_list *list = (calendar_list *)list_alloc(1, sizeof *list);
    if (!list)
        return NULL;
    calendar_list empty = {calendar_blank_pages(calendar_FEWEST_PAGES),
                           calendar_FEWEST_PAGES - 1,
                           0,
                           1.0,
                           0,
                           NULL,
                           0,
                           0,
                           calendar_PATIENCE};
    if (!empty.pages) {
        list_free(list);
        return NULL;
    }
    *list = empty;
    return list;
}

static inline void calendar_free_chain(calendar_node *node) {
    while (node) {
        calendar_node *next = node->next;
        list_free(node);
        node = next;
    }
}

static inline void calendar_destroy(calendar_list *list) {
    for (size_t page = 0; page <= list->mask; page++)
        calendar_free_chain(list->pages[page].first);
    calendar_free_chain(list->spare);
    list_free(list->pages);
    list_free(list);
}

static inline size_t calendar_size(const calendar_list *list) {
    return list->size;
}

/* Key 0 is in day 2^62. Keys too far from it to count share the first day or the last. */
static inline uint64_t calendar_day(const calendar_list *list, double key) {
    const double limit = 0x1p62;
    double day = list_rounded(list_rounded(key) * list->days_per_unit);
    day = day < limit ? day : limit;
    day = day > -limit ? day : -limit;
    return (uint64_t)(int64_t)day + ((uint64_t)1 << 62);
}

/* Takes a width only if it is an ordinary positive number. The test is on its bits, and it passes
 * through memory, so that a key has one day however the compiler treats arithmetic. */
static inline void calendar_set_days_per_unit(calendar_list *list, double days_per_unit) {
    const volatile double stored = days_per_unit;
    if (list_rank(stored) >= list_rank(DBL_MIN) && list_rank(stored) <= list_rank(DBL_MAX))
        list->days_per_unit = stored;
}

/* Searches from the back of the page, so that a run of equal keys costs nothing. Returns how
 * many records it passed. */
static inline size_t calendar_link(calendar_list *list, calendar_node *node) {
    uint64_t day = calendar_day(list, node->record.key);
    calendar_page *page = &list->pages[day & list->mask];
    calendar_node *previous = page->last, *next = NULL;
    size_t passed = 0;
    for (; previous && list_less(node->record.key, previous->record.key); passed++) {
        next = previous;
        previous = previous->previous;
    }
    node->previous = previous;
    node->next = next;
    *(previous ? &previous->next : &page->first) = node;
    *(next ? &next->previous : &page->last) = node;
    list->today = day < list->today ? day : list->today;
    return passed;
}

static inline void calendar_unlink(calendar_list *list, calendar_node *node, uint64_t day) {
    calendar_page *page = &list->pages[day & list->mask];
    *(node->previous ? &node->previous->next : &page->first) = node->next;
    *(node->next ? &node->next->previous : &page->last) = node->previous;
}

/* Leafs through the days from `from` to `to` after today. The first that has a record becomes
 * today, and that record is returned. NULL if all are empty. */
static inline calendar_node *calendar_leaf(calendar_list *list, size_t from, size_t to) {
    for (uint64_t day = list->today + from; day <= list->today + to; day++) {
        calendar_node *first = list->pages[day & list->mask].first;
        list_count_comparisons(first != NULL);
        if (first && calendar_day(list, first->record.key) == day) {
            list->today = day;
            return first;
        }
    }
    return NULL;
}

/* Finds the front record of a list that has one, and makes its day today. The first `empty_days`
 * are known to be empty. */
static inline calendar_node *calendar_earliest(calendar_list *list, size_t empty_days) {
    calendar_node *earliest = calendar_leaf(list, empty_days, list->mask);
    if (earliest)
        return earliest;
    /* A whole year is empty: compare the first records of all pages. */
    size_t page = 0;
    while (!list->pages[page].first)
        page++;
    earliest = list->pages[page].first;
    while (++page <= list->mask) {
        calendar_node *first = list->pages[page].first;
        if (first && list_less(first->record.key, earliest->record.key))
            earliest = first;
    }
    list->today = calendar_day(list, earliest->record.key);
    return earliest;
}

/* Brown's rule: a day is three times the mean gap, leaving out gaps above twice the plain mean.
 * Returns 0 if the keys, which ascend, suggest no usable width. */
static inline double calendar_suggest_days_per_unit(calendar_node *const *nodes, size_t count) {
    if (count < 2)
        return 0;
    double mean = (nodes[count - 1]->record.key - nodes[0]->record.key) / (double)(count - 1);
    double sum = 0, gaps = 0;
    for (size_t i = 1; i < count; i++) {
        double gap = nodes[i]->record.key - nodes[i - 1]->record.key;
        if (gap <= 2 * mean) {
            sum += gap;
            gaps++;
        }
    }
    return sum > gaps * DBL_MIN && sum < DBL_MAX / 3 ? gaps / (3 * sum) : 0;
}

/* Moves the records of `old` to the list's pages, and frees the old pages. */
static inline void calendar_relink(calendar_list *list, const calendar_list *old) {
    for (size_t page = 0; page <= old->mask; page++)
        for (calendar_node *node = old->pages[page].first, *next; node; node = next) {
            next = node->next;
            calendar_link(list, node);
        }
    list_free(old->pages);
}

/* Copies the calendar to one of `count` pages. Without memory, the old one serves on. */
LIST_RARE void calendar_resize(calendar_list *list, size_t count) {
    calendar_page *pages = calendar_blank_pages(count);
    if (!pages)
        return;
    calendar_node *sample[calendar_SAMPLE];
    size_t sampled = 0;
    for (; sampled < calendar_SAMPLE && sampled < list->size; sampled++) {
        sample[sampled] = calendar_earliest(list, 0);
        calendar_unlink(list, sample[sampled], list->today);
    }
    calendar_list old = *list;
    double suggested = calendar_suggest_days_per_unit(sample, sampled);
    /* Ties can hide every gap. Then the days follow the pages, by a little less than two: a year
     * that kept its length might put two common keys on one page for good. */
    if (suggested == 0)
        suggested = old.days_per_unit * (count > old.mask ? 1.9 : 1 / 1.9);
    calendar_set_days_per_unit(list, suggested);
    list->pages = pages;
    list->mask = count - 1;
    list->today = calendar_day(list, DBL_MAX);
    for (size_t i = 0; i < sampled; i++)
        calendar_link(list, sample[i]);
    calendar_relink(list, &old);
}

/* The least of some numbers, ascending, each with how often it came. */
typedef struct calendar_tally {
    struct {
        double value;
        size_t times;
    } least[calendar_SAMPLE + 1]; /* the last is room for one that drops out */
    size_t count;
} calendar_tally;

static inline void calendar_add_to_tally(calendar_tally *tally, double value) {
    size_t at = tally->count;
    while (at > 0 && list_less(value, tally->least[at - 1].value))
        at--;
    if (at > 0 && tally->least[at - 1].value >= value) {
        tally->least[at - 1].times++;
        return;
    }
    memmove(&tally->least[at + 1], &tally->least[at], (tally->count - at) * sizeof *tally->least);
    tally->least[at].value = value;
    tally->least[at].times = 1;
    tally->count += tally->count < calendar_SAMPLE;
}

/* Takes the earliest different keys, and shares the gap after each among the records that have that
 * key. One crowded instant or one wide gap cannot move the median of those shares. For random
 * arrivals 4.3 medians are Brown's three means. Returns 0 if the keys suggest no usable width. */
static inline double calendar_measure_days_per_unit(const calendar_list *list) {
    calendar_tally keys, shares;
    keys.count = shares.count = 0;
    for (size_t page = 0; page <= list->mask; page++)
        for (const calendar_node *node = list->pages[page].first; node; node = node->next)
            calendar_add_to_tally(&keys, node->record.key);
    if (keys.count < 2)
        return 0;
    for (size_t i = 0; i + 1 < keys.count; i++)
        calendar_add_to_tally(&shares, (keys.least[i + 1].value - keys.least[i].value) /
                                           (double)keys.least[i].times);
    size_t middle = 0;
    for (size_t seen = shares.least[0].times; 2 * seen < keys.count - 1;)
        seen += shares.least[++middle].times;
    double median = shares.least[middle].value;
    return median > DBL_MIN && median < DBL_MAX / 5 ? 1 / (4.3 * median) : 0;
}

/* Counts a long search for `key`. Once those have cost several times as much as a new calendar, and
 * are the rule and not the exception, the width is measured again. It changes only if it is out by
 * more than twice. */
calendar_COLD LIST_RARE void calendar_count_long_search(calendar_list *list, double key,
                                                        uint64_t passed) {
    list->passed += passed;
    if (list->passed / list->patience < list->size)
        return;
    bool slow = list->passed / calendar_LONG_SEARCH > list->inserts;
    list->passed = list->inserts = 0;
    if (!slow)
        return;
    double measured = calendar_measure_days_per_unit(list);
    double magnitude = key < 0 ? -key : key;
    if (measured * magnitude > 0x1p53) /* narrower days could not be counted as far as this key */
        measured = 0x1p53 / magnitude;
    bool differs = measured / 2 > list->days_per_unit || measured < list->days_per_unit / 2;
    calendar_page *pages = measured > 0 && differs ? calendar_blank_pages(list->mask + 1) : NULL;
    list->patience = pages ? (uint64_t)calendar_PATIENCE : 2 * list->patience;
    if (!pages)
        return;
    calendar_list old = *list;
    list->pages = pages;
    calendar_set_days_per_unit(list, measured);
    list->today = UINT64_MAX;
    calendar_relink(list, &old);
}

/* calendar_earliest, with its search counted. That passes each page at most twice. */
LIST_RARE calendar_node *calendar_search_on(calendar_list *list, size_t empty_days) {
    uint64_t from = list->today;
    calendar_node *node = calendar_earliest(list, empty_days);
    uint64_t days = list->today - from;
    if (list->mask >= calendar_LONG_SEARCH)
        calendar_count_long_search(list, node->record.key,
                                   days > list->mask ? 2 * list->mask : days);
    return node;
}

static inline calendar_node *calendar_find_front(calendar_list *list) {
    size_t last = list->mask % calendar_LONG_SEARCH;
    calendar_node *node = calendar_leaf(list, 0, last);
    return node ? node : calendar_search_on(list, last + 1);
}

/* calendar_link, with its search counted. */
static inline void calendar_enter(calendar_list *list, calendar_node *node) {
    size_t passed = calendar_link(list, node);
    list->inserts++;
    if (passed > calendar_LONG_SEARCH)
        calendar_count_long_search(list, node->record.key, passed);
}

static inline list_handle calendar_insert(calendar_list *list, const list_record *record) {
    list_require_key(record->key);
    calendar_node *node = list->spare;
    if (node)
        list->spare = node->next;
    else
        node = (calendar_node *)list_alloc(1, sizeof *node);
    if (!node)
        return LIST_FAILED;
    list_copy(&node->record, record);
    calendar_enter(list, node);
    if (++list->size > 2 * (list->mask + 1))
        calendar_resize(list, 2 * (list->mask + 1));
    return (list_handle)(uintptr_t)node;
}

static inline void calendar_remove(calendar_list *list, calendar_node *node, uint64_t day) {
    calendar_unlink(list, node, day);
    node->next = list->spare;
    list->spare = node;
    size_t half = (list->mask + 1) / 2;
    if (--list->size + calendar_FEWEST_PAGES < half)
        calendar_resize(list, half);
}

static inline bool calendar_front(calendar_list *list, list_record *out) {
    if (list->size == 0)
        return false;
    list_copy(out, &calendar_find_front(list)->record);
    return true;
}

static inline bool calendar_pop_front(calendar_list *list, list_record *out) {
    if (list->size == 0)
        return false;
    calendar_node *node = calendar_find_front(list);
    list_copy(out, &node->record);
    calendar_remove(list, node, list->today);
    return true;
}

/* The record that the handle names, or NULL if its node is a spare. */
static inline const list_record *calendar_find(const calendar_list *list, list_handle handle) {
    const calendar_node *node = (const calendar_node *)(uintptr_t)handle;
    if (!node)
        return NULL;
    const calendar_page *page = &list->pages[calendar_day(list, node->record.key) & list->mask];
    return node->previous || node == page->first ? &node->record : NULL;
}

static inline void calendar_cancel(calendar_list *list, double key, uint64_t id,
                                   list_handle handle) {
    LIST_REQUIRE(list_is_named(calendar_find(list, handle), key, id), LIST_STALE_HANDLE);
    (void)id;
    calendar_node *node = (calendar_node *)(uintptr_t)handle;
    calendar_remove(list, node, calendar_day(list, key));
    node->previous = NULL; /* as in a node that was popped */
}

static inline bool calendar_try_cancel(calendar_list *list, double key, uint64_t id,
                                       list_handle handle) {
    if (!list_has_id(calendar_find(list, handle), id))
        return false;
    calendar_cancel(list, key, id, handle);
    return true;
}

static inline list_handle calendar_reschedule(calendar_list *list, double key, uint64_t id,
                                              list_handle handle, double new_key) {
    LIST_REQUIRE(list_has_id(calendar_find(list, handle), id), LIST_STALE_HANDLE);
    list_require_key(new_key);
    (void)id;
    calendar_node *node = (calendar_node *)(uintptr_t)handle;
    calendar_unlink(list, node, calendar_day(list, key));
    node->record.key = new_key;
    calendar_enter(list, node);
    return handle;
}

static inline void calendar_each(const calendar_list *list, list_each_visitor visitor,
                                 void *context) {
    for (size_t page = 0; page <= list->mask; page++)
        for (const calendar_node *node = list->pages[page].first; node; node = node->next)
            visitor(&node->record, (list_handle)(uintptr_t)node, context);
}

/* Whether every invariant holds, in O(n): each page is a sorted chain, linked both ways, of the
 * records whose days fall on it, no day is before today, and the size is right. */
static inline bool calendar_is_sound(const calendar_list *list) {
    size_t count = 0;
    for (size_t page = 0; page <= list->mask; page++) {
        const calendar_node *previous = NULL;
        for (const calendar_node *node = list->pages[page].first; node; node = node->next) {
            uint64_t day = calendar_day(list, node->record.key);
            if (++count > list->size || node->previous != previous || (day & list->mask) != page ||
                day < list->today || (previous && node->record.key < previous->record.key))
                return false;
            previous = node;
        }
        if (list->pages[page].last != previous)
            return false;
    }
    return count == list->size;
}

#endif
