// Each mistake gets a status and a message, and leaves the world as it was.

#include "test.h"

#define NULL_IS_REFUSED(call) EQUAL(call, BW_STATUS_NULL_POINTER)
#define INVALID(call, message) FAILS(call, INVALID_ARGUMENT, message)

static void null_pointers(BwWorld *world) {
    BwBuffer buffer = {.stride = 64};
    BwWorld *made = NULL;
    uint64_t number;
    FAILS(bw_world_step(NULL, 1), NULL_POINTER, "`world` must not be null");
    EQUAL(bw_error_command(), -1);
    NULL_IS_REFUSED(bw_world_tick(NULL, &number));
    NULL_IS_REFUSED(bw_world_tick(world, NULL));
    NULL_IS_REFUSED(bw_world_new(NULL, &made));
    NULL_IS_REFUSED(bw_world_new(&(BwConfig){.size = sizeof(BwConfig)}, NULL));
    NULL_IS_REFUSED(bw_world_stats(world, NULL));
    NULL_IS_REFUSED(bw_world_apply(world, NULL, 1, NULL));
    NULL_IS_REFUSED(bw_world_apply_batch(world, NULL, NULL));
    NULL_IS_REFUSED(bw_world_view(world, NULL, 1, &buffer));
    NULL_IS_REFUSED(bw_world_view(world, EVERYWHERE, 1, NULL));
    NULL_IS_REFUSED(bw_world_ports(world, NULL, 1, &buffer));
    NULL_IS_REFUSED(bw_world_take_events(world, NULL));
    NULL_IS_REFUSED(bw_world_save(world, NULL, 1, &buffer));
    NULL_IS_REFUSED(bw_world_load(NULL, 9, NULL, &made));
    NULL_IS_REFUSED(bw_world_snapshot(world, NULL));
    NULL_IS_REFUSED(bw_world_paste(world, NULL, 0, 0, NULL));
    NULL_IS_REFUSED(bw_log_replay(NULL, world, 9, &number));
    NULL_IS_REFUSED(bw_log_merge(NULL, NULL, &number));
    NULL_IS_REFUSED(bw_applied_displaced(NULL, &buffer));
    NULL_IS_REFUSED(BUILD(world, 0, 0, STATION, .machine = NULL));
    NULL_IS_REFUSED(BUILD(world, 0, 0, SOURCE, .facing = EAST, .item_count = 1));
    buffer.capacity = 1;
    FAILS(bw_world_parts(world, &buffer), NULL_POINTER, "`data` must not be null");

    OK(bw_world_apply(world, NULL, 0, NULL));
    bw_world_free(NULL);
    bw_applied_free(NULL);
    bw_batch_free(NULL);
    bw_stamp_free(NULL);
    bw_snapshot_free(NULL);
    bw_log_free(NULL);
}

static void enums_out_of_range(BwWorld *world) {
    BwWorld *made = NULL;
    uint64_t number;
    INVALID(
        bw_world_new(&(BwConfig){sizeof(BwConfig), .model = 2}, &made),
        "`model` is out of range: there is no BwModel(2)");
    INVALID(
        BUILD(world, 1, 0, BELT, .facing = NORTH | EAST),
        "command 0: `facing` is out of range: there is no BwDirection(3)");
    INVALID(
        BUILD(world, 1, 0, SPLITTER, .facing = EAST, .prefer_in = NORTH),
        "command 0: `prefer_in` is out of range: there is no BwHalf(1)");
    const BwTransform unknown = {.type = 8};
    const BwStatus statuses[] = {
        bw_world_set_kernel(world, 5),
        bw_world_subscribe(world, 1 << 20),
        bw_world_meter(world, 0, 0, 3, &number),
        bw_world_apply(world, &(BwCommand){.size = sizeof(BwCommand)}, 1, NULL),
        APPLY(world, BUILD, .part = &(BwPart){sizeof(BwPart), .type = 12}),
        BUILD(world, 1, 0, BELT, .facing = EAST, .join = 3),
        BUILD(world, 1, 0, CONNECTOR, .outputs = EAST | 16),
        BUILD(world, 1, 0, STATION, .machine = &(BwMachine){sizeof(BwMachine), .type = 6}),
        BUILD(
            world, 1, 0, STATION,
            .machine = MACHINE(TRANSFORMER, .transforms = &unknown, .transform_count = 1)),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        EQUAL(statuses[i], BW_STATUS_INVALID_ARGUMENT);
    }
}

