// Finds a row of a table, or an entry of a map, by its key.

namespace GameData.Gas
{
    using global::System;
    using global::System.Buffers;
    using global::System.Text;

    /// <summary>Each call of By gives the next part of the key, and narrows the rows.</summary>
    readonly struct Search
    {
        const int UsualBytes = 256;

        readonly Column table;
        readonly int part, low, high;

        public Search(Column table) : this(table, 0, 0, table.Elements) { }

        public Search(Column map, int start, int end) : this(map, 0, start, end) { }

        Search(Column table, int part, int low, int high) => (this.table, this.part, this.low, this.high) = (table, part, low, high);

        /// <summary>The row, or -1.</summary>
        public int Index => low < high ? low : -1;

        Search Nothing => new Search(table, part + 1, 0, 0);

        public Search By(long key) => Narrow(new Key { Whole = key });
        public Search By(double key) => Narrow(new Key { Number = key, IsNumber = true });
        public Search By(bool key) => By(key ? 1L : 0L);
        public Search By(DateTime key) => By(FinalKey.Type == ColumnType.Date
            ? key.Ticks / TimeSpan.TicksPerDay - Column.DaysBefore1970
            : key.Ticks / TimeSpan.TicksPerSecond - Column.DaysBefore1970 * 24 * 60 * 60);
        public Search ByRow(int row) => Narrow(new Key { Whole = row, IsCode = true });
        public Search ByText(int number) => Narrow(new Key { Text = table.File.Text(number) });

        public Search By(string key)
        {
            if (key == null) return Nothing;
            int most = Encoding.UTF8.GetMaxByteCount(key.Length);
            byte[] rented = most > UsualBytes ? ArrayPool<byte>.Shared.Rent(most) : null;
            Span<byte> room = rented == null ? stackalloc byte[most] : rented;
            Search found = Narrow(new Key { Text = room.Slice(0, Encoding.UTF8.GetBytes(key, room)) });
            if (rented != null) ArrayPool<byte>.Shared.Return(rented);
            return found;
        }

        // A table's rows are in the order of an enum's words, and a map's entries in that of its numbers.
        public Search ByConstant(int constant) => FinalKey.Rows.TryGetValue(constant, out int word) ? ByText(FinalKey.FirstWord + word) : Nothing;
        public Search ByNumber(int constant) => FinalKey.Rows.TryGetValue(constant, out int word) ? Narrow(new Key { Whole = FinalKey.Number(word), IsCode = true }) : Nothing;

        // The column that this part of the key leads to.
        Column FinalKey
        {
            get
            {
                Column c = table.KeyColumn(part);
                while (c.Type == ColumnType.Ref) c = c.Keys;
                return c;
            }
        }

        // One part of a key, in the member that suits its column.
        ref struct Key
        {
            public long Whole;
            public double Number;
            public bool IsNumber;
            public bool IsCode; // whether Whole is the row of a reference or the number of an enum
            public ReadOnlySpan<byte> Text;
        }

        Search Narrow(in Key key)
        {
            Column c = table.KeyColumn(part);
            int first = Bound(c, key, 0), end = first;
            if (part + 1 < table.Key.Length) end = Bound(c, key, 1);
            else if (first < high && Order(c, first, key) == 0) end++;
            return new Search(table, part + 1, first, end);
        }

        // The first row whose order against the key is at least this.
        int Bound(Column c, in Key key, int order)
        {
            int from = low, to = high;
            while (from < to)
            {
                int middle = from + (to - from) / 2;
                if (Order(c, middle, key) < order) from = middle + 1;
                else to = middle;
            }
            return from;
        }

        static int Order(Column c, int row, in Key key)
        {
            if (key.IsCode) return c.Number(c.Code(row)).CompareTo(key.Whole);
            for (; c.Type == ColumnType.Ref; c = c.Keys) row = c.Code(row);
            return c.Type switch
            {
                ColumnType.Int or ColumnType.DateTime => key.IsNumber ? ((double)c.Int(row)).CompareTo(key.Number) : c.Int(row).CompareTo(key.Whole),
                ColumnType.Float => c.Float(row).CompareTo(key.Number),
                ColumnType.Text or ColumnType.Enum => c.Utf8(row).SequenceCompareTo(key.Text),
                _ => ((long)c.Code(row)).CompareTo(key.Whole),
            };
        }
    }
}
