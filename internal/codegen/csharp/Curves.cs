// Curves, and levels from experience.

namespace GameData.Gas
{
    using global::System;
    using static Arithmetic;

    public readonly partial struct CurveRow
    {
        const double DefaultWeight = 1.0 / 3;

        /// <summary>The curve's value at x, or NaN if x is not finite.</summary>
        public double At(double x)
        {
            if (!double.IsFinite(x)) return double.NaN;
            Elements<KeyRow> keys = Keys;
            int last = keys.Count - 1;
            if (last == 0) return keys[0].Value;
            if (x < keys[0].X) return Beyond(keys, x, Before, keys[0], keys[1]);
            if (x > keys[last].X) return Beyond(keys, x, After, keys[last], keys[last - 1]);
            return Within(keys, x, 0);
        }

        internal bool IsSound()
        {
            double previous = double.NegativeInfinity;
            foreach (KeyRow key in Keys)
            {
                if (key.X <= previous || Least(key.InWeight, key.OutWeight) < 0 || Greatest(key.InWeight, key.OutWeight) > 1) return false;
                previous = key.X;
            }
            return Keys.Count > 0;
        }

        /// <summary>How many of the first elements are not above x, which float dust may have left just short of one.</summary>
        internal static int CountReached<T>(Elements<T> elements, int count, double x, Func<T, double> read)
        {
            double reach = x + Product(Dust, Math.Abs(x));
            int low = 0;
            while (low < count)
            {
                int middle = low + (count - low) / 2;
                if (read(elements[middle]) > reach) count = middle;
                else low = middle + 1;
            }
            return low;
        }

        static double Within(Elements<KeyRow> keys, double x, double slack)
        {
            int next = CountReached(keys, keys.Count, x + slack, key => key.X);
            KeyRow left = keys[Math.Max(next - 1, 0)];
            if (next == keys.Count || x <= left.X || left.Interp == Interp.Step) return left.Value;
            KeyRow right = keys[next];
            double share = (x - left.X) / (right.X - left.X);
            return left.Interp == Interp.Linear ? Lerp(left.Value, right.Value, share) : Cubic(left, right, share);
        }

        static double Beyond(Elements<KeyRow> keys, double x, Extrap how, KeyRow end, KeyRow inner)
        {
            if (how == Extrap.Clamp) return end.Value;
            if (how == Extrap.Linear) return end.Value + Product(x - end.X, (end.Value - inner.Value) / (end.X - inner.X));
            KeyRow first = keys[0], last = keys[keys.Count - 1];
            double span = last.X - first.X;
            // A whole number of spans from the keys, x belongs to the lap that is nearer to them.
            double laps = Math.Ceiling(Math.Abs(x - end.X) / span - Dust);
            if (x < first.X) laps = -laps;
            double slack = Product(1e-14, Math.Abs(x) + span); // what folding x back may lose
            x = Least(Greatest(x - Product(laps, span), first.X), last.X);
            if (how == Extrap.LoopOffset) return Within(keys, x, slack) + Product(laps, last.Value - first.Value);
            return Within(keys, how == Extrap.PingPong && laps % 2 != 0 ? first.X + (last.X - x) : x, slack);
        }

        // With the default weights x moves evenly along the piece. With others, its point is searched for.
        static double Cubic(KeyRow left, KeyRow right, double share)
        {
            double outWeight = left.OutWeight, inWeight = right.InWeight, width = right.X - left.X, t = share, low = 0, high = 1;
            for (int i = 0; i < 60 && (outWeight != DefaultWeight || inWeight != DefaultWeight); i++)
            {
                t = (low + high) / 2;
                if (Bezier(0, outWeight, 1 - inWeight, 1, t) < share) low = t;
                else high = t;
            }
            return Bezier(left.Value, left.Value + Product(left.Out * outWeight, width), right.Value - Product(right.In * inWeight, width), right.Value, t);
        }

        static double Bezier(double p0, double p1, double p2, double p3, double t)
        {
            double a = Lerp(p0, p1, t), b = Lerp(p1, p2, t), c = Lerp(p2, p3, t);
            return Lerp(Lerp(a, b, t), Lerp(b, c, t), t);
        }
    }

    public readonly partial struct ProfileRow
    {
        /// <summary>The level that this much experience, in all, reaches.</summary>
        public int LevelAt(double xp) => TotalXp.Count > 0 && xp >= 0 ? CurveRow.CountReached(TotalXp, (int)MaxLevel, xp, total => total) : 1;

        /// <summary>The upgrade points that a unit has earned, in all, at a level.</summary>
        public Result PointsAt(int level)
        {
            if (!(PointsFormula is FormulaRow formula))
            {
                return PointsPerLevel >= 0 ? new Result((double)Math.Max(level, 0) * PointsPerLevel)
                    : new Result(Problem.MissingField, "profiles." + Name, "its points are now a formula, so the code must be generated again");
            }
            if (level > 1_000_000) return new Result(Problem.Limit, formula.Path, "the level is above the limit of 1000000");
            double total = 0;
            for (int reached = 1; reached <= level; reached++)
            {
                Result earned = formula.Evaluate(new Inputs { Level = reached });
                if (!earned.Ok) return earned;
                double points = Snap(earned.Value);
                if (points < 0 || points > 1e9 || points != Math.Floor(points))
                    return new Result(Problem.OutOfRange, formula.Path, "the points must be a whole number from 0 to 1000000000");
                total += points;
            }
            return new Result(total);
        }

        internal bool IsSound()
        {
            Elements<double> totals = TotalXp;
            for (int i = 1; i < totals.Count; i++)
            {
                if (totals[i] < totals[i - 1]) return false;
            }
            return totals.Count == 0 || totals[0] == 0 && MaxLevel >= 1 && MaxLevel <= totals.Count;
        }
    }
}
