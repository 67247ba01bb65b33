// boost_circular_buffer: Boost's circular_buffer, whose capacity is doubled when it is full, since
// it would otherwise overwrite its oldest record. Memory is given back only by destroy.
#ifndef LISTBENCH_BOOST_CIRCULAR_BUFFER_HPP
#define LISTBENCH_BOOST_CIRCULAR_BUFFER_HPP

#include <boost/circular_buffer.hpp>

#include "detail/adapter.hpp"

#define boost_circular_buffer_ABOUT "boost::circular_buffer, doubled when full"
#define boost_circular_buffer_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_WALK)
#define boost_circular_buffer_TRAITS LIST_NOT_QUICK

using boost_circular_buffer_list = boost::circular_buffer<list_record>;

static inline boost_circular_buffer_list *boost_circular_buffer_create() {
    return peer::create<boost_circular_buffer_list>();
}

static inline void boost_circular_buffer_destroy(boost_circular_buffer_list *list) {
    delete list;
}

static inline size_t boost_circular_buffer_size(const boost_circular_buffer_list *list) {
    return list->size();
}

LIST_RARE bool boost_circular_buffer_grow(boost_circular_buffer_list *list) {
    return peer::add([&] { list->set_capacity(list->empty() ? 4 : 2 * list->size()); });
}

static inline list_handle boost_circular_buffer_push_back(boost_circular_buffer_list *list,
                                                          const list_record *record) {
    if (list->full() && !boost_circular_buffer_grow(list))
        return LIST_FAILED;
    list->push_back(*record);
    return LIST_ADDED;
}

static inline list_handle boost_circular_buffer_push_front(boost_circular_buffer_list *list,
                                                           const list_record *record) {
    if (list->full() && !boost_circular_buffer_grow(list))
        return LIST_FAILED;
    list->push_front(*record);
    return LIST_ADDED;
}

static inline bool boost_circular_buffer_front(boost_circular_buffer_list *list, list_record *out) {
    return peer::front(*list, out);
}

static inline bool boost_circular_buffer_pop_front(boost_circular_buffer_list *list,
                                                   list_record *out) {
    return peer::pop_front(*list, out);
}

static inline bool boost_circular_buffer_pop_back(boost_circular_buffer_list *list,
                                                  list_record *out) {
    return peer::pop_back(*list, out);
}

static inline bool boost_circular_buffer_at(const boost_circular_buffer_list *list, size_t index,
                                            list_record *out) {
    return peer::at(*list, index, out);
}

// The two contiguous parts are quicker to read than the iterator is.
static inline void boost_circular_buffer_visit(const boost_circular_buffer_list *list,
                                               list_visitor visitor, void *context) {
    for (auto [records, count] : {list->array_one(), list->array_two()})
        for (size_t i = 0; i < count; i++)
            visitor(&records[i], context);
}

#endif
