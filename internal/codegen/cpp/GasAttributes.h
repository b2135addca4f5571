// A unit's bases, and the layered formula that takes a base to a value.
#pragma once

#include "GasEvaluation.h"

GAS_EXACT_BEGIN
namespace GameData::gas {

/// A modifier that counts towards a value for as long as its effect or item lasts.
struct HeldModifier {
    AttributeId attribute;
    Op op;
    LayerRow layer;
    double magnitude;
    /// How many times the magnitude counts.
    double stacks = 1;

    double Scaled() const {
        if (stacks == 1 || op == Op::Override) return magnitude;
        if (op == Op::Divide) return 1 + Product(magnitude - 1, stacks);
        return op == Op::Compound ? Pow(magnitude, stacks) : Product(magnitude, stacks);
    }
};

inline double ThroughLayer(double x, AttributeId attribute, int layer, View<HeldModifier> modifiers) {
    double add = 0, percent = 0, compound = 1, divide = 0, last = 0;
    bool modified = false;
    for (const HeldModifier& m : modifiers) {
        if (m.attribute != attribute || m.layer.RowIndex() != layer) continue;
        modified = true;
        switch (m.op) {
        case Op::Add: add += m.Scaled(); break;
        case Op::Percent: percent += m.Scaled(); break;
        case Op::Compound: compound *= m.Scaled(); break;
        case Op::Divide: divide += m.Scaled() - 1; break;
        case Op::AddFinal: last += m.Scaled(); break;
        case Op::Override: return m.magnitude;
        }
    }
    if (!modified) return x;
    x = Product(x + add, 1 + percent);
    // A divisor of 0 counts as 1.
    return Product(std::fabs(1 + divide) <= kDust ? x : x / (1 + divide), compound) + last;
}

/// Works out the formulas of one attribute of a unit, and keeps the first failure.
class OwnFormulas {
public:
    OwnFormulas(AttributeRow attribute, const Actor& owner) : attribute_(attribute) {
        in_.source = in_.target = &owner;
        in_.level = owner.Level();
    }

    double Of(FormulaRow formula, std::optional<double> rate = std::nullopt) {
        in_.rate = rate;
        const Result result = formula.Evaluate(in_);
        if (failure_.Ok()) failure_ = result;
        return result.value;
    }

    double Limited(double x) {
        if (const auto least = attribute_.Min()) x = Greatest(x, Of(*least));
        if (const auto most = attribute_.Max()) x = Least(x, Of(*most));
        return x;
    }

    Result Finish(double x) const {
        if (!failure_.Ok()) return failure_;
        if (IsFinite(x)) return Result::Of(x);
        return {kNotANumber, Problem::NotFinite, {}, attribute_.Name(), "is too large to be a number"};
    }

private:
    AttributeRow attribute_;
    Inputs in_;
    Result failure_ = Result::Of(0);
};

inline Result AttributeRow::Value(double base, View<HeldModifier> modifiers, const Actor& owner) const {
    for (const HeldModifier& m : modifiers) {
        if (m.attribute == Id() && Pool()) return {kNotANumber, Problem::Conflict, {}, Name(), "is a pool, which holds no modifiers"};
    }
    double x = base;
    for (int layer = 0; layer < record_->file->game->Layers.size(); ++layer) x = ThroughLayer(x, Id(), layer, modifiers);
    OwnFormulas own(*this, owner);
    if (!IsFinite(x) || (Round() == Rounding::None && !Min() && !Max())) return own.Finish(x);
    if (Round() == Rounding::Floor) x = gas::Floor(x);
    if (Round() == Rounding::Ceil) x = gas::Ceil(x);
    if (Round() == Rounding::Nearest) x = gas::Round(x);
    if (const auto maximum = Pool()) x = Least(x, Greatest(owner.Value(maximum->Id()), 0));
    return own.Finish(own.Limited(x));
}

inline Result ProfileRow::PointsAt(int level) const {
    const auto formula = PointsFormula(*this);
    if (!formula) {
        if (PointsPerLevel() >= 0) return Result::Of(Product(Greatest(level, 0), static_cast<double>(PointsPerLevel())));
        return {kNotANumber, Problem::MissingField, {}, Name(), "now has a formula of points, so the code must be generated again"};
    }
    if (level > 1000000) return {kNotANumber, Problem::Limit, formula->Path(), "the level", "is above the limit of 1000000"};
    double total = 0;
    Inputs in;
    for (int reached = 1; reached <= level; ++reached) {
        in.level = reached;
        const Result earned = formula->Evaluate(in);
        if (!earned.Ok()) return earned;
        const double points = Snap(earned.value);
        if (points < 0 || points > 1e9 || points > std::floor(points)) {
            return {kNotANumber, Problem::OutOfRange, formula->Path(), "the points", "must be a whole number from 0 to 1000000000"};
        }
        total += points;
    }
    return Result::Of(total);
}

inline std::optional<FormulaRow> StatOf(const List<StatRow>& stats, AttributeRow attribute) {
    for (const StatRow stat : stats) {
        if (stat.Attribute() == attribute) return stat.Value();
    }
    return std::nullopt;
}

inline Result UnitRow::Base(AttributeId id, const Actor& owner) const {
    const AttributeRow attribute = record_->file->game->Attributes.Get(id);
    OwnFormulas own(attribute, owner);
    auto start = StatOf(Stats(), attribute);
    if (!start) start = attribute.Default();
    const auto maximum = attribute.Pool();
    const double top = maximum ? Greatest(owner.Value(maximum->Id()), 0) : 0;
    double x = start ? own.Of(*start) : top;
    if (const auto growth = StatOf(Growth(), attribute); growth && (start || !maximum)) {
        const double rate = own.Of(*growth);
        const auto shape = Profile() ? Profile()->Growth() : std::nullopt;
        x += shape ? own.Of(*shape, rate) : Product(owner.Level() - 1, rate);
    }
    if (!maximum) return own.Finish(x);
    // A pool that is this near to a bound is at it.
    const double amount = own.Limited(x), dust = Product(1e-10, top);
    return own.Finish(amount <= dust ? 0 : amount >= top - dust ? top : amount);
}

}  // namespace GameData::gas
GAS_EXACT_END
