namespace Beltwork
{
    /// <summary>What a <see cref="Command"/> does.</summary>
    public enum CommandType
    {
        /// <summary><see cref="Command.Build"/>.</summary>
        Build = 1,
        /// <summary><see cref="Command.Remove"/>.</summary>
        Remove = 2,
        /// <summary><see cref="Command.Rotate"/>.</summary>
        Rotate = 3,
        /// <summary><see cref="Command.Reconfigure"/>.</summary>
        Reconfigure = 4,
        /// <summary><see cref="Command.Connect"/>.</summary>
        Connect = 5,
        /// <summary><see cref="Command.Disconnect"/>.</summary>
        Disconnect = 6,
        /// <summary><see cref="Command.SetPower"/>.</summary>
        SetPower = 7,
        /// <summary><see cref="Command.Fill"/>, through a tile.</summary>
        Fill = 8,
        /// <summary><see cref="Command.Fill"/>, of every chain.</summary>
        FillAll = 9,
        /// <summary><see cref="Command.Put"/>.</summary>
        Put = 10,
        /// <summary><see cref="Command.Take"/>.</summary>
        Take = 11,
        /// <summary><see cref="Command.TakeNth"/>.</summary>
        TakeNth = 12,
        /// <summary><see cref="Command.Clear"/>.</summary>
        Clear = 13,
        /// <summary><see cref="Command.Grant"/>, for one kind.</summary>
        Grant = 14,
        /// <summary><see cref="Command.Grant"/>, for any kind.</summary>
        GrantAny = 15,
        /// <summary><see cref="Command.Send"/>.</summary>
        Send = 16,
        /// <summary><see cref="Command.Meter"/>, to give one.</summary>
        MeterOn = 17,
        /// <summary><see cref="Command.Meter"/>, to remove one.</summary>
        MeterOff = 18,
        /// <summary><see cref="Command.Adjust"/>.</summary>
        Adjust = 19,
        /// <summary><see cref="Command.Replace"/>.</summary>
        Replace = 20,
        /// <summary><see cref="Command.PutAt"/>.</summary>
        PutAt = 21,
        /// <summary><see cref="Command.Message"/>.</summary>
        Message = 22,
    }
}
