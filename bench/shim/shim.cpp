#include "shim/shim.h"

#include <benchmark/benchmark.h>

namespace {

/* Keeps the result, and prints nothing. */
struct keeper : benchmark::BenchmarkReporter {
    std::vector<Run> runs;

    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &reported) override {
        runs.insert(runs.end(), reported.begin(), reported.end());
    }
};

} // namespace

void shim_start(void) {
    static char name[] = "listbench";
    static char *arguments[] = {name, nullptr};
    int count = 1;
    benchmark::Initialize(&count, arguments);
    benchmark::CPUInfo::Get();
    benchmark::SystemInfo::Get();
}

bool shim_time(const shim_benchmark *it, double *wall_ns, double *cpu_ns) {
    const auto steps = static_cast<benchmark::IterationCount>(it->steps);
    auto sample = [it, steps](benchmark::State &state) {
        it->set_up(it->context);
        while (state.KeepRunningBatch(steps))
            it->body(it->context);
    };
#ifndef __clang_analyzer__ /* which cannot see that the library keeps what is registered */
    benchmark::RegisterBenchmark("sample", sample)->Iterations(steps)->Unit(benchmark::kNanosecond);
#else
    (void)sample;
#endif
    keeper kept;
    benchmark::RunSpecifiedBenchmarks(&kept);
    if (kept.runs.size() != 1 || kept.runs[0].iterations != steps)
        return false;
    *wall_ns = kept.runs[0].GetAdjustedRealTime();
    *cpu_ns = kept.runs[0].GetAdjustedCPUTime();
    return *wall_ns > 0;
}
