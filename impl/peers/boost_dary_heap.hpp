// boost_dary_heap: Boost.Heap's d_ary_heap with four children to a node, holding records by value.
//
// A sequence number keeps ties stable, and cancel is lazy, by handle: see detail/lazy_heap.hpp.
// Boost's mutable form can erase, but every program would pay for it with a list node per record.
// A sweep needs memory for a second heap, and gives back that of the first.
#ifndef LISTBENCH_BOOST_DARY_HEAP_HPP
#define LISTBENCH_BOOST_DARY_HEAP_HPP

#include <boost/heap/d_ary_heap.hpp>
#include <cmath>

#include "detail/lazy_heap.hpp"

#define boost_dary_heap_ABOUT "Boost's 4-ary heap; a sequence number breaks ties; lazy cancel"
#define boost_dary_heap_GROUPS (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_EACH)
#define boost_dary_heap_TRAITS (LIST_COUNTS_COMPARISONS | LIST_ALLOC_FATAL | LIST_NOT_QUICK)

// Written so that the earliest child is picked without a branch. That nearly halves the time while
// the heap fits in the cache. Far beyond it, the branches of std_priority_queue do better.
struct boost_dary_heap_later {
    bool operator()(const peer::event &a, const peer::event &b) const {
        list_count_comparisons(1);
        return __builtin_expect(std::islessgreater(a.key, b.key), true) ? a.key > b.key
                                                                        : a.sequence > b.sequence;
    }
};

struct boost_dary_heap_heap : boost::heap::d_ary_heap<peer::event, boost::heap::arity<4>,
                                                      boost::heap::compare<boost_dary_heap_later>> {
    template <class Predicate> void remove_if(Predicate unwanted) {
        boost_dary_heap_heap kept;
        kept.reserve(size());
        for (const peer::event &held : *this)
            if (!unwanted(held))
                kept.push(held);
        swap(kept);
    }
};

using boost_dary_heap_list = peer::lazy_heap<boost_dary_heap_heap>;

static inline boost_dary_heap_list *boost_dary_heap_create() {
    return peer::create<boost_dary_heap_list>();
}

static inline void boost_dary_heap_destroy(boost_dary_heap_list *list) {
    delete list;
}

static inline size_t boost_dary_heap_size(const boost_dary_heap_list *list) {
    return list->size();
}

static inline list_handle boost_dary_heap_insert(boost_dary_heap_list *list,
                                                 const list_record *record) {
    return list->insert(*record);
}

static inline bool boost_dary_heap_front(boost_dary_heap_list *list, list_record *out) {
    return list->front(out);
}

static inline bool boost_dary_heap_pop_front(boost_dary_heap_list *list, list_record *out) {
    return list->pop_front(out);
}

static inline void boost_dary_heap_cancel(boost_dary_heap_list *list, double, uint64_t,
                                          list_handle handle) {
    list->cancel(handle);
}

static inline bool boost_dary_heap_try_cancel(boost_dary_heap_list *list, double, uint64_t,
                                              list_handle handle) {
    return list->try_cancel(handle);
}

static inline void boost_dary_heap_each(const boost_dary_heap_list *list, list_each_visitor visitor,
                                        void *context) {
    list->each(visitor, context);
}

#endif
