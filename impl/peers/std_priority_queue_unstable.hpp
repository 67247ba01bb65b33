// std_priority_queue_unstable: std::priority_queue as most programs use it, comparing keys alone.
//
// Equal keys leave in any order. In return an entry is only the record, and a comparison is one
// instruction. Cancel is lazy: it notes the key and the id in a std::multiset. A noted record is
// dropped when it comes to the top, and all are swept out once they outnumber the others. The
// heap's memory is given back only by destroy.
#ifndef LISTBENCH_STD_PRIORITY_QUEUE_UNSTABLE_HPP
#define LISTBENCH_STD_PRIORITY_QUEUE_UNSTABLE_HPP

#include <algorithm>
#include <queue>
#include <set>
#include <vector>

#include "detail/adapter.hpp"

#define std_priority_queue_unstable_ABOUT "std::priority_queue with no tie-break; lazy cancel"
#define std_priority_queue_unstable_GROUPS (LIST_ORDERED | LIST_CANCEL)
#define std_priority_queue_unstable_TRAITS                                                         \
    (LIST_UNSTABLE_TIES | LIST_COUNTS_COMPARISONS | LIST_NOT_QUICK)

// Copied field by field, since the heap reads an entry straight after it is written: see list_copy.
struct std_priority_queue_unstable_entry : peer::item {
    using self = std_priority_queue_unstable_entry;
    explicit std_priority_queue_unstable_entry(const list_record &record) : item(record) {}
    std_priority_queue_unstable_entry(const self &other) noexcept
        : item(static_cast<const list_record &>(other)) {}
    self &operator=(const self &other) noexcept {
        list_copy(this, &other);
        return *this;
    }
};

struct std_priority_queue_unstable_later {
    bool operator()(const list_record &a, const list_record &b) const {
        return list_less(b.key, a.key);
    }
};

struct std_priority_queue_unstable_list
    : std::priority_queue<std_priority_queue_unstable_entry,
                          std::vector<std_priority_queue_unstable_entry>,
                          std_priority_queue_unstable_later> {
    std::multiset<std::pair<double, uint64_t>> cancelled;

    // Whether the record was cancelled. If so, the note of that is used up.
    bool take_note(const list_record &record) {
        const auto note = cancelled.find({record.key, record.id});
        return note != cancelled.end() && (cancelled.erase(note), true);
    }

    // Removes every cancelled record, and also the one with this id, if it is given.
    __attribute__((noinline)) void sweep(const uint64_t *id) {
        const auto unwanted = [&](const list_record &held) {
            return take_note(held) || (id && held.id == *id);
        };
        c.erase(std::remove_if(c.begin(), c.end(), unwanted), c.end());
        std::make_heap(c.begin(), c.end(), comp);
    }
};

static inline std_priority_queue_unstable_list *std_priority_queue_unstable_create() {
    return peer::create<std_priority_queue_unstable_list>();
}

static inline void std_priority_queue_unstable_destroy(std_priority_queue_unstable_list *list) {
    delete list;
}

static inline size_t
std_priority_queue_unstable_size(const std_priority_queue_unstable_list *list) {
    return list->size() - list->cancelled.size();
}

static inline list_handle std_priority_queue_unstable_insert(std_priority_queue_unstable_list *list,
                                                             const list_record *record) {
    // A note could not tell this record from a cancelled one that differs only in its payload, or
    // in the sign of its zero.
    if ((LIST_RECORD_BYTES > 16 || record->key == 0) &&
        list->cancelled.count({record->key, record->id}))
        list->sweep(nullptr);
    return peer::add([&] { list->emplace(*record); });
}

static inline bool std_priority_queue_unstable_front(std_priority_queue_unstable_list *list,
                                                     list_record *out) {
    while (!list->cancelled.empty() &&
           !list_less(list->top().key, list->cancelled.begin()->first) &&
           list->take_note(list->top()))
        list->pop();
    if (list->empty())
        return false;
    list_copy(out, &list->top());
    return true;
}

static inline bool std_priority_queue_unstable_pop_front(std_priority_queue_unstable_list *list,
                                                         list_record *out) {
    if (!std_priority_queue_unstable_front(list, out))
        return false;
    list->pop();
    return true;
}

static inline void std_priority_queue_unstable_cancel(std_priority_queue_unstable_list *list,
                                                      double key, uint64_t id, list_handle) {
    if (2 * list->cancelled.size() > list->size() ||
        !peer::add([&] { list->cancelled.emplace(key, id); }))
        list->sweep(&id);
}

#endif