static void fields_that_are_missing_or_have_no_meaning(BwWorld *world) {
    INVALID(BUILD(world, 1, 0, INSERTER, .rate = 1), "command 0: `facing` is needed");
    INVALID(
        BUILD(world, 1, 0, BELT, .facing = EAST, .rate = 1),
        "command 0: `rate` is set, but this BwPart has no use for it");
    INVALID(
        BUILD(world, 1, 0, BELT, .facing = EAST, .power = 1),
        "command 0: `power` is set, but `has` does not say so");
    INVALID(
        BUILD(world, 1, 0, BELT, .facing = EAST, .has = BW_HAS_ONLY),
        "command 0: `has` is set, but this BwPart has no use for it");
    INVALID(
        BUILD(world, 1, 0, STATION, .machine = MACHINE(PORT, .capacity = 5)),
        "command 0: `capacity` is set, but this BwMachine has no use for it");
    INVALID(
        APPLY(world, FILL_ALL, .tile = {1, 0}),
        "command 0: `tile` is set, but this BwCommand has no use for it");
}

static void values_out_of_range(BwWorld *world) {
    BwWorld *made = NULL;
    BwBuffer buffer = {.stride = 64};
    INVALID(
        bw_world_new(&(BwConfig){sizeof(BwConfig), .lanes = 3}, &made),
        "`lanes` must be from 1 to 2, but is 3");
    CHECK(made == NULL);
    INVALID(bw_world_set_threads(world, 0), "`threads` must be from 1 to 256, but is 0");
    INVALID(bw_world_set_jam_seconds(world, 0), "`seconds` must be from 1 to 3600, but is 0");
    INVALID(APPLY(world, SEND, .count = -1), "command 0: `count` is out of range: it is -1");
    INVALID(
        APPLY(world, SET_POWER, .level = NAN),
        "command 0: `level` must be from 0 to 1, but is NaN");
    EQUAL(bw_world_view(world, &(BwRect){NAN, 0, 1, 1}, 1, &buffer), BW_STATUS_INVALID_ARGUMENT);
    EQUAL(BUILD(world, INT32_MAX, 0, SINK, .rate = 0), BW_STATUS_INVALID_ARGUMENT);
    EQUAL(BUILD(world, 0, 0, SINK, .width = UINT32_MAX), BW_STATUS_INVALID_ARGUMENT);
}

static void commands_that_do_not_suit_the_layout(BwWorld *world) {
    const BwPart *sink = PART(SINK, .width = 1, .height = 2);
    EQUAL(APPLY(world, CONNECT, .side = EAST), BW_STATUS_WRONG_MODEL);
    EQUAL(APPLY(world, RECONFIGURE, .tile = {9, 9}, .part = sink), BW_STATUS_NO_PART);
    EQUAL(APPLY(world, RECONFIGURE, .tile = {1, 0}, .part = sink), BW_STATUS_MISMATCH);
    const BwCommand turn[] = {
        COMMAND(BUILD, .tile = {-1, 0}, .part = sink), COMMAND(ROTATE, .tile = {-1, 0})};
    EQUAL(bw_world_apply(world, turn, 2, NULL), BW_STATUS_OCCUPIED);
}

