/* The array strategies lay out their rows as the textbooks draw them. */
#include "support/unit.h"

#include "doubly_las.h"
#include "index_linked.h"
#include "parallel_arrays.h"
#include "ring.h"
#include "shift_array.h"

#define RECORD(number) (&(list_record){(number), (number)})

static void assert_ends(list_layout layout, size_t head, size_t tail) {
    assert_int_equal(layout.head, head);
    assert_int_equal(layout.tail, tail);
}

static void assert_row(list_row row, uint64_t id, size_t previous, size_t next) {
    assert_int_equal(row.record->id, id);
    assert_int_equal(row.previous, previous);
    assert_int_equal(row.next, next);
}

/* Banks et al., example 3.7: truck i is in row i, and trucks 3, 2 and 4 wait for the scale. */
TEST(index_linked_holds_the_weigh_queue) {
    index_linked_list *list = index_linked_create();
    list_record out = {0, 0};
    assert_non_null(list);
    assert_int_equal(index_linked_push_back(list, RECORD(1)), 1);
    assert_true(index_linked_pop_front(list, &out));
    assert_int_equal(index_linked_push_back(list, RECORD(2)), 2);
    assert_int_equal(index_linked_push_front(list, RECORD(3)), 3);
    assert_int_equal(index_linked_push_back(list, RECORD(4)), 4);
    assert_ends(index_linked_layout(list), 3, 4);
    assert_row(index_linked_row(list, 3), 3, 0, 2);
    assert_row(index_linked_row(list, 2), 2, 0, 4);
    assert_row(index_linked_row(list, 4), 4, 0, 0);

    assert_true(index_linked_pop_front(list, &out));
    assert_ends(index_linked_layout(list), 2, 4);
    assert_int_equal(index_linked_push_back(list, RECORD(5)), 5);
    assert_ends(index_linked_layout(list), 2, 5);
    assert_row(index_linked_row(list, 4), 4, 0, 5);
    assert_row(index_linked_row(list, 5), 5, 0, 0);
    index_linked_destroy(list);
}

TEST(singly_linked_rows_are_new_then_freed_then_grown) {
    static const list_handle rows[] = {1, 2, 3, 4, 5, 6, 7, 8, 2, 1, 9};
    index_linked_list *linked = index_linked_create();
    parallel_arrays_list *parallel = parallel_arrays_create();
    list_record out = {0, 0};
    assert_true(linked && parallel);
    for (unsigned i = 0; i < sizeof rows / sizeof *rows; i++) {
        assert_int_equal(index_linked_push_back(linked, RECORD(i)), rows[i]);
        assert_int_equal(parallel_arrays_push_back(parallel, RECORD(i)), rows[i]);
        if (i < 2)
            assert_true(index_linked_pop_front(linked, &out) &&
                        parallel_arrays_pop_front(parallel, &out));
    }
    index_linked_destroy(linked);
    parallel_arrays_destroy(parallel);
}

/* Law and Kelton, chapter 2. */
TEST(doubly_las_takes_the_row_freed_last) {
    doubly_las_list *list = doubly_las_create();
    list_record out = {0, 0};
    assert_non_null(list);
    assert_int_equal(doubly_las_push_back(list, RECORD(5)), 1);
    assert_int_equal(doubly_las_push_back(list, RECORD(10)), 2);
    assert_int_equal(doubly_las_push_back(list, RECORD(15)), 3);
    assert_true(doubly_las_pop_front(list, &out));
    assert_int_equal(doubly_las_layout(list).available, 1);
    assert_int_equal(doubly_las_row(list, 1).next, 4);
    assert_int_equal(doubly_las_push_back(list, RECORD(25)), 1);
    assert_ends(doubly_las_layout(list), 2, 1);
    assert_row(doubly_las_row(list, 2), 10, 0, 3);
    assert_row(doubly_las_row(list, 3), 15, 2, 1);
    assert_row(doubly_las_row(list, 1), 25, 3, 0);

    assert_int_equal(doubly_las_push_back(list, RECORD(40)), 4);
    assert_true(doubly_las_pop_front(list, &out));
    assert_int_equal(doubly_las_push_back(list, RECORD(50)), 2);
    doubly_las_destroy(list);
}

TEST(shift_array_keeps_its_front_in_row_1) {
    shift_array_list *list = shift_array_create();
    list_record out = {0, 0};
    assert_non_null(list);
    assert_ends(shift_array_layout(list), 0, 0);
    for (unsigned id = 1; id <= 3; id++)
        assert_true(shift_array_push_back(list, RECORD(id)));
    assert_true(shift_array_pop_front(list, &out));
    assert_ends(shift_array_layout(list), 1, 2);
    assert_row(shift_array_row(list, 1), 2, 0, 0);
    assert_row(shift_array_row(list, 2), 3, 0, 0);
    shift_array_destroy(list);
}

TEST(ring_wraps_round_to_row_1) {
    ring_list *list = ring_create();
    list_record out = {0, 0};
    assert_non_null(list);
    assert_ends(ring_layout(list), 0, 0);
    for (unsigned id = 1; id <= 6; id++) {
        assert_true(ring_push_back(list, RECORD(id)));
        if (id <= 2)
            assert_true(ring_pop_front(list, &out));
    }
    assert_ends(ring_layout(list), 3, 1);
    assert_row(ring_row(list, 3), 3, 0, 0);
    assert_row(ring_row(list, 1), 6, 0, 0);
    ring_destroy(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(index_linked_holds_the_weigh_queue),
        cmocka_unit_test(singly_linked_rows_are_new_then_freed_then_grown),
        cmocka_unit_test(doubly_las_takes_the_row_freed_last),
        cmocka_unit_test(shift_array_keeps_its_front_in_row_1),
        cmocka_unit_test(ring_wraps_round_to_row_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
