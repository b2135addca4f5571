// A unit's bases, and the layered formula that takes a base to a value.

namespace GameData.Gas
{
    using global::System;
    using static Arithmetic;

    /// <summary>A modifier that counts towards a value for as long as its effect or item lasts.</summary>
    public readonly struct HeldModifier
    {
        /// <summary>The magnitude counts once for each stack.</summary>
        public HeldModifier(AttributeId attribute, Op op, LayerRow layer, double magnitude, double stacks = 1)
        {
            (Attribute, Op, Layer) = (attribute, op, layer.RowIndex);
            Magnitude = stacks == 1 || op == Op.Override ? magnitude
                : op == Op.Divide ? 1 + Product(magnitude - 1, stacks)
                : op == Op.Compound ? Pow(magnitude, stacks)
                : Product(magnitude, stacks);
        }

        public AttributeId Attribute { get; }
        public Op Op { get; }

        /// <summary>The RowIndex of its layer.</summary>
        public int Layer { get; }

        /// <summary>For all stacks together.</summary>
        public double Magnitude { get; }
    }

    /// <summary>Works out the formulas of one attribute of a unit, and keeps the first failure.</summary>
    struct OwnFormulas
    {
        readonly AttributeRow attribute;
        Inputs inputs;
        Result failure;

        public OwnFormulas(AttributeRow attribute, IActor owner) : this() =>
            (this.attribute, failure, inputs) = (attribute, new Result(0), new Inputs { Source = owner, Target = owner, Level = owner.Level });

        public double Of(FormulaRow formula, double? rate = null)
        {
            inputs.Rate = rate;
            Result result = formula.Evaluate(inputs);
            if (failure.Ok) failure = result;
            return result.Ok ? result.Value : double.NaN;
        }

        public double Limited(double x)
        {
            if (attribute.Min is FormulaRow least) x = Greatest(x, Of(least));
            if (attribute.Max is FormulaRow most) x = Least(x, Of(most));
            return x;
        }

        public Result Finish(double x) =>
            !failure.Ok ? failure
            : double.IsFinite(x) ? new Result(x)
            : new Result(Problem.NotFinite, "attributes." + attribute.Name, "it is too large to be a number");
    }

    public readonly partial struct AttributeRow
    {
        /// <summary>Takes a base through the layers, the rounding and the limits, which may read the owner.
        /// The modifiers are the oldest first; those of other attributes are passed over. A pool can hold none.</summary>
        public Result Value(double baseValue, ReadOnlySpan<HeldModifier> modifiers, IActor owner)
        {
            if (Pool is AttributeRow modifiable)
            {
                foreach (HeldModifier m in modifiers)
                {
                    if (m.Attribute == Id)
                        return new Result(Problem.Conflict, "attributes." + Name, $"{Name} is a pool, which holds no modifiers: modify {modifiable.Name}");
                }
            }
            double x = baseValue;
            for (int layer = 0; layer < columns.File.Game.Layers.Count; layer++) x = ThroughLayer(x, layer, modifiers);
            var own = new OwnFormulas(this, owner);
            if (!double.IsFinite(x) || Round == Rounding.None && Min == null && Max == null) return own.Finish(x);
            x = Round switch
            {
                Rounding.Floor => Floor(x),
                Rounding.Ceil => Ceil(x),
                Rounding.Nearest => Arithmetic.Round(x),
                _ => x,
            };
            if (Pool is AttributeRow maximum) x = Least(x, Greatest(owner.Value(maximum.Id), 0));
            x = own.Limited(x);
            return own.Finish(x);
        }

        double ThroughLayer(double x, int layer, ReadOnlySpan<HeldModifier> modifiers)
        {
            double add = 0, percent = 0, compound = 1, divide = 0, last = 0;
            AttributeId id = Id;
            bool modified = false;
            foreach (HeldModifier m in modifiers)
            {
                if (m.Attribute != id || m.Layer != layer) continue;
                modified = true;
                switch (m.Op)
                {
                    case Op.Add: add += m.Magnitude; break;
                    case Op.Percent: percent += m.Magnitude; break;
                    case Op.Compound: compound *= m.Magnitude; break;
                    case Op.Divide: divide += m.Magnitude - 1; break;
                    case Op.AddFinal: last += m.Magnitude; break;
                    case Op.Override: return m.Magnitude;
                }
            }
            if (!modified) return x;
            x = Product(x + add, 1 + percent);
            // A divisor of 0 counts as 1.
            return Product(Math.Abs(1 + divide) <= Dust ? x : x / (1 + divide), compound) + last;
        }
    }

    public readonly partial struct UnitRow
    {
        /// <summary>The base that the unit's stats and growth give at the owner's level. For a pool, what it starts with.</summary>
        public Result Base(AttributeId id, IActor owner)
        {
            AttributeRow attribute = columns.File.Game.Attributes.Get(id);
            AttributeRow? maximum = attribute.Pool;
            var own = new OwnFormulas(attribute, owner);
            FormulaRow? start = StatOf(Stats, id) ?? attribute.Default;
            double top = maximum == null ? 0 : Greatest(owner.Value(maximum.Value.Id), 0);
            double x = start == null ? top : own.Of(start.Value);
            if (StatOf(Growth, id) is FormulaRow growth && (start != null || maximum == null))
            {
                double rate = own.Of(growth);
                x += Profile?.Growth is FormulaRow shape ? own.Of(shape, rate) : Product(owner.Level - 1, rate);
            }
            if (maximum == null) return own.Finish(x);
            // A pool that is this near to a bound is at it.
            double amount = own.Limited(x), dust = Product(1e-10, top);
            return own.Finish(amount <= dust ? 0 : amount >= top - dust ? top : amount);
        }

        static FormulaRow? StatOf(Elements<StatRow> stats, AttributeId id)
        {
            foreach (StatRow stat in stats)
            {
                if (stat.Attribute.Id == id) return stat.Value;
            }
            return null;
        }
    }
}
