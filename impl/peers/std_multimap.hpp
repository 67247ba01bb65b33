// std_multimap: the C++ library's balanced search tree.
//
// A new key goes after its equals, so ties are stable with no sequence number. The handle is the
// iterator. A record's memory is given back as it leaves, so try_cancel goes by key and id.
#ifndef LISTBENCH_STD_MULTIMAP_HPP
#define LISTBENCH_STD_MULTIMAP_HPP

#include <map>
#include <type_traits>

#include "detail/adapter.hpp"

#define std_multimap_ABOUT "std::multimap; cancel erases by iterator"
#define std_multimap_GROUPS                                                                        \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESCHEDULES | LIST_EACH)
#define std_multimap_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES | LIST_NOT_QUICK)

// All of a record but its key, which the map holds.
struct std_multimap_rest {
    explicit std_multimap_rest(const list_record &record) {
        memcpy(bytes, reinterpret_cast<const unsigned char *>(&record) + sizeof record.key,
               sizeof bytes);
    }
    void copy_to(list_record *record) const {
        memcpy(reinterpret_cast<unsigned char *>(record) + sizeof record->key, bytes, sizeof bytes);
    }
    alignas(uint64_t) unsigned char bytes[sizeof(list_record) - sizeof(double)];
};

struct std_multimap_less {
    bool operator()(double a, double b) const {
        return list_less(a, b);
    }
};

using std_multimap_list = std::multimap<double, std_multimap_rest, std_multimap_less>;

static_assert(std::is_trivially_copyable_v<std_multimap_list::const_iterator> &&
                  sizeof(std_multimap_list::const_iterator) <= sizeof(list_handle),
              "an iterator must fit in a handle");

static inline list_handle std_multimap_handle(std_multimap_list::const_iterator place) {
    list_handle handle = LIST_FAILED;
    memcpy(&handle, &place, sizeof place);
    return handle;
}

static inline std_multimap_list::const_iterator std_multimap_place(list_handle handle) {
    std_multimap_list::const_iterator place;
    memcpy(static_cast<void *>(&place), &handle, sizeof place);
    return place;
}

static inline std_multimap_list *std_multimap_create() {
    return peer::create<std_multimap_list>();
}

static inline void std_multimap_destroy(std_multimap_list *list) {
    delete list;
}

static inline size_t std_multimap_size(const std_multimap_list *list) {
    return list->size();
}

static inline list_handle std_multimap_insert(std_multimap_list *list, const list_record *record) {
    list_handle handle = LIST_FAILED;
    peer::add([&] { handle = std_multimap_handle(list->emplace(record->key, *record)); });
    return handle;
}

static inline bool std_multimap_front(std_multimap_list *list, list_record *out) {
    if (list->empty())
        return false;
    out->key = list->begin()->first;
    list->begin()->second.copy_to(out);
    return true;
}

static inline bool std_multimap_pop_front(std_multimap_list *list, list_record *out) {
    if (!std_multimap_front(list, out))
        return false;
    list->erase(list->begin());
    return true;
}

static inline void std_multimap_cancel(std_multimap_list *list, double, uint64_t,
                                       list_handle handle) {
    list->erase(std_multimap_place(handle));
}

static inline bool std_multimap_try_cancel(std_multimap_list *list, double key, uint64_t id,
                                           list_handle) {
    for (auto [place, end] = list->equal_range(key); place != end; ++place)
        if (memcmp(place->second.bytes, &id, sizeof id) == 0) {
            list->erase(place);
            return true;
        }
    return false;
}

// The node is taken out and put back, so nothing is allocated.
static inline list_handle std_multimap_reschedule(std_multimap_list *list, double, uint64_t,
                                                  list_handle handle, double new_key) {
    auto node = list->extract(std_multimap_place(handle));
    node.key() = new_key;
    return std_multimap_handle(list->insert(std::move(node)));
}

static inline void std_multimap_each(const std_multimap_list *list, list_each_visitor visitor,
                                     void *context) {
    list_record record;
    for (auto place = list->begin(); place != list->end(); ++place) {
        record.key = place->first;
        place->second.copy_to(&record);
        visitor(&record, std_multimap_handle(place), context);
    }
}

#endif
