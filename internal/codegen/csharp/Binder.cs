// Finds in a bundle the columns that the generated code reads, and refuses it if they differ.
//
// What the code expects is a text, its layout, so that opening a bundle has little code to compile:
//
//     Quests: id              a table and its key, and then its record
//     id: int                 a column and its signature
//     kind: enum
//     |main                   each word of an enum
//     cost: list of record    a record's columns follow it
//     count: int
//                             an empty line ends a record

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Text;

    sealed class Binder
    {
        public readonly BundleFile File;
        readonly Dictionary<string, Column> tables;
        string[] lines;
        int next;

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
            for (Start(layout); Read(out string name, out string key);)
            {
                if (!tables.TryGetValue(name, out Column table)) throw BundleException.Mismatch("it has no table " + name);
                string has = "";
                foreach (int part in table.Key) has += (has == "" ? "" : ", ") + table.Fields[part].Name;
                if (has != key) throw BundleException.Mismatch($"the key of {name} is ({has}), not ({key})");
                Record(table, name);
                bound.Add(table);
            }
            return bound.ToArray();
        }

        /// <summary>Gives each attribute or tag its constant, and those that are new the numbers after them.</summary>
        public void Constants(Column table, string names)
        {
            table.Constants = new int[table.Elements];
            table.Rows = new int[table.Elements];
            for (int row = 0; row < table.Elements; row++) table.Constants[row] = -1;
            int count = 0;
            foreach (string name in names.Split('\n', StringSplitOptions.RemoveEmptyEntries))
            {
                int row = new Search(table).By(name).Index;
                if (row < 0) throw BundleException.Mismatch($"{table.Name} no longer has {name}");
                table.Rows[table.Constants[row] = count++] = row;
            }
            for (int row = 0; row < table.Elements; row++)
            {
                if (table.Constants[row] < 0) table.Rows[table.Constants[row] = count++] = row;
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

        static readonly string[] Types = { "", "int", "float", "bool", "text", "date", "enum", "ref ", "record" };

        void Record(Column record, string path)
        {
            var unbound = new Dictionary<string, Column>(record.Fields.Length);
            foreach (Column c in record.Fields) unbound[c.Name] = c;
            record.Bound = new Column[record.Fields.Length];
            for (int i = 0; Read(out string name, out string signature); i++)
            {
                if (!unbound.Remove(name, out Column c)) throw BundleException.Mismatch($"it has no column {path}.{name}");
                string has = (c.IsOptional ? "optional " : "") + (c.IsList ? "list of " : "") + Types[(int)c.Type] + (c.Target == null ? "" : c.To);
                if (has != signature) throw BundleException.Mismatch($"{path}.{name} is \"{has}\", not \"{signature}\"");
                if (c.Type == ColumnType.Record) Record(c, path + "." + name);
                if (c.Type == ColumnType.Enum) Enum(c, path);
                record.Bound[i] = c;
            }
            // A built-in table may have more fields, from a later gasctl.
            if (unbound.Count == 0 || IsBuiltIn(path)) return;
            foreach (string name in unbound.Keys) throw BundleException.Mismatch($"{path}.{name} is new");
        }

        void Enum(Column c, string path)
        {
            var constants = new Dictionary<string, int>();
            while (lines[next].StartsWith('|')) constants.Add(lines[next++].Substring(1), constants.Count);
            c.Constants = new int[c.WordCount];
            c.Rows = new int[constants.Count];
            for (int i = 0; i < c.Rows.Length; i++) c.Rows[i] = -1;
            bool anyNew = false;
            for (int i = 0; i < c.WordCount; i++)
            {
                string word = Encoding.UTF8.GetString(File.Text(c.FirstWord + i)).Replace("\\", "\\\\").Replace("\n", "\\n");
                if (constants.TryGetValue(word, out c.Constants[i])) c.Rows[c.Constants[i]] = i;
                else (c.Constants[i], anyNew) = (-1, true);
            }
            for (int i = 0; anyNew && i < c.Elements; i++)
            {
                if (!c.HasElement(i) || c.Constant(i) >= 0) continue;
                string what = $"{path}.{c.Name} has the new word \"{c.Text(i)}\"";
                throw IsBuiltIn(path) ? BundleException.Newer(what) : BundleException.Mismatch(what);
            }
        }
    }
}
