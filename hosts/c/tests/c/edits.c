// Batches, undo, the edge model and stamps.

#include "test.h"

static void removing_a_belt_hands_back_its_items_and_can_be_undone(void) {
    BwWorld *world = new_line(4);
    BwApplied *applied = bw_applied_new();
    OK(APPLY(world, FILL_ALL, .item = {.kind = INGOT, .payload = 77}));
    OK(bw_world_apply(world, &(BwCommand)COMMAND(REMOVE, .tile = {2, 0}), 1, applied));

    BwDisplaced items[4];
    BwBuffer buffer = BW_BUFFER(items, 3);
    FAILS(
        bw_applied_displaced(applied, &buffer), BUFFER_TOO_SMALL,
        "the buffer has room for 3, and needs it for 4");
    buffer.capacity = buffer.count;
    OK(bw_applied_displaced(applied, &buffer));
    AT(items[3].tile, 2, 0);
    CHECK(items[3].item.kind == INGOT && items[3].item.payload == 77);
    BwDisplacedRun run;
    BwBuffer runs = BW_BUFFER(&run, 1);
    OK(bw_applied_displaced_in_bulk(applied, &runs));
    EQUAL(runs.count, 0);

    BwTile tiles[8];
    BwBuffer reshaped = BUFFER(tiles);
    OK(bw_applied_reshaped(applied, &reshaped));
    EQUAL(reshaped.count, 3);
    AT(tiles[2], 3, 0);

    BwBatch *undo = bw_batch_new();
    OK(bw_applied_inverse(applied, undo));
    OK(bw_world_apply_batch(world, undo, applied));
    CHECK(stats_of(world).chains == 1 && stats_of(world).removed == 4);
    bw_batch_free(undo);
    bw_applied_free(applied);
    bw_world_free(world);
}

static void a_batch_lists_the_commands_that_did_nothing(void) {
    BwWorld *world = new_line(2);
    BwApplied *applied = bw_applied_new();
    const BwCommand batch[] = {
        COMMAND(PUT, .tile = {1, 0}),
        COMMAND(GRANT_ANY, .tile = {1, 0}, .count = 1),
        COMMAND(PUT, .tile = {1, 0}),
    };
    OK(bw_world_apply(world, batch, LENGTH(batch), applied));
    uint64_t index = 0;
    BwBuffer buffer = BW_BUFFER(&index, 1);
    OK(bw_applied_no_room(applied, &buffer));
    EQUAL(index, 2);
    OK(bw_applied_no_port(applied, &buffer));
    EQUAL(index, 1);
    bw_applied_free(applied);
    bw_world_free(world);
}

static void a_batch_tells_what_it_replaced_and_removed(void) {
    BwWorld *world = new_line(3);
    BwApplied *applied = bw_applied_new();
    const BwCommand batch[] = {
        COMMAND(PUT, .tile = {1, 0}, .item.kind = ORE),
        COMMAND(REPLACE, .tile = {1, 0}, .item.kind = INGOT),
        COMMAND(REPLACE, .tile = {2, 0}, .item.kind = INGOT),
        COMMAND(REMOVE, .tile = {3, 0}),
    };
    OK(bw_world_apply(world, batch, LENGTH(batch), applied));
    uint64_t index = 0;
    BwBuffer indices = BW_BUFFER(&index, 1);
    OK(bw_applied_no_target(applied, &indices));
    EQUAL(index, 2);
    BwDisplaced old;
    BwBuffer items = BW_BUFFER(&old, 1);
    OK(bw_applied_replaced(applied, &items));
    EQUAL(old.item.kind, ORE);

    BwBatch *removed = bw_batch_new();
    uint8_t bytes[1024];
    BwBuffer storage = BUFFER(bytes);
    BwCommand build = {.size = sizeof build};
    OK(bw_applied_removed(applied, removed));
    OK(bw_batch_command(removed, 0, &build, &storage));
    AT(build.tile, 3, 0);
    EQUAL(build.part->type, BW_PART_TYPE_BELT);
    bw_batch_free(removed);
    bw_applied_free(applied);
    bw_world_free(world);
}

