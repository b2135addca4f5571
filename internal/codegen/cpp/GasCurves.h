// Curves, and levels from experience.
#pragma once

#include "GasArithmetic.h"
#include "GasAssets.h"

GAS_EXACT_BEGIN
namespace GameData::gas {

inline double Bezier(double p0, double p1, double p2, double p3, double t) {
    const double a = Lerp(p0, p1, t), b = Lerp(p1, p2, t), c = Lerp(p2, p3, t);
    return Lerp(Lerp(a, b, t), Lerp(b, c, t), t);
}

/// With the default weights x moves evenly along the piece. With others, its point is searched for.
inline double CubicAt(KeyRow left, KeyRow right, double share) {
    constexpr double defaultWeight = 1.0 / 3;
    const double outWeight = left.OutWeight(), inWeight = right.InWeight(), width = right.X() - left.X();
    double t = share, low = 0, high = 1;
    for (int i = 0; i < 60 && (outWeight != defaultWeight || inWeight != defaultWeight); ++i) {
        t = (low + high) / 2;
        (Bezier(0, outWeight, 1 - inWeight, 1, t) < share ? low : high) = t;
    }
    return Bezier(left.Value(), left.Value() + Product(left.Out() * outWeight, width),
                  right.Value() - Product(right.In() * inWeight, width), right.Value(), t);
}

/// How many of the first elements are not above x, which float dust may have left just short of one.
template <class Read>
int CountReached(int count, double x, Read read) {
    const double reach = x + Product(kDust, std::fabs(x));
    int low = 0;
    while (low < count) {
        const int middle = low + (count - low) / 2;
        if (read(middle) > reach) count = middle;
        else low = middle + 1;
    }
    return low;
}

inline double WithinKeys(const List<KeyRow>& keys, double x, double slack) {
    const int next = CountReached(keys.size(), x + slack, [&](int i) { return keys[i].X(); });
    const KeyRow left = keys[next > 0 ? next - 1 : 0];
    if (next == keys.size() || x <= left.X() || left.Interp() == Interp::Step) return left.Value();
    const KeyRow right = keys[next];
    const double share = (x - left.X()) / (right.X() - left.X());
    return left.Interp() == Interp::Linear ? Lerp(left.Value(), right.Value(), share) : CubicAt(left, right, share);
}

inline double BeyondKeys(const List<KeyRow>& keys, double x, Extrap how, KeyRow end, KeyRow inner) {
    if (how == Extrap::Clamp) return end.Value();
    if (how == Extrap::Linear) return end.Value() + Product(x - end.X(), (end.Value() - inner.Value()) / (end.X() - inner.X()));
    const KeyRow first = keys[0], last = keys[keys.size() - 1];
    const double span = last.X() - first.X();
    // A whole number of spans from the keys, x belongs to the lap that is nearer to them.
    double laps = std::ceil(std::fabs(x - end.X()) / span - kDust);
    if (x < first.X()) laps = -laps;
    const double slack = Product(1e-14, std::fabs(x) + span);  // what folding x back may lose
    x = Least(Greatest(x - Product(laps, span), first.X()), last.X());
    if (how == Extrap::LoopOffset) return WithinKeys(keys, x, slack) + Product(laps, last.Value() - first.Value());
    return WithinKeys(keys, how == Extrap::PingPong && std::fmod(laps, 2) != 0 ? first.X() + (last.X() - x) : x, slack);
}

inline double CurveRow::At(double x) const {
    if (!IsFinite(x)) return kNotANumber;
    const List<KeyRow> keys = Keys();
    const int last = keys.size() - 1;
    if (last == 0) return keys[0].Value();
    if (x < keys[0].X()) return BeyondKeys(keys, x, Before(), keys[0], keys[1]);
    if (x > keys[last].X()) return BeyondKeys(keys, x, After(), keys[last], keys[last - 1]);
    return WithinKeys(keys, x, 0);
}

inline int ProfileRow::LevelAt(double xp) const {
    const List<double> totals = TotalXp();
    if (totals.empty() || !(xp > 0 || xp == 0)) return 1;
    return CountReached(static_cast<int>(MaxLevel()), xp, [&](int i) { return totals[i]; });
}

inline bool IsSound(CurveRow curve) {
    std::optional<double> previous;
    for (const KeyRow key : curve.Keys()) {
        if (previous && key.X() <= *previous) return false;
        if (Least(key.InWeight(), key.OutWeight()) < 0 || Greatest(key.InWeight(), key.OutWeight()) > 1) return false;
        previous = key.X();
    }
    return previous.has_value();
}

inline bool IsSound(ProfileRow profile) {
    const List<double> totals = profile.TotalXp();
    for (int i = 1; i < totals.size(); ++i) {
        if (totals[i] < totals[i - 1]) return false;
    }
    return totals.empty() || (totals[0] == 0 && profile.MaxLevel() >= 1 && profile.MaxLevel() <= totals.size());
}

}  // namespace GameData::gas
GAS_EXACT_END
