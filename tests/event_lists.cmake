# unit/event_lists.c again, without vector instructions and assembly.
listbench_add_test(event_lists-portable unit/event_lists.c)
target_compile_definitions(test-event_lists-portable PRIVATE ladder_PORTABLE dary_heap_PORTABLE)
