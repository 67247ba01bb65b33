/* The operations of Dijkstra's algorithm, made beforehand and carried out as a trace is.
 *
 * One search follows another, each on a new random graph, and each goes on from the distance at
 * which the last ended. A node has four edges, with whole lengths. The graph has so many nodes that
 * the queue just reaches n records, and an edge that would take it further is left out. Every
 * search has the same number of steps, so that a sample spans whole searches. */
#if defined(LOOP_PATTERN)
LOOP_PATTERN(shortest_paths, LIST_ORDERED | LIST_CANCEL, NULL)
#elif defined(LOOP_MAKES_INPUT)

enum { EDGES_PER_NODE = 4, LONGEST_EDGE = 100000, SEARCH_STEPS_PER_RECORD = 3 };

static const workload loop_shortest_paths_workloads[] = {
    {"shortest-paths", "Dijkstra's algorithm on a sparse graph, whose queue peaks at n",
     .cycle = SEARCH_STEPS_PER_RECORD, .warm_up = SEARCH_STEPS_PER_RECORD},
};

static uint32_t graph_nodes(size_t n) {
    return (uint32_t)(n * 12 / 5 + 1);
}

static input_shape loop_shortest_paths_shape(const input_order *order) {
    const uint32_t nodes = graph_nodes(order->n);
    input_shape shape = recording_shape(order, 0, nodes, nodes);
    shape.work_bytes += nodes * sizeof(bool);
    return shape;
}

/* A search may queue a node, or shorten its way, as often as it has steps. The graph is drawn as it
 * is met, since the edges of each node are followed only once. */
static void search_graph(recording *queue, rng *random, size_t n, bool *settled) {
    const uint32_t nodes = graph_nodes(n);
    size_t steps = SEARCH_STEPS_PER_RECORD * n;
    while ((steps > 0 || queue->held > 0) && !recording_is_full(queue)) {
        if (queue->held == 0) { /* the start, or all that the source reaches is settled */
            memset(settled, 0, nodes * sizeof *settled);
            recording_insert(queue, rng_below(random, nodes), queue->now);
            steps--;
        }
        settled[recording_pop(queue)] = true;
        for (int edge = 0; edge < EDGES_PER_NODE && steps > 0; edge++) {
            const uint32_t node = rng_below(random, nodes);
            const double distance = queue->now + 1 + rng_below(random, LONGEST_EDGE);
            const bool queued = recording_holds(queue, node);
            if (queued ? distance >= recording_key(queue, node) : settled[node] || queue->held == n)
                continue;
            if (queued)
                recording_reschedule(queue, node, distance);
            else
                recording_insert(queue, node, distance);
            steps--;
        }
    }
}

static void loop_shortest_paths_generate(const input_order *order, const loop_input *in) {
    const uint32_t nodes = graph_nodes(order->n);
    rng random = rng_stream(order->seed, STREAM_VALUES);
    recording queue = recording_start(in, nodes, nodes);
    bool *settled = (bool *)in->work + recording_shape(order, 0, nodes, nodes).work_bytes;
    while (!recording_is_full(&queue))
        search_graph(&queue, &random, order->n, settled);
}

#else

#define loop_shortest_paths_set_up loop_trace_set_up
#define loop_shortest_paths_run loop_trace_run

#endif