static void a_batch_with_a_bad_command_changes_nothing(void) {
    BwWorld *world = new_line(2);
    const uint64_t before = hash_of(world);
    BwCommand batch[] = {
        COMMAND(REMOVE, .tile = {1, 0}),
        COMMAND(BUILD, .tile = {5, 5}, .part = PART(BELT, .facing = EAST, .speed = 99)),
    };
    EQUAL(bw_world_apply(world, batch, 2, NULL), BW_STATUS_INVALID_ARGUMENT);
    EQUAL(bw_error_command(), 1);

    BwBatch *held = bw_batch_new();
    uint64_t count = 9;
    OK(bw_batch_push(held, batch, 1));
    batch[1].part = NULL;
    FAILS(bw_batch_push(held, batch, 2), NULL_POINTER, "command 1: `part` must not be null");
    EQUAL(bw_world_apply(world, batch, 2, NULL), BW_STATUS_NULL_POINTER);
    EQUAL(hash_of(world), before);
    OK(bw_batch_count(held, &count));
    EQUAL(count, 1);
    OK(bw_batch_clear(held));
    OK(bw_batch_count(held, &count));
    EQUAL(count, 0);
    bw_batch_free(held);
    bw_world_free(world);
}

// A-o-Y
//   |
//   Z
static void edges_split_a_plain_belt(void) {
    BwWorld *world = WORLD(.model = BW_MODEL_EDGES);
    const BwPart *source = PART(
        SOURCE, .items = &(BwItem){.kind = ORE}, .item_count = 1, .has = BW_HAS_COUNT, .count = 10);
    const BwCommand batch[] = {
        COMMAND(BUILD, .tile = {0, 0}, .part = source),
        COMMAND(BUILD, .tile = {1, 0}, .part = PART(BELT, .speed = 2)),
        COMMAND(BUILD, .tile = {2, 0}, .part = PART(SINK, .width = 1)),
        COMMAND(BUILD, .tile = {1, 1}, .part = PART(SINK, .width = 1)),
        COMMAND(CONNECT, .tile = {0, 0}, .side = EAST),
        COMMAND(CONNECT, .tile = {1, 0}, .side = EAST),
        COMMAND(CONNECT, .tile = {1, 0}, .side = SOUTH),
    };
    OK(bw_world_apply(world, batch, LENGTH(batch), NULL));
    OK(bw_world_step(world, 300));
    EQUAL(delivered(world, 1, 1, ORE), 5);

    uint32_t sides = 0;
    OK(bw_world_flows_out(world, 1, 0, &sides));
    EQUAL(sides, EAST | SOUTH);
    OK(APPLY(world, DISCONNECT, .tile = {1, 1}, .side = NORTH));
    BwTile tile = {9, 9};
    BwBuffer buffer = BW_BUFFER(&tile, 1);
    OK(bw_world_children(world, 1, 0, &buffer));
    AT(tile, 2, 0);
    OK(bw_world_parents(world, 1, 0, &buffer));
    AT(tile, 0, 0);
    bw_world_free(world);
}

static void a_converted_world_flows_alike(void) {
    BwWorld *world = new_line(2);
    BwWorld *converted = NULL;
    OK(BUILD(world, 3, 0, SINK, .rate = 0));
    OK(bw_world_to_edge_model(world, &converted));
    OK(APPLY(converted, CONNECT, .tile = {1, 0}, .side = EAST));
    OK(bw_world_step(converted, 660));
    EQUAL(delivered(converted, 3, 0, ORE), 80);
    bw_world_free(converted);
    bw_world_free(world);
}

