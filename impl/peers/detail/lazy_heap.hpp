// An event list made from a heap that has neither stable ties nor removal.
//
// Each record gets a rising sequence number, which breaks ties and is its handle. Cancel only marks
// that number. A marked record is dropped when it comes to the top, and all are swept out once
// there are as many marks as there were records at the last sweep. A program that never cancels
// pays one well-predicted branch for each pop, and no memory. Nothing says which numbers have been
// popped, so try_cancel searches the heap: O(n).
#ifndef LISTBENCH_PEERS_LAZY_HEAP_HPP
#define LISTBENCH_PEERS_LAZY_HEAP_HPP

#include <algorithm>
#include <vector>

#include "event.hpp"

namespace peer {

// A set of numbers above 0 in one flat table, since std::unordered_set allocates for each.
class marks {
  public:
    bool full() const {
        return room == 0;
    }

    // Empties the set, and makes room for `count` numbers. If that throws, the set is full.
    void reset(size_t count) {
        room = 0;
        for (bits = 1; (size_t{1} << bits) < 2 * count;)
            bits++;
        table.assign(size_t{1} << bits, 0);
        room = count;
    }

    void add(uint64_t number) {
        table[find(number)] = number;
        room--;
    }

    bool has(uint64_t number) const {
        return table[find(number)] != 0;
    }

  private:
    size_t find(uint64_t number) const {
        size_t slot = number * 0x9E3779B97F4A7C15u >> (64 - bits);
        while (table[slot] != 0 && table[slot] != number)
            slot = (slot + 1) & (table.size() - 1);
        return slot;
    }

    std::vector<uint64_t> table;
    size_t room = 0;
    unsigned bits = 0;
};

// Heap is a priority queue of events, the earliest on top, that also has begin(), end() and
// remove_if(predicate).
template <class Heap> class lazy_heap {
  public:
    size_t size() const {
        return heap.size() - dead;
    }

    list_handle insert(const list_record &record) {
        uint64_t number = ++last_number;
        return add([&] { heap.emplace(record, number); }) ? number : LIST_FAILED;
    }

    bool front(list_record *out) {
        for (; dead > 0 && cancelled.has(heap.top().sequence); dead--)
            heap.pop();
        if (heap.empty())
            return false;
        list_copy(out, &heap.top());
        return true;
    }

    bool pop_front(list_record *out) {
        if (!front(out))
            return false;
        heap.pop();
        return true;
    }

    void cancel(uint64_t number) {
        if (cancelled.full())
            return sweep(number);
        cancelled.add(number);
        dead++;
    }

    bool try_cancel(uint64_t number) {
        auto has_number = [&](const event &held) { return held.sequence == number; };
        if (std::none_of(heap.begin(), heap.end(), has_number) ||
            (dead > 0 && cancelled.has(number)))
            return false;
        cancel(number);
        return true;
    }

    void each(list_each_visitor visitor, void *context) const {
        for (const event &held : heap)
            if (dead == 0 || !cancelled.has(held.sequence))
                visitor(&held, held.sequence, context);
    }

  private:
    // Removes every marked record, and the one numbered `also`.
    __attribute__((noinline)) void sweep(uint64_t also) {
        heap.remove_if([&](const event &held) {
            return held.sequence == also || (dead > 0 && cancelled.has(held.sequence));
        });
        dead = 0;
        // Without room for marks, the next cancel sweeps again.
        add([&] { cancelled.reset(std::max<size_t>(heap.size(), 16)); });
    }

    Heap heap;
    size_t dead = 0; // marked, and still in the heap
    uint64_t last_number = 0;
    marks cancelled;
};

} // namespace peer

#endif
