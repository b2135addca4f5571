// Finds the tables in the bytes of a bundle, trusting none of its offsets.

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Runtime.InteropServices;
    using global::System.Text;

    /// <summary>Why a bundle does not open.</summary>
    public enum Refusal { NotBundle = 1, Damaged, Newer, Mismatch }

    public sealed class BundleException : Exception
    {
        BundleException(Refusal refusal, string message) : base(message) => Refusal = refusal;

        public Refusal Refusal { get; }

        internal static BundleException NotBundle() => new BundleException(Refusal.NotBundle, "this is not a gasctl bundle");
        internal static BundleException Damaged(string why) => new BundleException(Refusal.Damaged, "the bundle is damaged: " + why);
        internal static BundleException Newer(string why) => new BundleException(Refusal.Newer, "the bundle was made by a newer gasctl: " + why);

        internal static BundleException Mismatch(string why) =>
            new BundleException(Refusal.Mismatch, $"the bundle does not match the generated code: {why}; " +
                "both must be made from the same version of the project, and for the same group");
    }

    /// <summary>Where a vector's elements start in the bundle, and how many there are.</summary>
    readonly struct Extent
    {
        public readonly int Start, Count;

        public Extent(int start, int count) => (Start, Count) = (start, count);
    }

    sealed class BundleFile
    {
        public readonly byte[] Bytes;
        public readonly Column[] Tables;
        public readonly List<Extent> Words = new List<Extent>(); // of all enums, numbered after the texts
        public readonly string Group;
        public Extent Texts, TextEnds;
        public Game Game;

        const uint NewestVersion = 2;
        const int MaxDepth = 256;
        static readonly int[] FirstField = { 0 };
        static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        // The fields of gasb.fbs, in its order.
        enum Slot
        {
            Version = 0, Texts, TextEnds, Tables, Group,
            TableName = 0, TableDescription, Rows, Key, Columns, TableTypeName, Single,
            Name = 0, Description, Type, List, Optional, Words, To, Fields, Ints, Floats, Codes, Ends, Nulls, TypeName, Numbers,
        }

        readonly int size;

        // Nothing in a sound file is pointed to twice, so only one whose offsets overlap runs out.
        long budget;

        public BundleFile(byte[] bytes)
        {
            if (!BitConverter.IsLittleEndian) throw new PlatformNotSupportedException("a bundle needs a little-endian processor");
            if (bytes == null || bytes.Length < 8 || Encoding.ASCII.GetString(bytes, 4, 4) != "GASB") throw BundleException.NotBundle();
            Bytes = bytes;
            budget = size = bytes.Length - 8;
            if (Checksum(bytes, size) != BitConverter.ToUInt64(bytes, size))
                throw BundleException.Damaged("it was cut short or changed after it was built");

            long root = Follow(0);
            uint version = UIntField(root, Slot.Version);
            if (version > NewestVersion) throw BundleException.Newer("its format is " + version);
            Require(version > 0);
            Texts = Utf8(Vector(Field(root, Slot.Texts), 1));
            TextEnds = Vector(Field(root, Slot.TextEnds), 4);
            Group = StringField(root, Slot.Group);
            Extent tables = Vector(Field(root, Slot.Tables), 4);
            Tables = new Column[tables.Count];
            for (int i = 0; i < tables.Count; i++) Tables[i] = TableAt(Follow(tables.Start + 4L * i));
        }

        public int Int32(Extent vector, int i) => BitConverter.ToInt32(Bytes, vector.Start + 4 * i);

        public ReadOnlySpan<int> Int32s(Extent vector) => MemoryMarshal.Cast<byte, int>(Bytes.AsSpan(vector.Start, 4 * vector.Count));

        public ReadOnlySpan<byte> Span(Extent text) => Bytes.AsSpan(text.Start, text.Count);

        /// <summary>A text or an enum's word, in UTF-8.</summary>
        public ReadOnlySpan<byte> Text(int number)
        {
            if (number >= TextEnds.Count) return Span(Words[number - TextEnds.Count]);
            int start = number == 0 ? 0 : Int32(TextEnds, number - 1);
            return Bytes.AsSpan(Texts.Start + start, Int32(TextEnds, number) - start);
        }

        Column TableAt(long at)
        {
            var table = new Column(this) { Type = ColumnType.Record, Name = StringField(at, Slot.TableName) };
            table.Key = Int32s(Vector(Field(at, Slot.Key), 4)).ToArray();
            ReadFields(table, at, Slot.Columns, 0);
            Require(UIntField(at, Slot.Rows) == table.Elements);
            Require(ByteField(at, Slot.Single) == 0 || table.Elements == 1 && table.Key.Length == 0);
            return table;
        }

        void ReadFields(Column record, long parent, Slot slot, int depth)
        {
            Require(depth <= MaxDepth);
            Extent fields = Vector(Field(parent, slot), 4);
            record.Fields = fields.Count == 0 ? Array.Empty<Column>() : new Column[fields.Count];
            for (int i = 0; i < fields.Count; i++) record.Fields[i] = ColumnAt(Follow(fields.Start + 4L * i), depth);
            if (fields.Count > 0 && record.Type != ColumnType.Union) record.Elements = record.Fields[0].Count;
        }

        Column ColumnAt(long at, int depth)
        {
            var c = new Column(this)
            {
                Name = StringField(at, Slot.Name),
                To = StringField(at, Slot.To),
                Type = (ColumnType)ByteField(at, Slot.Type),
                IsList = ByteField(at, Slot.List) != 0,
                IsOptional = ByteField(at, Slot.Optional) != 0,
                Ints = Vector(Field(at, Slot.Ints), 8),
                Floats = Vector(Field(at, Slot.Floats), 8),
                Codes = Vector(Field(at, Slot.Codes), 4),
                Ends = Vector(Field(at, Slot.Ends), 4),
                Nulls = Vector(Field(at, Slot.Nulls), 1),
                Numbers = Vector(Field(at, Slot.Numbers), 8),
                HasTypeName = Vector(Field(at, Slot.TypeName), 1).Count > 0,
            };
            c.Elements = c.Ints.Count + c.Floats.Count + c.Codes.Count;
            if (c.Type == ColumnType.Map) c.Key = FirstField;
            if (c.Type is ColumnType.Enum or ColumnType.Flags or ColumnType.Union) c.FirstWord = TextEnds.Count + Words.Count;
            Extent words = Vector(Field(at, Slot.Words), 4);
            for (; c.WordCount < words.Count; c.WordCount++) Words.Add(Utf8(Vector(words.Start + 4L * c.WordCount, 1)));
            ReadFields(c, at, Slot.Fields, depth + 1);
            return c;
        }

        static void Require(bool holds)
        {
            if (!holds) throw BundleException.Damaged("its parts do not fit together");
        }

        int Within(long at, long length, int alignment)
        {
            Require(at >= 0 && length >= 0 && at + length <= size && at % alignment == 0);
            return (int)at;
        }

        uint UIntAt(long at) => BitConverter.ToUInt32(Bytes, Within(at, 4, 4));

        long Follow(long at)
        {
            Require((budget -= 4) >= 0);
            return at + UIntAt(at);
        }

        // The place of an object's field, or 0 if it is absent.
        long Field(long at, Slot slot)
        {
            long vtable = at - unchecked((int)UIntAt(at));
            int length = BitConverter.ToUInt16(Bytes, Within(vtable, 2, 2)) - 4, slots = Within(vtable + 4, length, 2);
            int offset = (int)slot < length / 2 ? BitConverter.ToUInt16(Bytes, slots + 2 * (int)slot) : 0;
            return offset == 0 ? 0 : at + offset;
        }

        byte ByteField(long at, Slot slot) => (at = Field(at, slot)) == 0 ? (byte)0 : Bytes[Within(at, 1, 1)];

        uint UIntField(long at, Slot slot) => (at = Field(at, slot)) == 0 ? 0 : UIntAt(at);

        string StringField(long at, Slot slot) => Strict.GetString(Span(Utf8(Vector(Field(at, slot), 1))));

        Extent Vector(long at, int width)
        {
            if (at == 0) return default;
            long start = Follow(at) + 4, count = UIntAt(start - 4);
            Require((budget -= count * width) >= 0);
            return count == 0 ? default : new Extent(Within(start, count * width, width), (int)count);
        }

        Extent Utf8(Extent text)
        {
            try
            {
                Strict.GetCharCount(Bytes, text.Start, text.Count);
                return text;
            }
            catch (DecoderFallbackException)
            {
                throw BundleException.Damaged("a text is not UTF-8");
            }
        }

        const ulong P1 = 0x9E3779B185EBCA87, P2 = 0xC2B2AE3D27D4EB4F, P3 = 0x165667B19E3779F9, P4 = 0x85EBCA77C2B2AE63, P5 = 0x27D4EB2F165667C5;

        static ulong Turn(ulong x, int by) => x << by | x >> (64 - by);

        static ulong Mix(ulong lane, ulong input) => unchecked(Turn(lane + input * P2, 31) * P1);

        // The xxHash64 of the first bytes, with seed 0.
        public static ulong Checksum(byte[] bytes, int count)
        {
            unchecked
            {
                ReadOnlySpan<ulong> words = MemoryMarshal.Cast<byte, ulong>(bytes.AsSpan(0, count));
                ulong hash = P5;
                int i = 0;
                if (count >= 32)
                {
                    ulong a = P1 + P2, b = P2, c = 0, d = 0 - P1;
                    for (; i + 4 <= words.Length; i += 4)
                    {
                        a = Mix(a, words[i]);
                        b = Mix(b, words[i + 1]);
                        c = Mix(c, words[i + 2]);
                        d = Mix(d, words[i + 3]);
                    }
                    hash = Turn(a, 1) + Turn(b, 7) + Turn(c, 12) + Turn(d, 18);
                    foreach (ulong lane in new[] { a, b, c, d }) hash = (hash ^ Mix(0, lane)) * P1 + P4;
                }
                hash += (ulong)count;
                for (; i < words.Length; i++) hash = Turn(hash ^ Mix(0, words[i]), 27) * P1 + P4;
                for (i *= 8; i + 4 <= count; i += 4) hash = Turn(hash ^ BitConverter.ToUInt32(bytes, i) * P1, 23) * P2 + P3;
                for (; i < count; i++) hash = Turn(hash ^ bytes[i] * P5, 11) * P1;
                hash = (hash ^ hash >> 33) * P2;
                hash = (hash ^ hash >> 29) * P3;
                return hash ^ hash >> 32;
            }
        }
    }
}