static void a_stamp_is_turned_and_pasted(void) {
    BwWorld *world = new_line(2);
    BwStamp *stamp = NULL;
    uint32_t width = 0, height = 0, fits = 9;
    OK(bw_world_copy(world, 2, 0, 0, 0, &stamp));
    OK(bw_stamp_mirror(stamp));
    OK(bw_stamp_rotate(stamp));
    OK(bw_stamp_size(stamp, &width, &height));
    CHECK(width == 1 && height == 3);
    OK(bw_world_fits(world, stamp, 1, -1, &fits));
    EQUAL(fits, 0);
    OK(bw_world_fits(world, stamp, 7, 7, &fits));
    EQUAL(fits, 1);

    BwBatch *batch = bw_batch_new();
    BwCommand command = {.size = sizeof command};
    uint8_t bytes[256];
    BwBuffer storage = BUFFER(bytes);
    OK(bw_stamp_commands(stamp, 7, 7, BW_MODEL_TILES, batch));
    OK(bw_batch_command(batch, 2, &command, &storage));
    AT(command.tile, 7, 9);
    CHECK(command.part->type == BW_PART_TYPE_SOURCE && command.part->facing == NORTH);
    EQUAL(command.part->items[0].kind, ORE);
    // The buffer has room only for the fields of the first release.
    EQUAL(command.part->size, 144);
    ABSENT(bw_batch_command(batch, 3, &command, &storage));

    BwTile corners[6];
    BwBuffer parts = BUFFER(corners);
    OK(bw_world_paste(world, stamp, 7, 7, NULL));
    OK(bw_world_parts(world, &parts));
    AT(corners[5], 7, 9);
    bw_batch_free(batch);
    bw_stamp_free(stamp);
    bw_world_free(world);
}

static void a_part_is_read_back_changed_and_given_again(void) {
    BwWorld *world = WORLD(.lanes = 1);
    const BwMachine *recipe = MACHINE(
        ASSEMBLER, .seconds = 2, .needs = &(BwTally){.kind = ORE, .count = 3}, .need_count = 1);
    OK(BUILD(world, 4, 4, STATION, .width = 2, .height = 2, .facing = EAST, .machine = recipe));

    BwTile corner = {0, 0};
    BwPart part = {.size = sizeof part};
    BwBuffer storage = {.stride = 1};
    EQUAL(bw_world_part(world, 5, 5, &corner, &part, &storage), BW_STATUS_BUFFER_TOO_SMALL);
    // Just enough, and at an odd address.
    uint64_t words[32];
    memset(words, 0x55, sizeof words);
    storage = (BwBuffer)BW_BUFFER((uint8_t *)words + 1, storage.count);
    OK(bw_world_part(world, 5, 5, &corner, &part, &storage));
    EQUAL(((uint8_t *)words)[1 + storage.count], 0x55);
    AT(corner, 4, 4);
    CHECK(part.exit_count == 2 && part.exits[1].side == EAST && part.exits[1].tile.y == 1);
    CHECK(part.machine->seconds == 2 && part.machine->needs[0].count == 3);

    part.has = BW_HAS_POWER;
    part.power = 6;
    OK(APPLY(world, RECONFIGURE, .tile = {5, 4}, .part = &part));
    part.power = 0;
    OK(bw_world_part(world, 4, 4, &corner, &part, &storage));
    EQUAL(part.power, 6);
    ABSENT(bw_world_part(world, 6, 6, &corner, &part, &storage));
    bw_world_free(world);
}

void test_edits(void) {
    removing_a_belt_hands_back_its_items_and_can_be_undone();
    a_batch_lists_the_commands_that_did_nothing();
    a_batch_tells_what_it_replaced_and_removed();
    a_batch_with_a_bad_command_changes_nothing();
    edges_split_a_plain_belt();
    a_converted_world_flows_alike();
    a_stamp_is_turned_and_pasted();
    a_part_is_read_back_changed_and_given_again();
}
