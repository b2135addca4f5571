// Finds in a bundle the columns that the generated code reads, and refuses it if they differ.
//
// What the code expects is a text, its layout, so that opening a bundle has little code to compile:
//
//     Quests: id              a table and its key, or * if it is one row
//     QuestsRow               the type of its rows
//                             an empty line ends a list
//     =QuestsRow              a record
//     id: int                 a column and its signature
//     kind: enum              a column that has a type
//     QuestsKind                  the name of that type; for a union, then that of each case
//     grid: list of lists     a list of lists or a map
//     item: list of int           its own list of columns
//
//
//     =QuestsKind             an enum, flags or the cases of a union
//     0: main                 a constant and its word

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Globalization;
    using global::System.Text;

    sealed class Binder
    {
        public readonly BundleFile File;
        readonly Dictionary<string, Column> tables;
        string[] lines;
        int next;
        readonly Dictionary<string, int> types = new Dictionary<string, int>(); // the line at which each starts
        readonly Dictionary<int, Dictionary<string, long>> words = new Dictionary<int, Dictionary<string, long>>(); // by that line

        public Binder(byte[] bytes, string group)
        {
            tables = Checks.Tables(File = new BundleFile(bytes));
            // Another group's columns may match, though its rows are not for this program.
            if (File.Group != group) throw BundleException.Mismatch($"it is for the group \"{File.Group}\", and the code for \"{group}\"");
        }

        public static bool IsBuiltIn(string name) => name.StartsWith("gas.", StringComparison.Ordinal);

        public Column Table(string name) => tables[name];

        /// <summary>Binds the tables of a layout, and returns them in its order.</summary>
        public Column[] Tables(string layout)
        {
            var bound = new List<Column>();
            Start(layout);
            for (int i = 0; i < lines.Length; i++)
            {
                if (lines[i].StartsWith('=')) types[lines[i].Substring(1)] = i + 1;
            }
            while (Read(out string name, out string key))
            {
                if (!tables.TryGetValue(name, out Column table)) throw BundleException.Mismatch("it has no table " + name);
                string has = "";
                foreach (int part in table.Key) has += (has == "" ? "" : ", ") + table.Fields[part].Name;
                if (has != key.TrimEnd('*')) throw BundleException.Mismatch($"the key of {name} is ({has}), not ({key.TrimEnd('*')})");
                if (key == "*" && table.Elements != 1) throw BundleException.Mismatch(name + " is not one row");
                Record(table, name);
                bound.Add(table);
            }
            words.Clear();
            return bound.ToArray();
        }

        /// <summary>Gives each attribute or tag its constant, which is a hash of its name.</summary>
        public void Constants(Column table, string names)
        {
            Column c = table.KeyColumn(0);
            table.Constants = new int[table.Elements];
            table.Rows = new Dictionary<int, int>(table.Elements);
            for (int row = 0; row < table.Elements; row++)
            {
                byte[] name = c.Utf8(row).ToArray();
                int constant = table.Constants[row] = Math.Max((int)(BundleFile.Checksum(name, name.Length) >> 33), 1);
                if (table.Rows.TryAdd(constant, row)) continue;
                throw BundleException.Mismatch($"{c.Text(table.Rows[constant])} and {c.Text(row)} have the same number in {table.Name}");
            }
            foreach (string name in names.Split('\n', StringSplitOptions.RemoveEmptyEntries))
            {
                if (new Search(table).By(name).Index < 0) throw BundleException.Mismatch($"{table.Name} no longer has {name}");
            }
        }

        /// <summary>Refuses a magnitude whose params are not those that the code was made for. Each has a line.</summary>
        public void Params(Column magnitudes, string calls)
        {
            Column c = magnitudes.Field("params");
            for (Start(calls); Read(out string name, out string wanted);)
            {
                int row = new Search(magnitudes).By(name).Index;
                if (row < 0) continue;
                string has = "";
                for (int i = c.Start(row); i < c.End(row); i++) has += (i == c.Start(row) ? "" : ", ") + c.Text(i);
                if (has != wanted) throw BundleException.Mismatch($"the params of {name} are ({has}), not ({wanted})");
            }
        }

        void Start(string text)
        {
            lines = text.Split('\n');
            next = 0;
        }

        // Takes the next line apart. An empty one gives false.
        bool Read(out string name, out string rest)
        {
            string line = lines[next++];
            int colon = line.IndexOf(':');
            name = colon < 0 ? null : line.Substring(0, colon);
            rest = colon < 0 ? null : line.Substring(colon + 2);
            return colon >= 0;
        }

        static readonly string[] Kinds = { "", "int", "float", "bool", "text", "date", "enum", "ref ", "record", "", "datetime", "flags", "lists", "entries", "union" };

        // Binds the record type that the next line names.
        void Record(Column record, string path)
        {
            int start = types[lines[next++]], after = next;
            // A record that contains itself ends with a level that has no values, and no fields.
            if (record == null || record.HasTypeName && record.Fields.Length == 0 && !HasValues(record)) return;
            next = start;
            Fields(record, path);
            next = after;
        }

        static bool HasValues(Column c)
        {
            for (int i = 0; i < c.Elements; i++)
            {
                if (c.HasElement(i)) return true;
            }
            return false;
        }

        void Fields(Column record, string path)
        {
            var stored = new Dictionary<string, Column>(record.Fields.Length);
            foreach (Column c in record.Fields) stored[c.Name] = c;
            record.Bound = new Column[record.Fields.Length];
            for (int i = 0; Read(out string name, out string signature); i++)
            {
                if (!stored.TryGetValue(name, out Column c)) throw BundleException.Mismatch($"it has no column {path}.{name}");
                string has = (c.IsOptional ? "optional " : "") + (c.IsList ? "list of " : "") + Kinds[(int)c.Type] + (c.Target == null ? "" : c.To);
                if (has != signature) throw BundleException.Mismatch($"{path}.{name} is \"{has}\", not \"{signature}\"");
                record.Bound[i] = c;
                switch (c.Type)
                {
                    case ColumnType.Record: Record(c, path + "." + name); break;
                    case ColumnType.Nested or ColumnType.Map: Fields(c, path + "." + name); break;
                    case ColumnType.Enum: Enum(c, Words(), path); break;
                    case ColumnType.Flags: Flags(c, Words()); break;
                    case ColumnType.Union: Union(c, Words(), path); break;
                }
            }
        }

        // The constants of the type that the next line names.
        Dictionary<string, long> Words()
        {
            int start = types[lines[next++]], after = next;
            if (words.TryGetValue(start, out var known)) return known;
            known = words[start] = new Dictionary<string, long>();
            for (next = start; Read(out string number, out string word);) known.Add(word, long.Parse(number, CultureInfo.InvariantCulture));
            next = after;
            return known;
        }

        string Word(Column c, int i) => Encoding.UTF8.GetString(File.Text(c.FirstWord + i)).Replace("\\", "\\\\").Replace("\n", "\\n");

        // Gives each of the bundle's words its constant. A new word keeps its own number, unless that means another word in the code.
        void Enum(Column c, Dictionary<string, long> known, string path)
        {
            c.Constants = new int[c.WordCount];
            c.Rows = new Dictionary<int, int>(c.WordCount);
            HashSet<long> taken = null;
            for (int i = 0; i < c.WordCount; i++)
            {
                if (!known.TryGetValue(Word(c, i), out long constant))
                {
                    taken ??= new HashSet<long>(known.Values);
                    constant = c.Number(i);
                    for (long free = (long)int.MinValue + i; taken.Contains(constant); free++) constant = free;
                }
                c.Rows[c.Constants[i] = (int)constant] = i;
            }
            // The runtime acts on the words of a built-in table, so it must know them all.
            for (int i = 0; taken != null && IsBuiltIn(path) && i < c.Elements; i++)
            {
                if (c.HasElement(i) && !taken.Contains(c.Constant(i))) throw BundleException.Newer($"{path}.{c.Name} has the new word \"{c.Text(i)}\"");
            }
        }

        void Flags(Column c, Dictionary<string, long> known)
        {
            var flags = new List<(long, long)>();
            long unknown = -1, mask = 0;
            foreach (long constant in known.Values) mask |= constant;
            for (int i = 0; i < c.WordCount; i++)
            {
                if (c.Number(i) == 0 || !known.TryGetValue(Word(c, i), out long constant)) continue;
                flags.Add((c.Number(i), constant));
                unknown &= ~c.Number(i);
            }
            (c.KnownFlags, c.KeptBits, c.MovedBits) = (flags.ToArray(), unknown & ~mask, unknown & mask);
        }

        // Binds the cases that the bundle still has.
        void Union(Column c, Dictionary<string, long> known, string path)
        {
            Enum(c, known, path);
            c.Bound = new Column[known.Count];
            for (int which = 0; which < known.Count; which++)
            {
                if (c.Rows.TryGetValue(which, out int word)) c.Bound[which] = c.Fields[word];
                Record(c.Bound[which], path + "." + c.Bound[which]?.Name);
            }
        }
    }
}
