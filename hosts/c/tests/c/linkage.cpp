// The header is C++ too, and its functions have C linkage there.

#include <beltwork.h>

int main() {
    BwConfig config{};
    config.size = sizeof config;
    BwWorld *world = nullptr;
    BwTile tiles[1] = {};
    int capacity = 1;
    BwBuffer buffer = BW_BUFFER(tiles, capacity);
    const bool works = bw_world_new(&config, &world) == BW_STATUS_OK &&
                       bw_world_parts(world, &buffer) == BW_STATUS_OK && buffer.count == 0;
    bw_world_free(world);
    return works ? 0 : 1;
}
