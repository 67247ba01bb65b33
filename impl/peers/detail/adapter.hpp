// What the adapters for C++ containers have in common. The containers keep their own allocator, as
// in their users' programs; its std::bad_alloc becomes the failure that list.h asks for.
#ifndef LISTBENCH_PEERS_ADAPTER_HPP
#define LISTBENCH_PEERS_ADAPTER_HPP

#include <new>

#include "list.h"

namespace peer {

// A record that emplace builds in place, field by field: see list_copy.
struct item : list_record {
    explicit item(const list_record &record) {
        list_copy(this, &record);
    }
};

template <class List> List *create() {
    try {
        return new List;
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

template <class Action> list_handle add(Action action) {
    try {
        action();
        return LIST_ADDED;
    } catch (const std::bad_alloc &) {
        return LIST_FAILED;
    }
}

template <class Sequence> bool front(const Sequence &sequence, list_record *out) {
    if (sequence.empty())
        return false;
    list_copy(out, &sequence.front());
    return true;
}

template <class Sequence> bool pop_front(Sequence &sequence, list_record *out) {
    if (!front(sequence, out))
        return false;
    sequence.pop_front();
    return true;
}

template <class Sequence> bool pop_back(Sequence &sequence, list_record *out) {
    if (sequence.empty())
        return false;
    list_copy(out, &sequence.back());
    sequence.pop_back();
    return true;
}

template <class Sequence> bool at(const Sequence &sequence, size_t index, list_record *out) {
    if (index >= sequence.size())
        return false;
    list_copy(out, &sequence[index]);
    return true;
}

} // namespace peer

#endif