static void sizes_and_strides(BwWorld *world) {
    BwStats stats = {0};
    INVALID(
        bw_world_stats(world, &stats),
        "`stats` must have its `size` set to that of its struct, but has 0");
    BwTile tiles[4];
    BwBuffer buffer = BUFFER(tiles);
    INVALID(
        bw_world_view(world, EVERYWHERE, 1, &buffer),
        "`stride` must be the record's size, 32, but is 8");
    buffer.capacity = UINT64_MAX;
    INVALID(bw_world_parts(world, &buffer), "`data` is longer than memory");

    // As a later header might have it.
    struct {
        BwCommand command;
        uint64_t newer;
    } batch[] = {{COMMAND(METER_OFF, .tile = {0, 0}), 0}, {COMMAND(METER_OFF, .tile = {1, 0}), 0}};
    batch[0].command.size = batch[1].command.size = sizeof *batch;
    OK(bw_world_apply(world, &batch->command, 2, NULL));
    batch[1].newer = 1;
    FAILS(
        bw_world_apply(world, &batch->command, 2, NULL), NEWER,
        "command 1: `commands` sets a field that only a later release has");
    BwRoute route = {.output = BW_DIRECTION_EAST, .extension = 1};
    FAILS(
        BUILD(world, 0, 9, CONNECTOR, .routes = &route, .route_count = 1), NEWER,
        "command 0: `routes` sets a field that only a later release has");
    BwRecipe recipe = {.seconds = 1, .extension = 1};
    const BwMachine *assembler = MACHINE(ASSEMBLER, .recipes = &recipe, .recipe_count = 1);
    FAILS(
        BUILD(world, 0, 9, STATION, .machine = assembler), NEWER,
        "command 0: `recipes` sets a field that only a later release has");
}

// A panic would cost the game its world.
static void questions_about_tiles_beyond_the_grid(BwWorld *world, int32_t x, int32_t y) {
    BwBuffer none = {.stride = 64};
    BwPart part = {.size = sizeof part};
    BwPicked picked = {.size = sizeof picked};
    BwStore store = {.size = sizeof store};
    BwTile tile = {x, y};
    uint32_t answer = 9;
    OK(bw_world_parents(world, x, y, &none));
    OK(bw_world_children(world, x, y, &none));
    OK(bw_world_items_on(world, x, y, &none));
    OK(bw_world_chains_at(world, x, y, &none));
    OK(bw_world_view_each_tile(world, &tile, 1, &none));
    OK(bw_world_view(world, &(BwRect){x, y, x * 2.0, y * 2.0}, NAN, &none));
    OK(bw_world_flows_out(world, x, y, &answer));
    EQUAL(answer, 0);
    ABSENT(bw_world_part(world, x, y, &tile, &part, &none));
    ABSENT(bw_world_store(world, x, y, BW_LANE_ALL, &store));
    ABSENT(bw_world_why_stuck(world, x, y, &none));
    ABSENT(bw_world_delivered(world, x, y, &none));
    ABSENT(bw_world_pick(world, x, y, 1, 1, &picked));
    ABSENT(bw_world_pick(world, NAN, y, NAN, NAN, &picked));

    BwStamp *stamp = NULL;
    OK(bw_world_copy(world, x, y, ~x, ~y, &stamp));
    OK(bw_stamp_rotate(stamp));
    OK(bw_stamp_mirror(stamp));
    OK(bw_world_fits(world, stamp, INT32_MAX, y, &answer));
    EQUAL(answer, 0);
    EQUAL(bw_world_paste(world, stamp, INT32_MAX, y, NULL), BW_STATUS_INVALID_ARGUMENT);
    bw_stamp_free(stamp);
}

void test_bad_input(void) {
    BwWorld *world = new_line(2);
    OK(bw_world_step(world, 40));
    const uint64_t before = hash_of(world);
    null_pointers(world);
    enums_out_of_range(world);
    fields_that_are_missing_or_have_no_meaning(world);
    values_out_of_range(world);
    commands_that_do_not_suit_the_layout(world);
    sizes_and_strides(world);
    questions_about_tiles_beyond_the_grid(world, INT32_MIN, INT32_MAX);
    questions_about_tiles_beyond_the_grid(world, INT32_MAX, INT32_MIN);
    EQUAL(hash_of(world), before);
    bw_world_free(world);
}
