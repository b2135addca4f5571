// What the generated rows and tables are made of. Only reading a text allocates.

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections;
    using global::System.Collections.Generic;
    using global::System.Text;

    enum ColumnType : byte { None, Int, Float, Bool, Text, Date, Enum, Ref, Record, DateTime = 10, Flags, Nested, Map, Union }

    /// <summary>A column as gasb.fbs has it. A table is a column of records, with a key.</summary>
    sealed class Column
    {
        public readonly BundleFile File;
        public Column[] Fields;
        public string Name, To;
        public ColumnType Type;
        public bool IsList, IsOptional, HasTypeName;
        public Extent Ints, Floats, Codes, Ends, Nulls, Numbers;
        public int[] Key;
        public int Elements, WordCount;
        public int FirstWord; // the number that BundleFile.Text knows the first word by
        public Column Target; // of a reference
        public int[] CaseRows; // of a union: each element's row in the column of its case

        // What binding adds.
        public Column[] Bound;  // the fields, in the order of the generated code
        public int[] Constants; // for each word of an enum or a union, or each attribute or tag
        public Dictionary<int, int> Rows; // the reverse of Constants

        // Of flags, whose numbers in the bundle may differ from those in the code.
        public (long Stored, long Constant)[] KnownFlags;
        public long KeptBits;  // of new flags, that the code has no use for
        public long MovedBits; // of new flags, that mean something else in the code; they become the sign bit

        public Column(BundleFile file) => File = file;

        public int Count => IsList ? Ends.Count : Elements;
        public Column Field(string name) => Array.Find(Fields, c => c.Name == name);
        public Column KeyColumn(int part) => Fields[Key[part]];

        /// <summary>Of a reference: the one key column of the table that it leads into, or null.</summary>
        public Column Keys => Target != null && Target.Key.Length == 1 ? Target.KeyColumn(0) : null;

        public bool IsNull(int row) => row >> 3 < Nulls.Count && (File.Bytes[Nulls.Start + (row >> 3)] >> (row & 7) & 1) != 0;
        public bool HasElement(int i) => IsList || !IsNull(i);

        public int Code(int i) => File.Int32(Codes, i);
        public long Int(int i) => BitConverter.ToInt64(File.Bytes, Ints.Start + 8 * i);
        public double Float(int i) => BitConverter.ToDouble(File.Bytes, Floats.Start + 8 * i);
        public bool Bool(int i) => Code(i) != 0;
        public int Constant(int i) => Constants[Code(i)];
        public DateTime Date(int i) => new DateTime((Code(i) + DaysBefore1970) * TimeSpan.TicksPerDay);
        public DateTime Time(int i) => new DateTime(DaysBefore1970 * TimeSpan.TicksPerDay + Int(i) * TimeSpan.TicksPerSecond);
        public string Text(int i) => Encoding.UTF8.GetString(Utf8(i));

        public long Flags(int i)
        {
            long stored = Int(i), sum = stored & KeptBits;
            foreach (var flag in KnownFlags)
            {
                if ((stored & flag.Stored) == flag.Stored) sum |= flag.Constant;
            }
            return (stored & MovedBits) == 0 ? sum : sum | long.MinValue;
        }

        /// <summary>The declared number of a word, given by its index.</summary>
        public long Number(int word) => Numbers.Count == 0 ? word : BitConverter.ToInt64(File.Bytes, Numbers.Start + 8 * word);

        /// <summary>Whether an element of a union is one of its cases, counted as in the generated code.</summary>
        public bool IsCase(int i, int which) => Fields[Code(i)] == Bound[which];

        /// <summary>The number of a text or of an enum's word.</summary>
        public int TextNumber(int i) => FirstWord + Code(i);
        public ReadOnlySpan<byte> Utf8(int i) => File.Text(TextNumber(i));

        // Where the elements of a list's row start and end.
        public int Start(int row) => row == 0 ? 0 : End(row - 1);
        public int End(int row) => File.Int32(Ends, row);
        public Elements<T> List<T>(int row, Func<Column, int, T> read) => new Elements<T>(this, Start(row), End(row), read);

        public Map<K, V> Map<K, V>(int row, Func<Column, int, K> key, Func<Column, int, V> value, Func<Search, K, Search> find) =>
            new Map<K, V>(this, Start(row), End(row), key, value, find);

        public const long DaysBefore1970 = 719162;
    }

    /// <summary>The elements of a cell.</summary>
    public readonly struct Elements<T> : IReadOnlyList<T>
    {
        readonly Column column;
        readonly int start;
        readonly Func<Column, int, T> read;

        internal Elements(Column column, int start, int end, Func<Column, int, T> read) =>
            (this.column, this.start, Count, this.read) = (column, start, end - start, read);

        public int Count { get; }

        public T this[int i] => i >= 0 && i < Count ? read(column, start + i) : throw new ArgumentOutOfRangeException(nameof(i));

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            readonly Elements<T> elements;
            int index;

            internal Enumerator(Elements<T> elements) => (this.elements, index) = (elements, -1);

            public T Current => elements[index];
            object IEnumerator.Current => Current;
            public bool MoveNext() => ++index < elements.Count;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }

    /// <summary>The rows of a table, in the order of their keys.</summary>
    public abstract class Table<T> : IReadOnlyList<T> where T : struct
    {
        private protected readonly Column Column;
        readonly Elements<T> rows;

        private protected Table(Column table, Func<Column, int, T> read) =>
            (Column, rows) = (table, new Elements<T>(table, 0, table.Elements, read));

        public int Count => rows.Count;
        public T this[int row] => rows[row];

        public Elements<T>.Enumerator GetEnumerator() => rows.GetEnumerator();
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private protected Search Search => new Search(Column);
        private protected T? Found(Search search) => search.Index < 0 ? (T?)null : rows[search.Index];
    }
}
