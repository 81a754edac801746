// Drawing, picking and chains.

#include "test.h"

static void an_item_is_drawn_between_ticks_and_picked(void) {
    BwWorld *world = WORLD(.tick_rate = 32);
    OK(BUILD(world, 1000000, -7, BELT, .facing = SOUTH));
    OK(APPLY(world, PUT, .tile = {1000000, -7}, .item = {.kind = ORE, .payload = UINT64_MAX}));
    OK(bw_world_step(world, 2));

    BwVisibleItem item;
    BwBuffer buffer = BW_BUFFER(&item, 1);
    OK(bw_world_view(world, EVERYWHERE, 0.5f, &buffer));
    AT(item.tile, 1000000, -7);
    // From the centre, it has had a tick and a half at a sixteenth of a tile.
    CHECK(fabsf(item.offset[0] - 0.5f) < 1e-6f && fabsf(item.offset[1] - 0.59375f) < 1e-6f);
    CHECK(item.kind == ORE && item.payload == UINT64_MAX && fabsf(item.heading - 1.5708f) < 1e-4f);
    OK(bw_world_view(world, &(BwRect){0, 0, 9, 9}, 1, &buffer));
    EQUAL(buffer.count, 0);

    BwPicked picked = {.size = sizeof picked};
    ABSENT(bw_world_pick(world, 1000000.5, -6.9, 0.1, 1, &picked));
    OK(bw_world_pick(world, 1000000.5, -6.4, 0.1, 1, &picked));
    EQUAL(picked.drawn.kind, ORE);
    OK(APPLY(world, TAKE_NTH, .tile = picked.tile, .index = picked.index));
    EQUAL(stats_of(world).removed, 1);
    bw_world_free(world);
}

// A>v
static void tiles_and_chunks_are_described(void) {
    BwWorld *world = new_line(1);
    OK(BUILD(world, 2, 0, BELT, .facing = SOUTH, .speed = 3));
    OK(APPLY(world, FILL, .tile = {1, 0}, .item.kind = INGOT));

    BwVisibleTile tiles[3];
    BwBuffer buffer = BUFFER(tiles);
    OK(bw_world_view_tiles(world, EVERYWHERE, &buffer));
    EQUAL(buffer.count, 3);
    OK(bw_world_view_each_tile(world, (BwTile[]){{5, 5}, {2, 0}}, 2, &buffer));
    EQUAL(buffer.count, 1);
    CHECK(tiles[0].figure == BW_FIGURE_CURVE_RIGHT && tiles[0].speed == 3 && tiles[0].power == 1);
    CHECK(tiles[0].inputs == WEST && tiles[0].outputs == SOUTH && tiles[0].linked == WEST);

    BwChunkSummary chunk;
    BwBuffer chunks = BW_BUFFER(&chunk, 1);
    OK(bw_world_summarise(world, EVERYWHERE, &chunks));
    CHECK(chunk.tiles == 3 && chunk.items == 8 && chunk.kind == INGOT);
    BwRect bounds;
    OK(bw_world_bounds(world, &bounds));
    CHECK(bounds.x0 == 0 && bounds.y0 == 0 && bounds.x1 == 3 && bounds.y1 == 1);
    bw_world_free(world);
}

static void a_larger_record_gets_zeroes_for_the_fields_that_the_library_lacks(void) {
    BwWorld *world = new_line(1);
    OK(APPLY(world, FILL_ALL, .item.kind = INGOT));
    struct {
        BwVisibleItem item;
        uint64_t newer;
    } records[5];
    memset(records, 0xff, sizeof records);
    BwBuffer buffer = BUFFER(records);
    OK(bw_world_view(world, EVERYWHERE, 1, &buffer));
    EQUAL(buffer.count, 4);
    CHECK(records[3].item.kind == INGOT && records[3].newer == 0);
    CHECK(records[4].item.kind == UINT16_MAX && records[4].newer == UINT64_MAX);
    bw_world_free(world);
}

static void a_tile_tells_its_chain(void) {
    BwWorld *world = new_line(3);
    OK(APPLY(world, FILL_ALL, .item.kind = INGOT, .pitch = 1, .setback = 0.5));
    BwChain chain;
    BwBuffer chains = BW_BUFFER(&chain, 1);
    OK(bw_world_chains_at(world, 3, 0, &chains));
    AT(chain.first_tile, 1, 0);
    CHECK(chain.start == BW_CHAIN_END_PART && chain.end == BW_CHAIN_END_OPEN);
    CHECK(chain.index == 2 && chain.length == 3 * BW_UNITS_PER_TILE && chain.heading == EAST);

    BwTile tiles[3];
    BwBuffer route = BUFFER(tiles);
    OK(bw_world_chain_tiles(world, 2, 0, 0, &route));
    AT(tiles[2], 3, 0);
    ABSENT(bw_world_chain_tiles(world, 2, 0, 1, &route));

    BwChainItem items[3];
    BwBuffer along = BUFFER(items);
    OK(bw_world_chain_items(world, 2, 0, 0, &along));
    EQUAL(items[1].distance, BW_UNITS_PER_TILE * 3 / 2);
    BwItem item;
    BwBuffer on_tile = BW_BUFFER(&item, 1);
    OK(bw_world_items_on(world, 2, 0, &on_tile));
    EQUAL(item.kind, INGOT);
    bw_world_free(world);
}

static void an_arm_carries_part_of_a_stack(void) {
    BwWorld *world = WORLD(.tick_rate = 10);
    BwItem ore = {.kind = ORE};
    OK(BUILD(world, 0, 0, SOURCE, .facing = SOUTH, .items = &ore, .item_count = 1, .stack = 4));
    OK(BUILD(world, 0, 1, BELT, .facing = SOUTH));
    OK(BUILD(world, 1, 1, INSERTER, .facing = EAST, .swing = 0.8, .hand = 3));
    OK(BUILD(world, 2, 1, SINK, .rate = 1));
    OK(bw_world_step(world, 1));

    BwVisibleStack stack;
    BwBuffer buffer = BW_BUFFER(&stack, 1);
    OK(bw_world_view_stacks(world, EVERYWHERE, 1, &buffer));
    EQUAL(stack.count, 1);

    OK(bw_world_step(world, 2));
    BwVisibleArm arm;
    buffer = (BwBuffer)BW_BUFFER(&arm, 1);
    OK(bw_world_view_arms(world, EVERYWHERE, 1, &buffer));
    CHECK(arm.count == 3 && arm.phase == BW_ARM_PHASE_SWINGING_OUT && arm.progress == 0.5f);
    bw_world_free(world);
}

void test_views(void) {
    an_arm_carries_part_of_a_stack();
    an_item_is_drawn_between_ticks_and_picked();
    tiles_and_chunks_are_described();
    a_larger_record_gets_zeroes_for_the_fields_that_the_library_lacks();
    a_tile_tells_its_chain();
}
