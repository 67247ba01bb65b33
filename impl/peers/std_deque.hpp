// std_deque: the C++ library's std::deque, which is also what std::queue uses.
//
// Records are built in place. The deque gives a block back as soon as it is empty.
#ifndef LISTBENCH_STD_DEQUE_HPP
#define LISTBENCH_STD_DEQUE_HPP

#include <deque>

#include "detail/adapter.hpp"

#define std_deque_ABOUT "std::deque"
#define std_deque_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_WALK)

using std_deque_list = std::deque<peer::item>;

static inline std_deque_list *std_deque_create() {
    return peer::create<std_deque_list>();
}

static inline void std_deque_destroy(std_deque_list *list) {
    delete list;
}

static inline size_t std_deque_size(const std_deque_list *list) {
    return list->size();
}

static inline list_handle std_deque_push_back(std_deque_list *list, const list_record *record) {
    return peer::add([&] { list->emplace_back(*record); });
}

static inline list_handle std_deque_push_front(std_deque_list *list, const list_record *record) {
    return peer::add([&] { list->emplace_front(*record); });
}

static inline bool std_deque_front(std_deque_list *list, list_record *out) {
    return peer::front(*list, out);
}

static inline bool std_deque_pop_front(std_deque_list *list, list_record *out) {
    return peer::pop_front(*list, out);
}

static inline bool std_deque_pop_back(std_deque_list *list, list_record *out) {
    return peer::pop_back(*list, out);
}

static inline bool std_deque_at(const std_deque_list *list, size_t index, list_record *out) {
    return peer::at(*list, index, out);
}

static inline void std_deque_visit(const std_deque_list *list, list_visitor visitor,
                                   void *context) {
    for (const list_record &record : *list)
        visitor(&record, context);
}

#endif
