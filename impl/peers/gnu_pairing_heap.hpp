// gnu_pairing_heap: the pairing heap of libstdc++'s policy-based containers, a node to a record.
//
// A sequence number keeps ties stable. The handle is the node's address, and cancel erases the node
// at once. A record's memory is given back as it leaves, so try_cancel cannot trust the handle and
// searches the heap: O(n).
#ifndef LISTBENCH_GNU_PAIRING_HEAP_HPP
#define LISTBENCH_GNU_PAIRING_HEAP_HPP

#include <ext/pb_ds/priority_queue.hpp>

#include "detail/event.hpp"

#define gnu_pairing_heap_ABOUT "GNU's pairing heap; a sequence number breaks ties; cancel erases"
#define gnu_pairing_heap_GROUPS                                                                    \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESCHEDULES | LIST_EACH)
#define gnu_pairing_heap_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES | LIST_NOT_QUICK)

struct gnu_pairing_heap_list {
    using heap_type =
        __gnu_pbds::priority_queue<peer::event, peer::later, __gnu_pbds::pairing_heap_tag>;
    using place = heap_type::point_iterator;
    using node_pointer = decltype(place::m_p_nd);

    heap_type heap;
    uint64_t last_number = 0;
};

static inline gnu_pairing_heap_list *gnu_pairing_heap_create() {
    return peer::create<gnu_pairing_heap_list>();
}

// The heap's destructor recurses as deep as the tree, and falling keys make that a chain long
// enough to overflow the stack. Popping does not recurse.
static inline void gnu_pairing_heap_destroy(gnu_pairing_heap_list *list) {
    while (!list->heap.empty())
        list->heap.pop();
    delete list;
}

static inline size_t gnu_pairing_heap_size(const gnu_pairing_heap_list *list) {
    return list->heap.size();
}

static inline list_handle gnu_pairing_heap_insert(gnu_pairing_heap_list *list,
                                                  const list_record *record) {
    list_handle handle = LIST_FAILED;
    peer::add([&] {
        handle =
            reinterpret_cast<uintptr_t>(list->heap.push({*record, ++list->last_number}).m_p_nd);
    });
    return handle;
}

static inline bool gnu_pairing_heap_front(gnu_pairing_heap_list *list, list_record *out) {
    if (list->heap.empty())
        return false;
    list_copy(out, &list->heap.top());
    return true;
}

static inline bool gnu_pairing_heap_pop_front(gnu_pairing_heap_list *list, list_record *out) {
    if (!gnu_pairing_heap_front(list, out))
        return false;
    list->heap.pop();
    return true;
}

static inline void gnu_pairing_heap_cancel(gnu_pairing_heap_list *list, double, uint64_t,
                                           list_handle handle) {
    auto node =
        reinterpret_cast<gnu_pairing_heap_list::node_pointer>(static_cast<uintptr_t>(handle));
    list->heap.erase(gnu_pairing_heap_list::place(node));
}

static inline bool gnu_pairing_heap_try_cancel(gnu_pairing_heap_list *list, double key, uint64_t id,
                                               list_handle handle) {
    for (auto at = list->heap.begin(), end = list->heap.end(); at != end; ++at)
        if (reinterpret_cast<uintptr_t>(at.m_p_nd) == handle && at->id == id) {
            gnu_pairing_heap_cancel(list, key, id, handle);
            return true;
        }
    return false;
}

static inline list_handle gnu_pairing_heap_reschedule(gnu_pairing_heap_list *list, double, uint64_t,
                                                      list_handle handle, double new_key) {
    const gnu_pairing_heap_list::place at(
        reinterpret_cast<gnu_pairing_heap_list::node_pointer>(static_cast<uintptr_t>(handle)));
    peer::event moved(*at, ++list->last_number);
    moved.key = new_key;
    list->heap.modify(at, moved);
    return handle;
}

static inline void gnu_pairing_heap_each(const gnu_pairing_heap_list *list,
                                         list_each_visitor visitor, void *context) {
    for (auto at = list->heap.begin(), end = list->heap.end(); at != end; ++at)
        visitor(&*at, reinterpret_cast<uintptr_t>(at.m_p_nd), context);
}

#endif
