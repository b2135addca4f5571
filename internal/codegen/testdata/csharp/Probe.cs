// The part of the probe that is compiled once for each game.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using GameData.Gas;

namespace GameData
{
    sealed class Unit : IActor
    {
        public readonly Dictionary<AttributeId, (double Value, double Base)> Attributes = new();
        public readonly HashSet<TagId> Tags = new();
        public readonly Dictionary<int, (double Stacks, double Remaining)> Effects = new();
        public readonly Dictionary<int, double> Cooldowns = new(), ChargesLeft = new();

        public int Level { get; set; } = 1;
        public double Xp { get; set; }
        public double Points { get; set; }
        public double Value(AttributeId id) => Attributes.GetValueOrDefault(id).Value;
        public double Base(AttributeId id) => Attributes.GetValueOrDefault(id).Base;
        public bool Has(TagId id) => Tags.Contains(id);
        public double StackCount(EffectRow effect) => Effects.GetValueOrDefault(effect.RowIndex).Stacks;
        public double Remaining(EffectRow effect) => Effects.GetValueOrDefault(effect.RowIndex).Remaining;
        public double Cooldown(AbilityRow ability) => Cooldowns.GetValueOrDefault(ability.RowIndex);
        public double Charges(AbilityRow ability) => ChargesLeft.GetValueOrDefault(ability.RowIndex);
    }

    sealed class PlainUnit : IActor
    {
        public int Level => 1;
        public double Value(AttributeId id) => 0;
        public bool Has(TagId id) => false;
    }

    sealed class FixedRoll : IRoller
    {
        public double Share;

        public bool Chance(double p) => p >= 1 - Share;
        public double RandInt(long low, long high) => Random(low, high);
        public double Dice(long count, long sides) => RandInt(count, count * sides);
        public double Random(double low, double high) => low * (1 - Share) + high * Share;
    }

    sealed class Probe : IProbe
    {
        static readonly string[] Codes = { "", "not-finite", "out-of-range", "limit", "unknown-name", "missing-field", "conflict" };

        public Bundle Bundle;
        readonly Unit[] units = { new(), new() };
        TagId[] itemTags;

        // Mono reads and writes a negative zero without its sign, and its format R may lose the last bit.
        static double Number(string text) => text == "-0" ? -0.0 : double.Parse(text);
        static string Show(double x) => x == 0 && double.IsNegative(x) ? "-0" : x.ToString("G17");

        // The first run may fill the compiler's caches of delegates.
        static bool Allocates<T>(Func<T> work, out T result)
        {
            work();
            long before = GC.GetAllocatedBytesForCurrentThread();
            result = work();
            return GC.GetAllocatedBytesForCurrentThread() != before;
        }

        string Measure(Func<Result> work, bool isText = false)
        {
            if (Allocates(work, out Result result) && result.Ok) return "allocated";
            return !result.Ok ? $"{Codes[(int)result.Problem]} {result.Message}" : isText ? "text " + Bundle.Text(result.Value) : Show(result.Value);
        }

        Inputs InputsOf(double rank, double share, double[] variables) => new()
        {
            Source = units[0], Target = units[1], Roller = new FixedRoll { Share = share }, Variables = variables, ItemTags = itemTags, EffectTags = new TagId[0],
            Rank = rank, Time = 0, Amount = rank + 1, Dealt = 0, Absorbed = 0, Overkill = 0, X = rank + 2, Rate = rank + 3, ItemLevel = rank + 4, Level = rank + 5,
        };

        // Whatever opened must be safe to use.
        void Touch()
        {
            foreach (var formula in Bundle.Formulas) formula.Evaluate(InputsOf(1, 0, new double[8]));
            foreach (var curve in Bundle.Curves) _ = curve.At(-3) + curve.At(1.5) + curve.At(1e9);
            foreach (var profile in Bundle.Profiles) profile.LevelAt(1e9);
            foreach (var attribute in Bundle.Attributes)
            {
                attribute.Value(1, default, units[0]);
                foreach (var unit in Bundle.Units) unit.Base(attribute.Id, units[0]);
            }
        }

        public string Answer(string[] w)
        {
            Gas.AttributeRow Attribute(int i) => Bundle.Attributes.Find(w[i]).Value;
            Unit Side() => units[int.Parse(w[1])];
            switch (w[0])
            {
                case "open":
                    try { Bundle = Bundle.Open(File.ReadAllBytes(w[2])); }
                    catch (BundleException e) { return e.Refusal.ToString(); }
                    return "None";
                case "touch" when Bundle != null: Touch(); break;
                case "curve":
                    double x = Number(w[2]);
                    return Allocates(() => Bundle.Curves.Find(w[1]).Value.At(x), out double y) ? "allocated" : Show(y);
                case "points": return Measure(() => Bundle.Profiles.Find(w[1]).Value.PointsAt(int.Parse(w[2])));
                case "level": return Bundle.Profiles.Find(w[1]).Value.LevelAt(Number(w[2])).ToString();
                case "base": return Measure(() => Bundle.Units.Find(w[1]).Value.Base(Attribute(2).Id, units[0]));
                case "value":
                    var held = new HeldModifier[(w.Length - 3) / 5];
                    for (int i = 3; i < w.Length; i += 5)
                        held[i / 5] = new(Attribute(i).Id, (Op)int.Parse(w[i + 1]), Bundle.Layers.Find(w[i + 2]).Value, Number(w[i + 3]), Number(w[i + 4]));
                    double start = Number(w[2]);
                    return Measure(() => Attribute(1).Value(start, held, units[0]));
                case "formula" or "magnitude":
                    Inputs inputs = InputsOf(Number(w[2]), Number(w[3]), w.Skip(4).Select(Number).ToArray());
                    if (w[0] == "magnitude") return Measure(() => Bundle.Magnitudes.Find(w[1]).Value.Evaluate(inputs));
                    FormulaRow formula = Bundle.Formulas[int.Parse(w[1])];
                    return Measure(() => formula.Evaluate(inputs), formula.Nodes[^1].Type == NodeType.Text);
                case "bare": return Measure(() => Bundle.Formulas[int.Parse(w[1])].Evaluate(default));
                case "plain": return Measure(() => Bundle.Formulas[int.Parse(w[1])].Evaluate(new Inputs { Source = new PlainUnit() }));
                case "unset": return Measure(() => default);
                case "item": itemTags = new[] { Bundle.Tags.Find(w[1]).Value.Id }; break;
                case "unit": units[int.Parse(w[1])] = new() { Level = int.Parse(w[3]), Xp = Number(w[4]), Points = Number(w[5]) }; break;
                case "attribute": Side().Attributes[Attribute(2).Id] = (Number(w[3]), Number(w[4])); break;
                case "tag": Side().Tags.UnionWith(Bundle.Tags.Select(tag => tag.Id).Where(Bundle.Tags.Find(w[2]).Value.Matches)); break;
                case "effect": Side().Effects[Bundle.Effects.Find(w[2]).Value.RowIndex] = (Number(w[3]), Number(w[4])); break;
                case "charges": Side().ChargesLeft[Bundle.Abilities.Find(w[2]).Value.RowIndex] = Number(w[3]); break;
                case "cooldown": Side().Cooldowns[Bundle.Abilities.Find(w[2]).Value.RowIndex] = Number(w[3]); break;
            }
            return "";
        }
    }
}
