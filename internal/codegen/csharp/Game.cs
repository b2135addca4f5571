// An open bundle's assets, checked and ready to be worked out.

namespace GameData.Gas
{
    using global::System;
    using global::System.Text;

    /// <summary>Any number of threads may read a Game.</summary>
    public abstract partial class Game
    {
        internal BundleFile File;
        internal Column[] OwnTables;
        internal Compiled[] Programs;

        /// <summary>The text that a formula of that type came to.</summary>
        public string Text(double value) => Encoding.UTF8.GetString(File.Text(TextNumber(value)));

        // What is no text's number counts as the empty text.
        internal int TextNumber(double value) => value >= 0 && value < File.TextEnds.Count + File.Words.Count ? (int)value : 0;

        /// <summary>Names the first variable, from an index on, that a formula reads. Its path leads to the asset that has them.</summary>
        internal string VariableName(FormulaRow formula, int from)
        {
            int id = int.MaxValue;
            foreach (Instruction step in Programs[formula.RowIndex].Steps)
            {
                if (step.Op == NodeOp.Variable && step.Id >= from) id = Math.Min(id, step.Id);
            }
            string[] path = (formula.Path + ".").Split('.');
            Elements<VariableRow>? variables = path[0] switch
            {
                "effects" => Effects.Find(path[1])?.Variables,
                "abilities" => Abilities.Find(path[1])?.Variables,
                "items" => Items.Find(path[1])?.Variables,
                "affixes" => Affixes.Find(path[1])?.Variables,
                "loot" => Loot.Find(path[1])?.Variables,
                _ => null,
            };
            if (path[0] == "magnitudes" && Magnitudes.Find(path[1]) is MagnitudeRow magnitude && id < magnitude.Params.Count) return magnitude.Params[id];
            return id < variables?.Count && variables.Value[id].Name != "" ? variables.Value[id].Name : "a capture or a roll among the variables";
        }

        // It makes the rows itself, so that no typed table is compiled before the game asks for it.
        void Prepare(Binder b)
        {
            (File, b.File.Game) = (b.File, this);
            Checks.Require(b.Table("gas.settings").Elements == 1, "gas.settings is not one row");
            Column curves = b.Table("gas.curves"), profiles = b.Table("gas.profiles"), tags = b.Table("gas.tags"), formulas = b.Table("gas.formulas");
            for (int i = 0; i < curves.Elements; i++)
            {
                if (!new CurveRow(curves, i).IsSound()) throw BundleException.Damaged($"the keys of the curve {Curves[i].Name} do not rise");
            }
            for (int i = 0; i < profiles.Elements; i++)
            {
                if (!new ProfileRow(profiles, i).IsSound()) throw BundleException.Damaged($"the levels of the profile {Profiles[i].Name} do not rise");
            }
            for (int i = 0; i < tags.Elements; i++) Checks.Require(!(new TagRow(tags, i).Parent?.RowIndex >= i), "a tag comes before its parent");
            OwnTables = Array.FindAll(File.Tables, table => !Binder.IsBuiltIn(table.Name));
            Programs = new Compiled[formulas.Elements];
            for (int i = 0; i < formulas.Elements; i++)
            {
                Programs[i] = Compiled.Of(b, new FormulaRow(formulas, i)) ?? throw BundleException.Damaged($"the formula of {Formulas[i].Path} is malformed");
            }
        }
    }

    public readonly partial struct TagRow
    {
        /// <summary>Whether this tag is the query, or lies below it.</summary>
        public bool Matches(TagId query)
        {
            for (TagRow? tag = this; tag != null; tag = tag.Value.Parent)
            {
                if (tag.Value.Id == query) return true;
            }
            return false;
        }
    }

    public sealed partial class LayerTable
    {
        public LayerRow? Find(string name)
        {
            foreach (LayerRow layer in this)
            {
                if (string.Equals(layer.Name, name, StringComparison.Ordinal)) return layer;
            }
            return null;
        }
    }
}
