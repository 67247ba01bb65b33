#include "shim/shim.h"

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <unistd.h>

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
    /* Where processors' numbers have gaps, it warns that its count of them may be wrong. That count
     * is not used, and every worker would repeat the warning. */
    const int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    benchmark::CPUInfo::Get();
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(nowhere);
    benchmark::SystemInfo::Get();
    /* The loader finds each of the library's functions on its first call. Here it does so once,
     * and not in every child. */
    auto nothing = [](void *) {};
    const shim_benchmark idle = {nothing, nothing, nullptr, 1};
    double ns = 0;
    shim_time(&idle, &ns, &ns);
    benchmark::ClearRegisteredBenchmarks();
}

bool shim_time(const shim_benchmark *timed, double *wall_ns, double *cpu_ns) {
    const auto steps = static_cast<benchmark::IterationCount>(timed->steps);
    /* A fresh process faults on the first use of each page, the timer's own included. */
    auto rehearsal = [](benchmark::State &state) {
        while (state.KeepRunningBatch(1))
            continue;
    };
    auto sample = [timed, steps](benchmark::State &state) {
        timed->set_up(timed->context);
        while (state.KeepRunningBatch(steps))
            timed->body(timed->context);
    };
#ifndef __clang_analyzer__ /* which cannot see that the library keeps what is registered */
    benchmark::RegisterBenchmark("rehearsal", rehearsal)->Iterations(1);
    benchmark::RegisterBenchmark("sample", sample)->Iterations(steps)->Unit(benchmark::kNanosecond);
#else
    (void)rehearsal, (void)sample;
#endif
    keeper kept;
    benchmark::RunSpecifiedBenchmarks(&kept);
    if (kept.runs.size() != 2 || kept.runs.back().iterations != steps)
        return false;
    *wall_ns = kept.runs.back().GetAdjustedRealTime();
    *cpu_ns = kept.runs.back().GetAdjustedCPUTime();
    return *wall_ns > 0;
}
