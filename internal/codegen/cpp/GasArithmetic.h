// The arithmetic of formulas, to the bit as gasctl does it.
#pragma once

#include <cmath>

#include "GasChecks.h"

// These put the code between them beyond the reach of /fp:fast, which may reorder it.
#if defined(_MSC_VER)
#define GAS_EXACT_BEGIN __pragma(float_control(precise, on, push))
#define GAS_EXACT_END __pragma(float_control(pop))
#elif defined(__FAST_MATH__)
#error "With -ffast-math, the game would not get the numbers that gasctl shows."
#else
#define GAS_EXACT_BEGIN
#define GAS_EXACT_END
#endif

GAS_EXACT_BEGIN
namespace GameData::gas {

/// The greatest whole number up to which a double holds them all.
constexpr double kMaxWhole = 9007199254740992.0;

/// How far from a whole number, relative to its size, rounding errors may have left a value.
constexpr double kDust = 1e-12;

/// A product that no compiler can fuse with the addition after it.
inline double Product(double a, double b) {
    const volatile double product = a * b;
    return product;
}

inline double WithoutNegativeZero(double x) { return x == 0 ? 0 : x; }

inline double Least(double a, double b) { return a < b || std::isnan(a) || (a == b && std::signbit(a)) ? a : b; }

inline double Greatest(double a, double b) { return a > b || std::isnan(a) || (a == b && !std::signbit(a)) ? a : b; }

/// The whole number that x is within float dust of, or else x: 100 * 1.15 is 114.99999999999999.
inline double Snap(double x) {
    const double whole = std::nearbyint(x);
    return std::fabs(x - whole) <= kDust * Greatest(1, std::fabs(whole)) ? whole : x;
}

inline double Floor(double x) { return WithoutNegativeZero(std::floor(Snap(x))); }
inline double Ceil(double x) { return WithoutNegativeZero(std::ceil(Snap(x))); }
inline double Trunc(double x) { return WithoutNegativeZero(std::trunc(Snap(x))); }
inline double Round(double x) { return WithoutNegativeZero(std::round(Snap(Product(x, 2)) / 2)); }
inline double Lerp(double a, double b, double t) { return a + Product(b - a, t); }
inline bool IsWhole(double x) { return x == std::trunc(x); }

/// The remainder with the sign of b.
inline double Mod(double a, double b) {
    if ((!IsWhole(a) || !IsWhole(b)) && b != 0 && IsWhole(Snap(a / b))) return 0;
    const double rest = std::fmod(a, b);
    return WithoutNegativeZero(rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
}

/// A whole power is worked out by squaring, as in Go, so that it has the same bits.
inline double Pow(double x, double power) {
    if (!IsWhole(power) || std::fabs(power) > 1e9) return std::pow(x, power);
    double result = 1, square = x;
    for (auto bits = static_cast<int>(std::fabs(power)); bits != 0; bits >>= 1, square *= square) {
        if ((bits & 1) != 0) result *= square;
    }
    if (!(std::fabs(result) > 1e-300 && std::fabs(result) < 1e300)) return std::pow(x, power);
    return power < 0 ? 1 / result : result;
}

}  // namespace GameData::gas
GAS_EXACT_END
