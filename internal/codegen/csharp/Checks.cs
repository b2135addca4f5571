// Makes sure that every read of the tables is within bounds, and every search of them right.

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Text;

    static class Checks
    {
        const int MaxKeyLinks = 100;
        const int LastDay = 2932896; // of DateTime
        const long SecondsInADay = 24 * 60 * 60;

        /// <summary>Checks the tables, gives each reference its target, and returns them by name.</summary>
        public static Dictionary<string, Column> Tables(BundleFile file)
        {
            Require(TextsAreSound(file), "its texts do not fit together");
            var tables = new Dictionary<string, Column>();
            byte[] previous = null;
            foreach (Column table in file.Tables)
            {
                byte[] name = Encoding.UTF8.GetBytes(table.Name);
                Require(previous == null || previous.AsSpan().SequenceCompareTo(name) < 0, "its tables are out of order");
                foreach (int part in table.Key)
                {
                    Require(part >= 0 && part < table.Fields.Length && table.Key.Length <= table.Fields.Length, "has a key that is none of its columns", table);
                }
                (tables[table.Name], previous) = (table, name);
            }
            foreach (Column table in file.Tables) Require(FieldsAreSound(table, tables), "does not have the values that it should", table);
            foreach (Column table in file.Tables) Require(KeyIsSound(table), "has a key that is out of order", table);
            return tables;
        }

        public static void Require(bool holds, string otherwise, Column table = null)
        {
            if (!holds) throw BundleException.Damaged(table == null ? otherwise : table.Name + " " + otherwise);
        }

        // Whether ranges, given by their ends, follow each other from 0 to exactly the total.
        static bool Cover(ReadOnlySpan<int> ends, int total)
        {
            int previous = 0;
            foreach (int end in ends)
            {
                if (end < previous) return false;
                previous = end;
            }
            return previous == total;
        }

        static bool TextsAreSound(BundleFile file)
        {
            ReadOnlySpan<byte> texts = file.Span(file.Texts);
            if (!Cover(file.Int32s(file.TextEnds), texts.Length)) return false;
            foreach (int end in file.Int32s(file.TextEnds))
            {
                if (end < texts.Length && (texts[end] & 0xC0) == 0x80) return false;
            }
            return true;
        }

        static bool FieldsAreSound(Column record, Dictionary<string, Column> tables)
        {
            if (record.Fields.Length == 0) return true;
            var names = new HashSet<string>(record.Fields.Length);
            foreach (Column c in record.Fields)
            {
                if (!names.Add(c.Name) || !HasShape(c) || !NumbersSuitWords(c) || !NullsAreAllowed(c, record)) return false;
                if (record.Type != ColumnType.Union && c.Count != record.Elements) return false;
                if (!FloatsAreFinite(c) || !IntsAreInRange(c) || !CodesAreInRange(c, tables) || !FieldsAreSound(c, tables)) return false;
                if (c.Type == ColumnType.Union && !IndexCases(c) || c.Type == ColumnType.Map && !KeysRise(c)) return false;
            }
            return true;
        }

        // Whether a column has only the vectors that its type uses, and the fields that it needs.
        static bool HasShape(Column c)
        {
            Column[] f = c.Fields;
            int used = c.Type switch
            {
                ColumnType.Int or ColumnType.DateTime or ColumnType.Flags => c.Ints.Count,
                ColumnType.Float => c.Floats.Count,
                >= ColumnType.Bool and <= ColumnType.Ref => c.Codes.Count,
                ColumnType.Record => f.Length > 0 ? f.Length : c.Codes.Count,
                ColumnType.Nested when c.IsList && f.Length == 1 && f[0].IsList && !f[0].IsOptional => 1,
                ColumnType.Map when c.IsList && f.Length == 2 && IsPlain(f[0]) && !f[0].IsOptional && !f[1].IsOptional => 2,
                ColumnType.Union when !c.IsList && f.Length == c.WordCount => f.Length + c.Codes.Count,
                _ => -1,
            };
            return used == c.Ints.Count + c.Floats.Count + c.Codes.Count + f.Length &&
                (c.IsList ? Cover(c.File.Int32s(c.Ends), c.Elements) : c.Ends.Count == 0);
        }

        // Whether a column can be a key: it has one simple value in every row.
        static bool IsPlain(Column c) => (c.Type < ColumnType.Record || c.Type == ColumnType.DateTime) && !c.IsList && c.Nulls.Count == 0;

        static bool NumbersSuitWords(Column c)
        {
            bool isFlags = c.Type == ColumnType.Flags;
            if (c.Numbers.Count == 0 && !isFlags) return true;
            if (c.Numbers.Count != c.WordCount || !isFlags && c.Type != ColumnType.Enum) return false;
            for (int i = 0; i < c.WordCount; i++)
            {
                if (isFlags ? c.Number(i) < 0 : c.Number(i) < int.MinValue || c.Number(i) > int.MaxValue) return false;
            }
            return true;
        }

        static bool IntsAreInRange(Column c)
        {
            long declared = 0;
            for (int i = 0; i < c.Numbers.Count; i++) declared |= c.Number(i);
            for (int i = 0; i < c.Ints.Count && c.Type != ColumnType.Int; i++)
            {
                long n = c.Int(i);
                if (c.Type == ColumnType.Flags ? (n & ~declared) != 0 : n < -Column.DaysBefore1970 * SecondsInADay || n >= (LastDay + 1) * SecondsInADay) return false;
            }
            return true;
        }

        // Finds each element's row in the column of its case, which must have exactly those rows.
        static bool IndexCases(Column union)
        {
            var counts = new int[union.Fields.Length];
            union.CaseRows = new int[union.Elements];
            for (int i = 0; i < union.Elements; i++)
            {
                int code = union.Code(i);
                if (code < -1 || code >= counts.Length) return false;
                if (code >= 0) union.CaseRows[i] = counts[code]++;
            }
            for (int i = 0; i < counts.Length; i++)
            {
                Column own = union.Fields[i];
                if (own.Type != ColumnType.Record || own.IsList || own.IsOptional || own.Nulls.Count > 0 || own.Elements != counts[i]) return false;
                if (own.Name != Encoding.UTF8.GetString(union.File.Text(union.FirstWord + i))) return false;
            }
            return true;
        }

        static bool KeysRise(Column map)
        {
            Column keys = map.Fields[0];
            for (int row = 0; row < map.Count; row++)
            {
                for (int i = map.Start(row) + 1; i < map.End(row); i++)
                {
                    int order = keys.Type == ColumnType.Enum ? keys.Number(keys.Code(i - 1)).CompareTo(keys.Number(keys.Code(i))) : CompareRows(keys, i - 1, i);
                    if (order >= 0) return false;
                }
            }
            return true;
        }

        // A column that is not optional is null only where the record around it is.
        static bool NullsAreAllowed(Column c, Column record)
        {
            ReadOnlySpan<byte> own = c.File.Span(c.Nulls), outer = c.File.Span(record.Nulls);
            for (int i = 0; i < own.Length && !c.IsOptional; i++)
            {
                if (record.IsList || i >= outer.Length || (own[i] & ~outer[i]) != 0) return false;
            }
            return true;
        }

        static bool FloatsAreFinite(Column c)
        {
            ReadOnlySpan<int> halves = c.File.Int32s(new Extent(c.Floats.Start, 2 * c.Floats.Count));
            for (int i = 1; i < halves.Length; i += 2)
            {
                if ((halves[i] >> 20 & 0x7FF) == 0x7FF) return false;
            }
            return true;
        }

        static bool CodesAreInRange(Column c, Dictionary<string, Column> tables)
        {
            if (c.Type == ColumnType.Ref && !tables.TryGetValue(c.To, out c.Target)) return false;
            (long least, int limit) = c.Type switch
            {
                ColumnType.Date => (-Column.DaysBefore1970, LastDay + 1),
                ColumnType.Text => (0, c.File.TextEnds.Count),
                ColumnType.Enum or ColumnType.Union => (0, c.WordCount),
                ColumnType.Record => (0, 1),
                ColumnType.Ref => (0, c.Target.Elements),
                _ => (0, 2),
            };
            ReadOnlySpan<int> codes = c.File.Int32s(c.Codes);
            for (int i = 0; i < codes.Length; i++)
            {
                if ((codes[i] < least || codes[i] >= limit) && c.HasElement(i)) return false;
            }
            return true;
        }

        // Whether the rows rise strictly by a key of plain values that does not lead back to itself.
        static bool KeyIsSound(Column table)
        {
            var key = new Column[table.Key.Length];
            for (int part = 0; part < key.Length; part++)
            {
                Column c = key[part] = table.KeyColumn(part);
                if (!IsPlain(c)) return false;
                for (int links = 0; c.Type == ColumnType.Ref; links++)
                {
                    if ((c = c.Keys) == null || links > MaxKeyLinks) return false;
                }
            }
            for (int row = 1; row < table.Elements && key.Length > 0; row++)
            {
                int order = 0;
                for (int part = 0; part < key.Length && order == 0; part++) order = CompareRows(key[part], row - 1, row);
                if (order >= 0) return false;
            }
            return true;
        }

        static int CompareRows(Column c, int a, int b) => c.Type switch
        {
            ColumnType.Int or ColumnType.DateTime => c.Int(a).CompareTo(c.Int(b)),
            ColumnType.Float => c.Float(a).CompareTo(c.Float(b)),
            ColumnType.Text or ColumnType.Enum => c.Utf8(a).SequenceCompareTo(c.Utf8(b)),
            _ => c.Code(a).CompareTo(c.Code(b)),
        };
    }
}
