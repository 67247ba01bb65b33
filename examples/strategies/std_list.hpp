// An existing C++ container, wrapped as a strategy: listbench check std_list.hpp
#pragma once

#include <list>

#include "list.h"

#define std_list_ABOUT "std::list"
#define std_list_GROUPS LIST_QUEUE
#define std_list_TRAITS LIST_ALLOC_FATAL // it throws

using std_list_list = std::list<list_record>;

inline std_list_list *std_list_create() {
    return new std_list_list;
}

inline void std_list_destroy(std_list_list *list) {
    delete list;
}

inline size_t std_list_size(const std_list_list *list) {
    return list->size();
}

inline list_handle std_list_push_back(std_list_list *list, const list_record *record) {
    list_copy(&list->emplace_back(), record);
    return LIST_ADDED;
}

inline bool std_list_front(std_list_list *list, list_record *out) {
    if (list->empty())
        return false;
    list_copy(out, &list->front());
    return true;
}

inline bool std_list_pop_front(std_list_list *list, list_record *out) {
    if (!std_list_front(list, out))
        return false;
    list->pop_front();
    return true;
}
