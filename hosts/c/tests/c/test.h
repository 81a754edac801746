// Assertions, and short ways to lay out a world.

#ifndef TEST_H
#define TEST_H

#include <beltwork.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

#define CHECK(holds) expect_equal(!!(holds), 1, #holds, __FILE__, __LINE__)
#define EQUAL(got, wanted) expect_equal((int64_t)(got), (int64_t)(wanted), #got, __FILE__, __LINE__)
#define OK(call) EQUAL(call, BW_STATUS_OK)
#define ABSENT(call) EQUAL(call, BW_STATUS_NOT_FOUND)
#define AT(tile, column, row) (EQUAL((tile).x, column), EQUAL((tile).y, row))
#define FAILS(call, status, message)                                                               \
    (EQUAL(call, BW_STATUS_##status), expect_message(message, __FILE__, __LINE__))

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define BUFFER(array) BW_BUFFER(array, LENGTH(array))
#define PART(sort, ...)                                                                            \
    (&(BwPart){.size = sizeof(BwPart), .type = BW_PART_TYPE_##sort, __VA_ARGS__})
#define MACHINE(sort, ...)                                                                         \
    (&(BwMachine){.size = sizeof(BwMachine), .type = BW_MACHINE_TYPE_##sort, __VA_ARGS__})
#define COMMAND(sort, ...)                                                                         \
    { .size = sizeof(BwCommand), .type = BW_COMMAND_TYPE_##sort, __VA_ARGS__ }
#define APPLY(world, ...) bw_world_apply(world, &(BwCommand)COMMAND(__VA_ARGS__), 1, NULL)
#define BUILD(world, x, y, ...) APPLY(world, BUILD, .tile = {x, y}, .part = PART(__VA_ARGS__))
#define WORLD(...) new_world(&(BwConfig){.size = sizeof(BwConfig), __VA_ARGS__})
#define EVERYWHERE (&(BwRect){-INFINITY, -INFINITY, INFINITY, INFINITY})

enum { ORE = 3, INGOT = 5 };
enum {
    NORTH = BW_DIRECTION_NORTH,
    EAST = BW_DIRECTION_EAST,
    SOUTH = BW_DIRECTION_SOUTH,
    WEST = BW_DIRECTION_WEST
};

void expect_equal(int64_t got, int64_t wanted, const char *what, const char *file, int line);
void expect_message(const char *wanted, const char *file, int line);

BwWorld *new_world(const BwConfig *config);
// An endless source of ore at (0, 0), and so many belts to the east of it.
BwWorld *new_line(int32_t belts);
uint64_t hash_of(const BwWorld *world);
BwStats stats_of(const BwWorld *world);
// How many items of a kind a sink has taken.
uint64_t delivered(const BwWorld *world, int32_t x, int32_t y, uint16_t kind);

void test_bad_input(void);
void test_edits(void);
void test_freeform(void);
void test_machines(void);
void test_saves(void);
void test_views(void);

#endif
