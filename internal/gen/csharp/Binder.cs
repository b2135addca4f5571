// Finds in a bundle the columns that the generated code reads, and refuses it if they differ.

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Text;

    /// <summary>Binds tables, or the fields of one record.</summary>
    sealed class Binder
    {
        public readonly BundleFile File;
        readonly Dictionary<string, Column> tables;
        readonly List<Column> bound = new List<Column>();
        readonly Column record;
        readonly string path;

        public Binder(byte[] bytes, string group)
        {
            tables = Checks.Tables(File = new BundleFile(bytes));
            // Another group's columns may match, though its rows are not for this program.
            if (File.Group != group) throw BundleException.Mismatch($"it is for the group \"{File.Group}\", and the code for \"{group}\"");
        }

        Binder(BundleFile file, Column record, string path) => (File, this.record, this.path) = (file, record, path);

        public static bool IsBuiltIn(string name) => name.StartsWith("gas.", StringComparison.Ordinal);

        public Column Table(string name, string key, Action<Binder> bind)
        {
            if (!tables.TryGetValue(name, out Column table)) throw BundleException.Mismatch("it has no table " + name);
            string has = string.Join(", ", Array.ConvertAll(table.Key, i => table.Fields[i].Name));
            if (has != key) throw BundleException.Mismatch($"the key of {name} is ({has}), not ({key})");
            new Binder(File, table, name).All(bind);
            return table;
        }

        public Column OneRow(string name, Action<Binder> bind)
        {
            Column table = Table(name, "", bind);
            Checks.Require(table.Elements == 1, name + " is not one row");
            return table;
        }

        public Column Field(string name, string signature)
        {
            Column c = record.Fields.Find(field => field.Name == name) ?? throw BundleException.Mismatch($"it has no column {path}.{name}");
            string has = (c.IsOptional ? "optional " : "") + (c.IsList ? "list of " : "") + Types[(int)c.Type] + (c.Target == null ? "" : c.To);
            if (has != signature) throw BundleException.Mismatch($"{path}.{name} is \"{has}\", not \"{signature}\"");
            bound.Add(c);
            return c;
        }

        public void Record(string name, string signature, Action<Binder> bind) => new Binder(File, Field(name, signature), $"{path}.{name}").All(bind);

        public void Enum(string name, string signature, params string[] words)
        {
            Column c = Field(name, signature);
            c.Constants = new int[c.WordCount];
            for (int i = 0; i < c.WordCount; i++) c.Constants[i] = Array.IndexOf(words, Encoding.UTF8.GetString(File.Text(c.FirstWord + i)));
            if (Array.IndexOf(c.Constants, -1) < 0) return;
            for (int i = 0; i < c.Elements; i++)
            {
                if (!c.HasElement(i) || c.Constant(i) >= 0) continue;
                string what = $"{path}.{name} has the new word \"{c.Text(i)}\"";
                throw IsBuiltIn(path) ? BundleException.Newer(what) : BundleException.Mismatch(what);
            }
        }

        /// <summary>Gives each attribute or tag its constant, and those that are new the numbers after them.</summary>
        public void Constants(string name, string[] names)
        {
            Column table = tables[name];
            table.Constants = new int[table.Elements];
            table.Rows = new int[table.Elements];
            Array.Fill(table.Constants, -1);
            int next = 0;
            void Number(int row)
            {
                if (table.Constants[row] < 0) table.Rows[table.Constants[row] = next++] = row;
            }
            foreach (string asset in names)
            {
                int row = new Search(table).By(asset).Index;
                Number(row >= 0 ? row : throw BundleException.Mismatch($"{name} no longer has {asset}"));
            }
            for (int row = 0; row < table.Elements; row++) Number(row);
        }

        /// <summary>Refuses a magnitude whose params are not those that the code was made for.</summary>
        public static void Params(MagnitudeRow? magnitude, string wanted)
        {
            if (!(magnitude is MagnitudeRow found)) return;
            string has = string.Join(", ", found.Params);
            if (has != wanted) throw BundleException.Mismatch($"the params of {found.Name} are ({has}), not ({wanted})");
        }

        static readonly string[] Types = { "", "int", "float", "bool", "text", "date", "enum", "ref ", "record" };

        // A built-in table may have more fields, from a later gasctl.
        void All(Action<Binder> bind)
        {
            bind(this);
            record.Bound = bound.ToArray();
            Column extra = record.Fields.Find(c => !bound.Contains(c));
            if (extra != null && !IsBuiltIn(path)) throw BundleException.Mismatch($"{path}.{extra.Name} is new");
        }
    }
}
