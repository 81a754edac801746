using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// A description of the part that covers a tile, as it was built and has since been turned,
        /// or null. It is a new copy, which can be changed and given to a command.
        /// </summary>
        public Part Part(Tile tile) => Part(tile, out _);

        /// <summary>As <see cref="Part(Tile)"/>, with the part's north-west tile.</summary>
        public Part Part(Tile tile, out Tile corner)
        {
            var arena = default(Arena);
            try
            {
                var raw = new RawPart { Size = (uint)sizeof(RawPart) };
                var storage = default(RawBuffer);
                corner = default;
                Status status;
                do
                {
                    storage = arena.Storage(storage.Count);
                    status = Native.bw_world_part(
                        Handle, tile.X, tile.Y, out corner, &raw, &storage);
                }
                while (status == Status.BufferTooSmall);
                return status.Found() ? Beltwork.Part.Decode(&raw) : null;
            }
            finally
            {
                arena.Free();
            }
        }

        /// <summary>
        /// Gives every part's north-west tile, in reading order. This visits them all.
        /// </summary>
        public void Parts(Records<Tile> tiles) =>
            tiles.Fill(Handle, (world, buffer) => Native.bw_world_parts(world, buffer));

        /// <summary>Gives the tiles that feed a tile, clockwise from north.</summary>
        public void Parents(Tile tile, Records<Tile> tiles) =>
            tiles.Fill((world: Handle, at: tile), (it, buffer) =>
                Native.bw_world_parents(it.world, it.at.X, it.at.Y, buffer));

        /// <summary>Gives the tiles that a tile feeds, clockwise from north.</summary>
        public void Children(Tile tile, Records<Tile> tiles) =>
            tiles.Fill((world: Handle, at: tile), (it, buffer) =>
                Native.bw_world_children(it.world, it.at.X, it.at.Y, buffer));

        /// <summary>
        /// The sides on which edges are set to flow out of a tile. In the tile model, those are
        /// the sides on which it feeds a neighbour.
        /// </summary>
        public Direction FlowsOut(Tile tile)
        {
            Native.bw_world_flows_out(Handle, tile.X, tile.Y, out var sides).Check();
            return (Direction)sides;
        }

        /// <summary>
        /// Gives the items on a tile's belts, front to back, then those in its machine.
        /// </summary>
        public void ItemsOn(Tile tile, Records<Item> items) =>
            items.Fill((world: Handle, at: tile), (it, buffer) =>
                Native.bw_world_items_on(it.world, it.at.X, it.at.Y, buffer));

        /// <summary>
        /// Gives what a sink has taken, by kind. Without a sink, it returns false.
        /// </summary>
        public bool Delivered(Tile sink, Records<Tally> tallies) =>
            tallies.Fill((world: Handle, at: sink), (it, buffer) =>
                Native.bw_world_delivered(it.world, it.at.X, it.at.Y, buffer));

        /// <summary>
        /// What the machine on a tile has in it, if there is one. A processor has one a lane.
        /// </summary>
        public Store? Store(Tile tile, Lane lane = Lane.Left)
        {
            var store = default(Store);
            Native.SetSize(&store, sizeof(Store));
            var status = Native.bw_world_store(Handle, tile.X, tile.Y, lane, &store);
            return status.Found() ? store : (Store?)null;
        }

        /// <summary>Likewise, how many items of a kind it holds.</summary>
        public ulong? Held(Tile tile, Kind kind, Lane lane = Lane.Left) =>
            Native.bw_world_held(Handle, tile.X, tile.Y, lane, kind, out var count).Found()
                ? count
                : (ulong?)null;

        /// <summary>Likewise, what it is doing and how far along it is.</summary>
        public Activity? Activity(Tile tile, Lane lane = Lane.Left)
        {
            var activity = default(Activity);
            Native.SetSize(&activity, sizeof(Activity));
            var status = Native.bw_world_activity(Handle, tile.X, tile.Y, lane, &activity);
            return status.Found() ? activity : (Activity?)null;
        }

        /// <summary>A group's power level, from 0 to 1.</summary>
        public double Power(PowerGroup group)
        {
            Native.bw_world_power(Handle, group, out var level).Check();
            return level;
        }

        /// <summary>
        /// Gives the chains that a tile is in, left lanes first. A connector is in none, and a
        /// crossing in one for each axis and lane.
        /// </summary>
        public void ChainsAt(Tile tile, Records<Chain> chains) =>
            chains.Fill((world: Handle, at: tile), (it, buffer) =>
                Native.bw_world_chains_at(it.world, it.at.X, it.at.Y, buffer));

        /// <summary>
        /// Gives the tiles of one of those chains, from start to end. Past the last chain, it
        /// returns false.
        /// </summary>
        public bool ChainTiles(Tile tile, uint nth, Records<Tile> tiles) =>
            tiles.Fill((world: Handle, at: tile, chain: nth), (it, buffer) =>
                Native.bw_world_chain_tiles(it.world, it.at.X, it.at.Y, it.chain, buffer));

        /// <summary>Likewise gives a chain's items, front to back.</summary>
        public bool ChainItems(Tile tile, uint nth, Records<ChainItem> items) =>
            items.Fill((world: Handle, at: tile, chain: nth), (it, buffer) =>
                Native.bw_world_chain_items(it.world, it.at.X, it.at.Y, it.chain, buffer));

        /// <summary>Counts of parts and items. This visits every chain and machine.</summary>
        public Stats Stats()
        {
            var stats = default(Stats);
            Native.SetSize(&stats, sizeof(Stats));
            Native.bw_world_stats(Handle, &stats).Check();
            return stats;
        }

        /// <summary>
        /// Gives what is odd in the layout, in reading order. This visits every tile.
        /// </summary>
        public void Diagnostics(Records<Diagnostic> diagnostics) =>
            diagnostics.Fill(Handle, (world, buffer) => Native.bw_world_diagnostics(world, buffer));

        /// <summary>Gives the machines that have misbehaved. This visits every machine.</summary>
        public void Faults(Records<Fault> faults) =>
            faults.Fill(Handle, (world, buffer) => Native.bw_world_faults(world, buffer));

        /// <summary>
        /// Throws unless every item is accounted for and the engine's tables agree. It visits the
        /// whole world, and so is for tests and bug reports.
        /// </summary>
        public void Validate() => Native.bw_world_validate(Handle).Check();
    }
}
