// Runs the tests, as a game in C would use the library.

#include "test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int checks;
static int failures;

void expect_equal(int64_t got, int64_t wanted, const char *what, const char *file, int line) {
    checks++;
    if (got != wanted) {
        fprintf(
            stderr, "%s:%d: %s is %" PRId64 ", not %" PRId64 ". The last error: %s\n", file, line,
            what, got, wanted, bw_error_message());
        failures++;
    }
}

void expect_message(const char *wanted, const char *file, int line) {
    checks++;
    if (strcmp(bw_error_message(), wanted) != 0) {
        fprintf(stderr, "%s:%d: the message is: %s\n", file, line, bw_error_message());
        failures++;
    }
}

BwWorld *new_world(const BwConfig *config) {
    BwWorld *world = NULL;
    OK(bw_world_new(config, &world));
    return world;
}

BwWorld *new_line(int32_t belts) {
    BwWorld *world = WORLD(.lanes = 1);
    OK(BUILD(
        world, 0, 0, SOURCE, .facing = EAST, .items = &(BwItem){.kind = ORE}, .item_count = 1));
    for (int32_t x = 1; x <= belts; x++) {
        OK(BUILD(world, x, 0, BELT, .facing = EAST));
    }
    return world;
}

uint64_t hash_of(const BwWorld *world) {
    uint64_t hash = 0;
    OK(bw_world_state_hash(world, &hash));
    return hash;
}

BwStats stats_of(const BwWorld *world) {
    BwStats stats = {.size = sizeof stats};
    OK(bw_world_stats(world, &stats));
    OK(bw_world_validate(world));
    EQUAL(stats.created, stats.consumed + stats.removed + stats.live);
    return stats;
}

uint64_t delivered(const BwWorld *world, int32_t x, int32_t y, uint16_t kind) {
    BwTally tallies[8] = {{0}};
    BwBuffer buffer = BUFFER(tallies);
    OK(bw_world_delivered(world, x, y, &buffer));
    for (uint64_t i = 0; i < buffer.count; i++) {
        if (tallies[i].kind == kind) {
            return tallies[i].count;
        }
    }
    return 0;
}

static void a_world_has_defaults_for_the_settings_that_are_zero(void) {
    EQUAL(bw_abi_version(), BW_ABI_VERSION);
    BwWorld *world = WORLD(.lanes = 2, .model = BW_MODEL_EDGES);
    BwConfig config = {.size = sizeof config};
    OK(bw_world_config(world, &config));
    CHECK(config.tick_rate == 60 && config.items_per_tile == 4 && config.speed == 2.0);
    CHECK(config.lanes == 2 && config.join == BW_JOIN_FAIR && config.model == BW_MODEL_EDGES);
    OK(bw_config_check_part(&config, PART(BELT, .speed = 30)));
    bw_world_free(world);
}

// Lines that lie far apart, so that threads can share them.
static BwWorld *new_lines(void) {
    BwWorld *world = WORLD(.lanes = 1);
    for (int32_t y = 0; y < 4000; y += 500) {
        const BwItem ore = {.kind = ORE};
        OK(BUILD(world, 0, y, SOURCE, .facing = EAST, .items = &ore, .item_count = 1));
        OK(BUILD(world, 1, y, BELT, .facing = EAST));
        OK(BUILD(world, 2, y, SINK, .rate = 3));
    }
    return world;
}

static void threads_and_kernels_change_nothing(void) {
    BwWorld *plain = new_lines();
    BwWorld *tuned = new_lines();
    BwKernel kernel = BW_KERNEL_FASTEST;
    OK(bw_world_set_kernel(tuned, BW_KERNEL_SCALAR));
    OK(bw_world_kernel(tuned, &kernel));
    EQUAL(kernel, BW_KERNEL_SCALAR);
    uint64_t work = 0;
    OK(bw_world_parallel_threshold(tuned, &work));
    CHECK(work > 0 && work < UINT64_MAX);
    OK(bw_world_set_parallel_threshold(tuned, 0));
    OK(bw_world_parallel_threshold(tuned, &work));
    EQUAL(work, 0);
    OK(bw_world_step(tuned, 20));
    EQUAL(stats_of(tuned).parallel_ticks, 0);

    OK(bw_world_set_threads(tuned, 3));
    OK(bw_world_step(tuned, 30));
    OK(bw_world_set_threads(tuned, 1));
    OK(bw_world_step(tuned, 50));
    EQUAL(stats_of(tuned).parallel_ticks, 30);

    uint64_t tick = 0;
    OK(bw_world_step(plain, 100));
    OK(bw_world_tick(tuned, &tick));
    EQUAL(tick, 100);
    EQUAL(hash_of(tuned), hash_of(plain));
    OK(bw_world_set_threads(plain, 2));
    bw_world_free(plain);
    bw_world_free(tuned);
}

// The manual shows its loop.
static void a_buffer_may_start_empty_and_grow(void) {
    BwWorld *world = new_line(1);
    OK(bw_world_subscribe(world, BW_TOPICS_JAMS));
    OK(bw_world_step(world, 300));
    BwBuffer events = {.stride = sizeof(BwEvent)};

    while (bw_world_take_events(world, &events) == BW_STATUS_BUFFER_TOO_SMALL) {
        free(events.data);
        events.capacity = 2 * events.count;
        events.data = malloc(events.capacity * events.stride);
    }
    const BwEvent *taken = events.data;
    CHECK(taken && events.count == 1 && taken->what == BW_HAPPENING_JAMMED);
    free(events.data);
    bw_world_free(world);
}

int main(void) {
    a_world_has_defaults_for_the_settings_that_are_zero();
    threads_and_kernels_change_nothing();
    a_buffer_may_start_empty_and_grow();
    test_edits();
    test_machines();
    test_views();
    test_saves();
    test_freeform();
    test_bad_input();
    printf("%d checks passed\n", checks - failures);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
