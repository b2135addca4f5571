// What the game gives to a formula, and what it gets back.

namespace GameData.Gas
{
    using global::System;

    /// <summary>One of the game's units. A formula that reads something which is not implemented fails.</summary>
    public interface IActor
    {
        double Value(AttributeId attribute);
        int Level { get; }

        /// <summary>Whether it has the tag, or one below it; see TagRow.Matches.</summary>
        bool Has(TagId tag);

        /// <summary>An attribute without its held modifiers.</summary>
        double Base(AttributeId attribute) => double.NaN;
        double Xp => double.NaN;

        /// <summary>The upgrade points that it has earned.</summary>
        double Points => double.NaN;
        double StackCount(EffectRow effect) => double.NaN;

        /// <summary>In seconds.</summary>
        double Remaining(EffectRow effect) => double.NaN;

        /// <summary>In seconds.</summary>
        double Cooldown(AbilityRow ability) => double.NaN;
        double Charges(AbilityRow ability) => double.NaN;
    }

    /// <summary>The game's random numbers. It is asked only where there is more than one outcome.</summary>
    public interface IRoller
    {
        bool Chance(double probability);

        /// <summary>A whole number, both ends included.</summary>
        double RandInt(long low, long high);

        /// <summary>The sum of the dice.</summary>
        double Dice(long count, long sides);
        double Random(double low, double high);
    }

    /// <summary>What a formula may read. It needs only those that it does read.</summary>
    public struct Inputs
    {
        public IActor Source, Target;
        public IRoller Roller;

        /// <summary>1 unless it is given.</summary>
        public double? Rank, Stacks;
        public double? Time, Amount, Dealt, Absorbed, Overkill, X, Rate, ItemLevel, Level;

        /// <summary>Exactly a magnitude's params, or the variables of the asset that the formula is part of.</summary>
        public double[] Variables;

        /// <summary>The tags that has(item, ...) and is(...) look at. Null is not given; an empty array is no tags.</summary>
        public TagId[] ItemTags, EffectTags;
    }

    /// <summary>Why there is no value. These are gasctl's codes of the same names.</summary>
    public enum Problem { None, NotFinite, OutOfRange, Limit, UnknownName, MissingField, Conflict }

    /// <summary>A number, or the reason why there is none.</summary>
    public readonly struct Result
    {
        readonly double value;
        readonly Problem? problem; // null in default(Result), which must not pass for a 0
        readonly string reason;

        internal Result(double value) => (this.value, problem, Path, reason) = (value, Problem.None, null, null);

        internal Result(Problem problem, string path, string reason) => (value, this.problem, Path, this.reason) = (double.NaN, problem, path, reason);

        public bool Ok => Problem == Problem.None;
        public Problem Problem => problem ?? Problem.MissingField;

        /// <summary>Where the formula that failed is written, such as "effects.Burn.damage".</summary>
        public string Path { get; }
        public string Message => Ok ? "" : problem == null ? "nothing has been worked out" : $"{Path}: {reason}";

        /// <summary>Throws if there is none. A condition is 0 or 1. For a text, see Game.Text.</summary>
        public double Value => Ok ? value : throw new InvalidOperationException(Message);
    }
}
