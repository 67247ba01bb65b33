// Two standard containers in loops that share no code with the suite, to hold its figures against:
// see scripts/measure-peers. Prints the nanoseconds of one step, from one sample of 1,024 records.
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <deque>
#include <queue>
#include <random>
#include <string_view>
#include <vector>

namespace {

constexpr size_t HELD = 1024;

struct record {
    double key;
    uint64_t id;
    record(double key, uint64_t id) : key(key), id(id) {}
};

struct event : record {
    uint64_t sequence;
    event(double key, uint64_t id, uint64_t sequence) : record(key, id), sequence(sequence) {}
    bool operator<(const event &other) const {
        return key > other.key || (key == other.key && sequence > other.sequence);
    }
};

void barrier(const void *container) {
    __asm__ volatile("" : : "r"(container) : "memory");
}

// Both fields of a record that leaves are read.
void use(const record &leaving) {
    __asm__ volatile("" : : "r"(leaving.key), "r"(leaving.id));
}

[[gnu::noinline]] void fifo(std::deque<record> &queue, size_t first, size_t end) {
    for (size_t step = first; step < end; step++) {
        use(queue.front());
        queue.pop_front();
        barrier(&queue);
        queue.emplace_back(static_cast<double>(static_cast<int64_t>(step)), step);
        barrier(&queue);
    }
}

[[gnu::noinline]] void hold(std::priority_queue<event> &events, const double *delays, size_t first,
                            size_t end) {
    for (size_t step = first; step < end; step++) {
        const double now = events.top().key;
        use(events.top());
        events.pop();
        barrier(&events);
        events.emplace(now + delays[step], step, step);
        barrier(&events);
    }
}

// Time spent waiting for the processor is left out.
double processor_ns() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// Steps are numbered from HELD on. The first `count` warm up, and the next `count` are timed.
template <class Loop> double time_a_step(size_t count, Loop loop) {
    loop(HELD, HELD + count);
    const double start = processor_ns();
    loop(HELD + count, HELD + 2 * count);
    return (processor_ns() - start) / static_cast<double>(count);
}

double time_fifo() {
    std::deque<record> queue;
    for (size_t id = 0; id < HELD; id++)
        queue.emplace_back(static_cast<double>(id), id);
    return time_a_step(1000000, [&](size_t first, size_t end) { fifo(queue, first, end); });
}

double time_hold() {
    constexpr size_t count = 20000;
    std::mt19937_64 random(std::random_device{}());
    std::exponential_distribution<double> exponential;
    std::vector<double> delays(HELD + 2 * count);
    for (double &delay : delays)
        delay = exponential(random);
    std::priority_queue<event> events;
    for (size_t id = 0; id < HELD; id++)
        events.emplace(delays[id], id, id);
    return time_a_step(count,
                       [&](size_t first, size_t end) { hold(events, delays.data(), first, end); });
}

} // namespace

int main(int argc, char **argv) {
    const std::string_view workload = argc == 2 ? argv[1] : "";
    if (workload != "fifo" && workload != "hold-exponential") {
        std::fputs("usage: plain_loops fifo|hold-exponential\n", stderr);
        return 2;
    }
    std::printf("%.4f\n", workload == "fifo" ? time_fifo() : time_hold());
}
