// The arithmetic of formulas, to the bit as gasctl does it.

namespace GameData.Gas
{
    using global::System;

    static class Arithmetic
    {
        /// <summary>The greatest whole number up to which a double holds them all.</summary>
        public const long MaxWhole = 1L << 53;

        /// <summary>How far from a whole number, relative to its size, rounding errors may have left a value.</summary>
        public const double Dust = 1e-12;

        /// <summary>The cast rounds the product, so that it is not fused with the addition after it.</summary>
        public static double Product(double a, double b) => (double)(a * b);

        public static double Truth(bool holds) => holds ? 1 : 0;
        public static double WithoutNegativeZero(double x) => x == 0 ? 0 : x;

        // Math.Min and Math.Max treat the two zeros differently from one .NET to the next.
        public static double Least(double a, double b) => a < b || double.IsNaN(a) || a == b && double.IsNegative(a) ? a : b;
        public static double Greatest(double a, double b) => a > b || double.IsNaN(a) || a == b && !double.IsNegative(a) ? a : b;

        /// <summary>The whole number that x is within float dust of, or else x: 100 * 1.15 is 114.99999999999999.</summary>
        public static double Snap(double x)
        {
            double whole = Math.Round(x);
            return Math.Abs(x - whole) <= Dust * Greatest(1, Math.Abs(whole)) ? whole : x;
        }

        public static double Floor(double x) => WithoutNegativeZero(Math.Floor(Snap(x)));
        public static double Ceil(double x) => WithoutNegativeZero(Math.Ceiling(Snap(x)));
        public static double Trunc(double x) => WithoutNegativeZero(Math.Truncate(Snap(x)));
        public static double Lerp(double a, double b, double t) => a + Product(b - a, t);
        public static bool IsWhole(double x) => x == Math.Truncate(x);

        /// <summary>Takes halves away from zero.</summary>
        public static double Round(double x)
        {
            x = Snap(Product(x, 2)) / 2;
            double whole = Math.Truncate(x);
            return WithoutNegativeZero(Math.Abs(x - whole) >= 0.5 ? whole + Math.Sign(x) : whole);
        }

        /// <summary>The remainder with the sign of b.</summary>
        public static double Mod(double a, double b)
        {
            if ((!IsWhole(a) || !IsWhole(b)) && b != 0 && IsWhole(Snap(a / b))) return 0;
            double rest = a % b;
            return WithoutNegativeZero(rest != 0 && rest < 0 != b < 0 ? rest + b : rest);
        }

        /// <summary>A whole power is worked out by squaring, as in Go, so that it has the same bits.</summary>
        public static double Pow(double x, double power)
        {
            if (!IsWhole(power) || Math.Abs(power) > 1e9) return Math.Pow(x, power);
            double result = 1, square = x;
            for (int bits = (int)Math.Abs(power); bits != 0; bits >>= 1, square *= square)
            {
                if ((bits & 1) != 0) result *= square;
            }
            if (!(Math.Abs(result) > 1e-300 && Math.Abs(result) < 1e300)) return Math.Pow(x, power);
            return power < 0 ? 1 / result : result;
        }
    }
}
